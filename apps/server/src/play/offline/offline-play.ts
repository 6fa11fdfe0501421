import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import type { AddressedCommand, Decision } from '#game/decide';
import type { GameTypes } from '#game/game';
import { careerMatchId, careerStream } from '#game/match-id';
import { check, refuse, type Refusal, type Result } from '#game/refusal';
import type { StreamState } from '#game/stream';
import type { offlineBody } from '#protocol/matches';
import { Catalog } from '../../catalog/catalog';
import { CodedError, demand } from '../../errors';
import { viewerOf, type Caller } from '../../players/caller';
import { digestOf } from '../../runtime/digest';
import { gameNamed } from '../../runtime/games';
import { KeyedQueue } from '../../runtime/queue';
import { randomMatchSecret } from '../../runtime/secrets';
import { LIMITS } from '../../settings/limits';
import { CommandLoop } from '../command-loop';
import { matchOf } from '../player-commands';
import { Presenter, type ShownMatch } from '../presenter';
import { AttemptDraft } from './attempt-draft';
import { refuseOutdated } from './outdated';
import { readMoves, timeOf, type TimedMove } from './read-moves';

/** How long an upload keeps the thread before it lets others play. */
const SLICE_MS = 2;
const OVER = refuse('match-finished', 'The attempt was over before this move.');

type Start = Extract<AddressedCommand, { kind: 'start' }>;

interface Steps {
  readonly start: Start;
  readonly startedAt: number | null;
  readonly moves: readonly Result<TimedMove>[];
  readonly quit: GameTypes['command'];
}

/** Takes attempts that devices played alone. Each is one command, decided and scored by today's rules. */
@Injectable()
export class OfflinePlay {
  /** Lets one slice into each turn of the event loop, however many uploads there are. */
  private readonly gate = new KeyedQueue();

  constructor(
    private readonly loop: CommandLoop,
    private readonly catalog: Catalog,
    private readonly presenter: Presenter,
  ) {}

  async upload(caller: Caller, body: z.output<typeof offlineBody>): Promise<ShownMatch> {
    const { actor } = caller;
    const { commandId, level, board, rulesVersion } = body;
    const game = gameNamed(body.game, 'invalid');
    const { offline } = game;
    if (!offline || !game.career) {
      const detail = `${game.title} cannot be played offline. That takes a puzzle without chance or secrets.`;
      throw new CodedError('invalid', 'not-offline', detail);
    }
    if (body.moves.length > LIMITS.offlineMoves) {
      const detail = `An upload may hold ${LIMITS.offlineMoves} moves, and this one has ${body.moves.length}.`;
      throw new CodedError('too-large', 'too-large', detail);
    }
    const options = demand(check(game.schemas.start, { level }, 'invalid-start'));
    const [startedAt, moves] = [timeOf(body.startedAt), readMoves(game, body.moves)];
    const secret = randomMatchSecret();
    const startIn = ({ revision }: StreamState): Start => {
      return { kind: 'start', matchId: careerMatchId(game.id, actor.id, revision, secret), options };
    };

    await this.catalog.refresh(game);
    const decision = await this.loop.run({
      sender: { actor, commandId },
      game,
      stream: careerStream(game.id, actor.id),
      // Without the times, which a device may work out afresh for each try.
      digest: digestOf('offline', [level, board, rulesVersion, moves.map((move) => move.ok && move.value.command)]),
      addressed: startIn,
      // Inside the loop, so that a repeat gets its first answer whatever has been published since.
      decideSteps: async (state, context, stamp) =>
        refuseOutdated(game, this.catalog.current(game), actor, body) ??
        this.decide(new AttemptDraft(game, state, context, stamp), {
          start: startIn(state),
          startedAt,
          moves,
          quit: offline.quit,
        }),
    });
    return this.presenter.match(game, matchOf(decision), viewerOf(caller));
  }

  private async decide(draft: AttemptDraft, { start, startedAt, moves, quit }: Steps): Promise<Result<Decision>> {
    const play = ({ command, claimedAt }: TimedMove): Result<unknown> =>
      draft.finished ? OVER : draft.add({ kind: 'match', matchId: start.matchId, command }, claimedAt);
    let sliceEnds = performance.now() + SLICE_MS;
    const started = draft.add(start, startedAt);
    if (!started.ok) return started;
    for (const [index, move] of moves.entries()) {
      if (performance.now() > sliceEnds) {
        await this.gate.run('slice', () => nextTurn());
        sliceEnds = performance.now() + SLICE_MS;
      }
      const played = move.ok ? play(move.value) : move;
      if (!played.ok) return illegalMove(index, played);
    }
    if (!draft.finished) demand(play({ command: quit, claimedAt: null }));
    return draft.whole();
  }
}

function illegalMove(index: number, { kind, code, detail }: Refusal): Refusal {
  const words = `Move ${index + 1} (index ${index}) is refused, so nothing was stored: ${detail}`;
  return { ...refuse('illegal-move', words, kind), move: { index, reason: code } };
}
