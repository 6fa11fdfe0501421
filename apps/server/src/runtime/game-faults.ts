import { BroadcastChannel } from 'node:worker_threads';
import type { Game } from '#game/game';
import { CodedError } from '../errors';

export const GAME_FAULT = 'game-fault';
/** Heard in every thread, since bots and analyses run in workers. */
const CHANNEL = 'kibitz.game-faults';

export interface GameFault {
  readonly game: string;
  /** The function of `Game` that threw, such as `decide` or `career.view`. */
  readonly call: string;
  /** Known only where the function is told it. */
  readonly matchId?: string;
  readonly message: string;
  /** It names the studio's own files and lines. */
  readonly stack: string;
}

export function isGameFault(error: unknown): error is CodedError {
  return error instanceof CodedError && error.code === GAME_FAULT;
}

/** Hears of every throw in a studio's game. Gives the function that stops listening. */
export function onGameFault(listener: (fault: GameFault) => void): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = (message) => listener((message as { data: GameFault }).data);
  return () => channel.close();
}

/** The game, with whatever it throws in play or in a preview reported, and turned into a refusal that gives nothing away. */
export function guarded(game: Game): Game {
  const guard = <Part extends object>(part: Part, prefix = ''): Part => {
    const members = Object.entries(part).map(([name, member]: [string, unknown]) => {
      if (typeof member !== 'function') return [name, member];
      const call = (...args: unknown[]): unknown => {
        try {
          return member.apply(part, args);
        } catch (error) {
          throw report(game, prefix + name, error, args[0]);
        }
      };
      return [name, call];
    });
    return Object.fromEntries(members) as Part;
  };
  const { career, seating, scoring } = game;
  const bonuses = Object.entries(scoring?.bonuses ?? {}).map(([id, bonus]) => [id, guard(bonus, `${id}.`)] as const);
  return {
    ...guard(game),
    career: career && guard(career, 'career.'),
    seating: seating && guard(seating, 'seating.'),
    scoring: scoring && { ...scoring, bonuses: Object.fromEntries(bonuses) },
  };
}

function report({ id, title }: Game, call: string, cause: unknown, situation: unknown): CodedError {
  const { message = String(cause), stack = message } = Object(cause) as Partial<Error>;
  const matchId = call === 'decide' ? (situation as { matchId: string }).matchId : undefined;
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage({ game: id, call, matchId, message: String(message), stack: String(stack) } satisfies GameFault);
  channel.close();
  const detail = `Something went wrong in ${title}, so this could not be done. The server's log has the cause.`;
  return Object.assign(new CodedError('unanswerable', GAME_FAULT, detail), { cause });
}
