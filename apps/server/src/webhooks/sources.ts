import type { Kysely } from 'kysely';
import { LRUCache } from 'lru-cache';
import { stepsOf, type Append, type StepMark } from '#game/append';
import type { CatalogEvent } from '#game/catalog';
import { isSolo, type Game } from '#game/game';
import { catalogStream, streamCategory } from '#game/match-id';
import { isoTime } from '#game/time';
import type { WebhookType } from '#protocol/webhooks';
import { placingsOf } from '../play/placings';
import { readMatch } from '../play/read-match';
import { isSimulated, populationOf } from '../players/built-in';
import { readAwardsAt } from '../profiles/achievements/queries';
import { query } from '../projections/query';
import type { Bookkeeping } from '../projections/storage/bookkeeping';
import { findGame, hostedGames } from '../runtime/games';
import type { Log } from '../runtime/log';
import type { Receiver } from '../settings/receivers';
import type { Settings } from '../settings/settings';
import type { EventStore, Position } from '../store/event-store';
import { transientError } from '../store/failures';
import type { Message } from './outbox';

/** Finds what a receiver is to be told in the log. Each source has its own cursor, so that neither waits for the other. */
export interface Source {
  readonly name: string;
  /** How far the log may be read. */
  limit(): Promise<Position | null>;
  messagesIn(appends: readonly Append[]): Promise<Message[]>;
}

export function sourcesFor({ events }: Receiver, store: EventStore, settings: Settings, log: Log): Source[] {
  const awards = events.includes('achievement.earned') ? [new AchievementSource(store.logId, settings)] : [];
  return [new LogSource(store, events, log), ...awards];
}

const MATCHES_REMEMBERED = 10_000;

const isPerson = (playerId: string): boolean => populationOf(playerId) === 'human';

/** Messages are built by listing what is public: ids of players, and never a name, a view or an event. */
class LogSource implements Source {
  readonly name = 'log';
  private readonly isPublic = new LRUCache<string, boolean>({ max: MATCHES_REMEMBERED });

  constructor(
    private readonly store: EventStore,
    private readonly wanted: readonly WebhookType[],
    private readonly log: Log,
  ) {}

  limit(): Promise<Position | null> {
    return this.store.head();
  }

  async messagesIn(appends: readonly Append[]): Promise<Message[]> {
    const messages: Message[] = [];
    for (const append of appends) {
      try {
        messages.push(...publications(append), ...(await this.play(append)));
      } catch (err) {
        if (transientError(err)) throw err;
        this.log.error({ err, stream: append.stream }, 'A match cannot be read, so its webhooks are not sent');
      }
    }
    return messages.filter(({ webhook }) => this.wanted.includes(webhook.type));
  }

  private async play(append: Append): Promise<Message[]> {
    const game = findGame(streamCategory(append.stream));
    if (!game || isSimulated(append.actor)) return [];
    const messages: Message[] = [];
    for (const step of stepsOf(append)) {
      if (this.wanted.includes('turn.started')) messages.push(...(await this.turns(game, step, append)));
      if (this.wanted.includes('match.finished')) messages.push(...(await this.ending(game, step, append)));
    }
    return messages;
  }

  private async turns(game: Game, { matchId: id, seq, turnTo = [] }: StepMark, { at }: Append): Promise<Message[]> {
    const people = turnTo.filter(isPerson);
    if (people.length === 0) return [];
    const matchId = await this.shownId(game, id);
    return people.map((playerId) => ({
      key: `turn ${id} ${seq} ${playerId}`,
      webhook: { type: 'turn.started', timestamp: isoTime(at), data: { game: game.id, matchId, playerId } },
    }));
  }

  private async ending(game: Game, { matchId: id, seq, status }: StepMark, { at }: Append): Promise<Message[]> {
    if (status !== 'finished') return [];
    const { steps, match } = await readMatch(this.store, id, seq);
    const before = steps.at(-2);
    const summary = game.summary(match.state);
    // A finished match gains steps from the offer of a rematch.
    if ((before && game.status(before.state) === 'finished') || !summary.players.some(isPerson)) return [];
    const { mode, level, outcome, winnerId, scores } = summary;
    const placings = placingsOf(summary);
    const players = summary.players.map((playerId, seat) => {
      return { id: playerId, score: scores[seat] ?? 0, placing: placings?.[seat] ?? null };
    });
    const data = { game: game.id, matchId: await this.shownId(game, id), mode, level, outcome, winnerId, players };
    return [{ key: `end ${id}`, webhook: { type: 'match.finished', timestamp: isoTime(at), data } }];
  }

  /** Whoever has a match's id may watch it. */
  private async shownId(game: Game, matchId: string): Promise<string | null> {
    if (isSolo(game)) return null;
    const shown =
      this.isPublic.get(matchId) ?? !game.summary((await readMatch(this.store, matchId, 0)).match.state).private;
    this.isPublic.set(matchId, shown);
    return shown ? matchId : null;
  }
}

function publications({ stream, at, events }: Append): Message[] {
  const game = hostedGames().find(({ id }) => catalogStream(id) === stream)?.id;
  if (game === undefined) return [];
  const timestamp = isoTime(at);
  return events.flatMap(({ id: key, event: stored }): Message[] => {
    const event = stored as CatalogEvent;
    if (event.type === 'RulesPublished') {
      const data = { game, version: event.version, note: event.note };
      return [{ key, webhook: { type: 'rules.published', timestamp, data } }];
    }
    if (event.type !== 'LevelsPublished') return [];
    return [{ key, webhook: { type: 'levels.published', timestamp, data: { game, kind: event.kind ?? 'upload' } } }];
  });
}

const readCheckpoint = query(async (db: Kysely<Bookkeeping>, logId: string) => {
  const stored = db.selectFrom('projection_checkpoint').select('position').where('log_id', '=', logId);
  return (await stored.executeTakeFirst())?.position ?? null;
});

/** Only the read models know of achievements, so this follows them. */
class AchievementSource implements Source {
  readonly name = 'achievements';

  constructor(
    private readonly logId: string,
    private readonly settings: Settings,
  ) {}

  async limit(): Promise<Position | null> {
    const outcome = await readCheckpoint(this.logId, this.settings);
    return 'value' in outcome ? outcome.value : null;
  }

  async messagesIn(appends: readonly Append[]): Promise<Message[]> {
    const played = appends.filter(
      ({ stream, actor }) => findGame(streamCategory(stream))?.achievements && !isSimulated(actor),
    );
    if (played.length === 0) return [];
    const outcome = await readAwardsAt([...new Set(played.map(({ at }) => at))], this.settings);
    if (!('value' in outcome)) throw new Error('The read models are being rebuilt.');
    return outcome.value.map(({ playerId, at, achievement: { game, id, title } }) => ({
      key: `achievement ${game} ${id} ${playerId}`,
      webhook: { type: 'achievement.earned', timestamp: isoTime(at), data: { game, playerId, achievement: id, title } },
    }));
  }
}
