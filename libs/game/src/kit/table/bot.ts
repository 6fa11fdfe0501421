import type { Random } from '../../random';
import { jsonCopy, sameJson } from '../change';
import { quietContext, Refused, runMove } from '../make-move';
import type { AnyMove } from '../shapes';
import { sentenceCase } from '../words';
import type { AnyTable } from './definition';
import { meritsOf, placingsOf, turnOf } from './result';
import { STRENGTHS, type Strength, type TableView } from './shapes';

export const MOST_SEATS = 8;

export interface Skill {
  /** The moves that a search may play out. */
  readonly effort: number;
  /** The chance of a move at random. */
  readonly lapse: number;
}

export const SKILLS: Readonly<Record<Strength, Skill>> = {
  easy: { effort: 200, lapse: 0.3 },
  medium: { effort: 4000, lapse: 0.05 },
  hard: { effort: 40_000, lapse: 0 },
};

/** Each seat at a table needs an id of its own. */
export function botId(strength: Strength, number: number): string {
  return `bot-${strength}-${number}`;
}

const BOTS = new Map(
  STRENGTHS.flatMap((strength) =>
    Array.from({ length: MOST_SEATS - 1 }, (_, index) => {
      return [botId(strength, index + 1), { strength, name: `${sentenceCase(strength)} bot ${index + 1}` }] as const;
    }),
  ),
);

export const BOT_NAMES = Object.fromEntries([...BOTS].map(([id, { name }]) => [id, name]));

/** Undefined for a player who is no bot. */
export function strengthOf(playerId: string | undefined): Strength | undefined {
  return BOTS.get(playerId ?? '')?.strength;
}

/** From a seat's view alone: by the game's own `bot`, or where the view is the whole state, by a search. */
export function chooseMove(
  game: AnyTable,
  view: TableView,
  moves: readonly AnyMove[],
  skill: Skill,
  random: Random,
): AnyMove {
  if (moves.length === 0)
    throw new RangeError(`The game cannot end: it is the turn of seat ${view.seat}, which has no legal move.`);
  if (moves.length === 1 || random.chance(skill.lapse)) return random.pick(moves);
  if (!game.bot) return game.view ? random.pick(moves) : search(game, view, moves, skill.effort, random);
  const chosen = game.bot(view.state, moves, random) ?? random.pick(moves);
  if (moves.some((move) => sameJson(move, chosen))) return chosen;
  throw new RangeError(`bot chose ${JSON.stringify(chosen)}, which is not among the legal moves.`);
}

interface Node {
  visits: number;
  /** Summed, for the seat that made the move into this node. */
  reward: number;
  readonly children: Map<string, Node>;
}

const EXPLORATION = 1;
/** A playout that is still going on then counts as a draw. */
const PLAYOUT_MOVES = 200;

/** Monte Carlo tree search. A node stands for a sequence of moves, played afresh each time, so chance is sampled too. */
function search(game: AnyTable, view: TableView, moves: readonly AnyMove[], effort: number, random: Random): AnyMove {
  const { size } = view;
  const [start, own] = [jsonCopy(view.state, ['state']), view.seat ?? 0];
  const contexts = Array.from({ length: size }, (_, seat) => quietContext(seat, random));
  const root: Node = { visits: 0, reward: 0, children: new Map() };
  const keyOf = (seat: number, move: AnyMove): string => seat + JSON.stringify(move);

  for (let spent = 0; spent < effort; root.visits++) {
    const path: [Node, seat: number][] = [];
    let [state, node, result]: [unknown, Node | null, ReturnType<AnyTable['result']>] = [start, root, null];
    for (let depth = 0; depth < PLAYOUT_MOVES && !result; depth++, spent++) {
      const seat = depth === 0 ? own : random.pick(turnOf(game, state, size));
      const legal = depth === 0 ? moves : (game.legalMoves?.(state, seat) ?? []);
      if (legal.length === 0) break;
      let move = random.pick(legal);
      if (node) {
        const parent: Node = node;
        const options = random.shuffle(legal).map((each) => ({ each, child: childOf(parent, keyOf(seat, each)) }));
        const best = most(options, ({ child }) => promise(child, parent));
        path.push([best.child, seat]);
        [move, node] = [best.each, best.child.visits > 0 ? best.child : null];
        spent += legal.length >> 2;
      }
      try {
        state = runMove(game, state, move, contexts[seat] ?? quietContext(seat, random));
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
      }
      result = game.result(state);
    }
    const placings = result ? placingsOf(meritsOf(result, size), game.teams ?? null) : [];
    // A win that is nearer is surer, which makes a bot finish a won game and put off a lost one.
    const nearness = 1 - Math.min(0.2, path.length / 100);
    for (const [visited, seat] of path) {
      visited.visits += 1;
      visited.reward += 0.5 + (nearness * lead(placings, seat)) / 2;
    }
  }
  return most(moves, (move) => {
    const { visits, reward } = childOf(root, keyOf(own, move));
    return visits + reward / (visits + 1);
  });
}

function childOf({ children }: Node, key: string): Node {
  const child = children.get(key) ?? { visits: 0, reward: 0, children: new Map() };
  children.set(key, child);
  return child;
}

/** UCB1. */
function promise({ visits, reward }: Node, parent: Node): number {
  return visits === 0 ? Infinity : reward / visits + EXPLORATION * Math.sqrt(Math.log(parent.visits) / visits);
}

/** From -1 to 1: the seats placed behind this one, less those ahead, as a share of those that it does not tie with. */
function lead(placings: readonly number[], seat: number): number {
  const signs = placings.map((placing) => Math.sign(placing - (placings[seat] ?? 0))).filter(Boolean);
  return signs.reduce((sum, sign) => sum + sign, 0) / (signs.length || 1);
}

function most<Item>(items: readonly Item[], value: (item: Item) => number): Item {
  const values = items.map(value);
  return items[values.indexOf(values.reduce((one, other) => Math.max(one, other)))] as Item;
}
