import { seenAfter } from '#game/decide';
import type { Actor, Game, GameTypes } from '#game/game';
import { seededRandom } from '#game/random';
import { accept, type Result } from '#game/refusal';
import type { Seen } from '#game/simulation';
import { lookAt } from '#game/stream';
import type { Play } from '../play/play';
import type { Seating } from './parties';

type Deed =
  | { readonly kind: 'start'; readonly options: object }
  | { readonly kind: 'send'; readonly matchId: string; readonly command: GameTypes['command'] }
  | { readonly kind: 'sendToCareer'; readonly command: GameTypes['careerCommand'] }
  | { readonly kind: 'look'; readonly matchId: string }
  | { readonly kind: 'career' };

/** One thing that a simulated player does. Plain data, so that it can come from a thread. */
export interface Move {
  readonly actor: Actor;
  readonly at: number;
  /** Counts the player's moves. */
  readonly number: number;
  readonly seed: number;
  readonly deed: Deed;
}

export function seatingThrough(send: (move: Move) => Promise<unknown>): Seating {
  return (actor, clock, seed) => {
    let number = 0;
    const act = async <Reply>(deed: Deed): Promise<Reply> =>
      (await send({ actor, at: clock(), number: ++number, seed: seed ^ number, deed })) as Reply;
    return {
      playerId: actor.id,
      start: (options) => act({ kind: 'start', options }),
      send: (matchId, command) => act({ kind: 'send', matchId, command }),
      sendToCareer: (command) => act({ kind: 'sendToCareer', command }),
      look: (matchId) => act({ kind: 'look', matchId }),
      career: () => act({ kind: 'career' }),
    };
  };
}

/** Plays a move by the path that every player's command takes. */
export async function makeMove(play: Play, game: Game, move: Move, onMatchStarted: () => void): Promise<unknown> {
  const { actor, at, deed } = move;
  if (deed.kind === 'career') return play.career(game, actor, at);
  if (deed.kind === 'look') return lookAt(game, (await play.match(deed.matchId)).match.state, actor.id);
  const sender = { actor, at, commandId: String(move.number), random: seededRandom(move.seed) };
  if (deed.kind === 'sendToCareer') {
    const ruling = await play.sendToCareer(game, deed.command, sender);
    return ruling.ok ? accept(play.careerView(game, ruling.value.after, actor, at)) : ruling;
  }
  const ruling = await (deed.kind === 'start'
    ? play.start(game, deed.options, sender)
    : play.send(deed.matchId, deed.command, sender));
  const seen: Result<Seen<GameTypes>> = ruling.ok ? seenAfter(game, ruling.value, actor) : ruling;
  if (seen.ok && seen.value.seq === 0 && seen.value.events.length > 0) onMatchStarted();
  return seen;
}
