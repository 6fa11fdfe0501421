import { parentPort } from 'node:worker_threads';
import type { GameTypes, Published } from '#game/game';
import { careerStream } from '#game/match-id';
import type { SimulationRun } from '#protocol/simulations';
import { armIndex, type Split } from '../catalog/arms';
import { gameNamed } from '../runtime/games';
import { threadInput } from '../runtime/thread';
import { yieldToPlay } from '../workers/priority';
import { seatingThrough, type Move } from './moves';
import { playParties, type Run } from './parties';
import { tryRules } from './trial';

yieldToPlay();

// Simulated players think here, so that their thinking never holds up real play.

export interface Assignment {
  readonly run: Run;
  readonly published: Published<GameTypes>;
  /** While players are assigned to arms: how, and what each arm is offered. */
  readonly experiment: { readonly split: Split; readonly arms: readonly Published<GameTypes>[] } | null;
  /** Set for a trial. */
  readonly candidate: object | null;
}

export type FromThread =
  | { readonly type: 'move'; readonly id: number; readonly move: Move }
  | { readonly type: 'party'; readonly matches: number }
  | { readonly type: 'done'; readonly result: SimulationRun['result'] };

export interface ToThread {
  readonly id: number;
  readonly reply: unknown;
}

/** Enough to share commits, and few enough that a person's move never waits long behind them. */
const PARTIES_AT_ONCE = 32;

function tell(message: FromThread): void {
  parentPort?.postMessage(message);
}

async function work({ run, published, experiment, candidate }: Assignment): Promise<void> {
  const game = gameNamed(run.game);
  const onPartyDone = (matches = 0): void => tell({ type: 'party', matches });
  if (candidate) {
    const before = await tryRules(game, run, published, onPartyDone);
    const after = await tryRules(game, run, { ...published, rules: candidate }, onPartyDone);
    return tell({ type: 'done', result: { before, after } });
  }

  const waiting = new Map<number, (reply: unknown) => void>();
  let lastId = 0;
  parentPort?.on('message', ({ id, reply }: ToThread) => {
    waiting.get(id)?.(reply);
    waiting.delete(id);
  });
  const seating = seatingThrough(
    (move) =>
      new Promise((resolve) => {
        waiting.set(++lastId, resolve);
        tell({ type: 'move', id: lastId, move });
      }),
  );
  const offered = (playerId: string): Published<GameTypes> =>
    experiment?.arms[armIndex(experiment.split, careerStream(game.id, playerId))] ?? published;
  await playParties(game, run, { published: offered, atOnce: PARTIES_AT_ONCE, seating: () => seating, onPartyDone });
  tell({ type: 'done', result: null });
}

// A rejection reaches the server as the thread's `error` event.
void work(threadInput<Assignment>());
