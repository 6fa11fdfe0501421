import { isSolo, type Game } from '../game';
import type { Random } from '../random';
import { drawsFrom } from './draw';
import type { Command, Playout, Step } from './playout';

const CHANCE_OF_UNDO = 0.1;
/** Drawn as often as any other command, they would end most games at once. */
const GIVING_UP = ['quit', 'resign'];
const REDRAWS = 10;

/** Gives the next step to try, or null at a dead end. */
export type Chooser = (playout: Playout, random: Random) => Step | null;

/** Of legal moves, or for a game that lists none, of inputs drawn from its schema. */
export function chooserFor(game: Game): Chooser {
  return game.moves ? legalChooser(game) : blindChooser(game);
}

function legalChooser(game: Game): Chooser {
  const canUndo = isSolo(game) && game.schemas.command.safeParse({ type: 'undo' }).success;
  return (playout, random) => {
    const { match, legal } = playout;
    const movers = legal.flatMap((moves, seat) => (moves.length > 0 ? seat : []));
    if (canUndo && (movers.length === 0 || random.chance(CHANCE_OF_UNDO))) {
      return { seat: 0, command: { type: 'undo' } };
    }
    if (movers.length === 0) {
      const due = game.due?.(match);
      return due && 'command' in due ? { seat: null, command: due.command } : null;
    }
    const seat = random.pick(movers);
    return { seat, command: playout.askBot(seat, random) ?? random.pick(legal[seat] ?? []) };
  };
}

function blindChooser(game: Game): Chooser {
  const draw = drawsFrom(game.schemas.command) as (random: Random) => Command | null;
  return ({ awaited = [], players }, random) => {
    const seat = awaited.length > 0 ? random.pick(awaited) : random.below(players.length);
    let command = draw(random);
    for (let again = 0; again < REDRAWS && GIVING_UP.includes(command?.type ?? ''); again++) command = draw(random);
    return command && { seat, command };
  };
}

/** The step by which some player goes for good, in a game that has one. */
export function leaving({ deal, match, players }: Playout, random: Random): Step | null {
  const seat = random.below(players.length);
  const command = deal.game.seating?.leave(match, players[seat]?.id ?? '');
  return command ? { seat, command } : null;
}
