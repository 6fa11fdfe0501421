import { Injectable } from '@nestjs/common';
import { NO_SUCH_MATCH, type Decision } from '#game/decide';
import type { Actor, Game, GameTypes } from '#game/game';
import { careerMatchId, careerStream, locateReported, ownStreamMatchId } from '#game/match-id';
import { refuse, type Result } from '#game/refusal';
import type { MatchState, StreamState } from '#game/stream';
import { Catalog } from '../catalog/catalog';
import { CodedError } from '../errors';
import { digestOf } from '../runtime/digest';
import { isGameFault } from '../runtime/game-faults';
import { findMatch } from '../runtime/games';
import { Log } from '../runtime/log';
import { randomMatchSecret } from '../runtime/secrets';
import { EventStore } from '../store/event-store';
import { transientError } from '../store/failures';
import type { Sender } from './command';
import { CommandLoop } from './command-loop';
import { readMatch } from './read-match';
import { Streams } from './streams';

const NOT_YOURS = refuse('not-your-match', "This is another player's match; you can only watch it.", 'forbidden');
const FINISHED = refuse('match-finished', 'This match is over. Start a new one.');

/** The way into every game for commands that are already checked: players', the scheduler's and simulated ones. */
@Injectable()
export class Play {
  constructor(
    private readonly loop: CommandLoop,
    private readonly streams: Streams,
    private readonly store: EventStore,
    private readonly catalog: Catalog,
    private readonly log: Log,
  ) {}

  /** `ownStreamId` fixes the id of a match that has a stream of its own, so that starting it twice is safe. */
  async start(game: Game, options: object, sender: Sender, ownStreamId?: string): Promise<Result<Decision>> {
    await this.catalog.refresh(game);
    const ownerId = sender.actor.id;
    const secret = randomMatchSecret();
    const ownId = game.career ? null : (ownStreamId ?? ownStreamMatchId(game.id, secret));
    return this.loop.run({
      sender,
      game,
      stream: ownId ? findMatch(ownId).location.stream : careerStream(game.id, ownerId),
      digest: digestOf('start', options),
      addressed: ({ revision }) => ({
        kind: 'start',
        matchId: ownId ?? careerMatchId(game.id, ownerId, revision, secret),
        options,
      }),
    });
  }

  /** With `seq`, the command is refused unless the match is still at that step. */
  async send(matchId: string, command: GameTypes['command'], sender: Sender, seq?: number): Promise<Result<Decision>> {
    const { game, location } = findMatch(matchId);
    const { stream, ownerId } = location;
    if (ownerId !== null && ownerId !== sender.actor.id && sender.actor.kind !== 'system') {
      await this.match(matchId);
      return NOT_YOURS;
    }
    const addressed = { kind: 'match', matchId, command, seq } as const;
    const decision = await this.loop.run({
      sender,
      game,
      stream,
      digest: digestOf(matchId, command),
      addressed: () => addressed,
    });
    if (decision !== NO_SUCH_MATCH || ownerId === null) return decision;
    // A career forgets its finished matches; the log tells them from ids that never were.
    await readMatch(this.store, matchId, 0);
    return FINISHED;
  }

  async sendToCareer(game: Game, command: GameTypes['careerCommand'], sender: Sender): Promise<Result<Decision>> {
    await this.catalog.refresh(game);
    return this.loop.run({
      sender,
      game,
      stream: careerStream(game.id, sender.actor.id),
      digest: digestOf('career', command),
      addressed: () => ({ kind: 'career', command }),
    });
  }

  /** A match as it stands, secrets included. */
  async match(matchId: string): Promise<{ game: Game; match: MatchState }> {
    if (locateReported(matchId)) return readMatch(this.store, matchId);
    const { game, location } = findMatch(matchId);
    const match = (await this.streams.read(game, location.stream)).open[matchId];
    if (match) return { game, match };
    if (!game.career) throw CodedError.from(NO_SUCH_MATCH);
    return readMatch(this.store, matchId);
  }

  /** Null for a match that is damaged, or that a restored log lacks. It still throws while the store is away. */
  async matchIfReadable(matchId: string): Promise<{ game: Game; match: MatchState } | null> {
    try {
      return await this.match(matchId);
    } catch (err) {
      if (isGameFault(err)) return null;
      if (err instanceof CodedError ? err.kind !== 'missing' : transientError(err)) throw err;
      if (!(err instanceof CodedError)) this.log.error({ err, matchId }, 'A match could not be read');
      return null;
    }
  }

  async career(game: Game, actor: Actor, at?: number): Promise<object> {
    if (!game.career) return {};
    await this.catalog.refresh(game);
    return this.careerView(game, await this.streams.read(game, careerStream(game.id, actor.id)), actor, at);
  }

  careerView(game: Game, state: StreamState, actor: Actor, at?: number): object {
    return game.career?.view(state, this.loop.context(game, { actor, at })) ?? {};
  }
}
