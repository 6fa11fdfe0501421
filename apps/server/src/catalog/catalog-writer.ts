import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Append } from '#game/append';
import type { CatalogEvent, LevelPredicted, LevelsPublished, RulesPublished } from '#game/catalog';
import type { Game } from '#game/game';
import { catalogStream } from '#game/match-id';
import { CodedError } from '../errors';
import { KeyedQueue } from '../runtime/queue';
import { EventStore, MAX_APPEND_BYTES, RevisionConflict } from '../store/event-store';
import { Catalog } from './catalog';
import type { GameCatalog, Level } from './game-catalog';
import { refuseDisturbance } from './undisturbed';

/** Leaves room for the envelope, and for adapters that escape the JSON. */
const STAGE_BYTES = MAX_APPEND_BYTES / 2;
export const MAX_CONFLICTS = 20;

type Stamp = Pick<Append, 'actor' | 'at'> & Partial<Pick<Append, 'commandId' | 'digest'>>;

/** Appends to the games' catalog streams. */
@Injectable()
export class CatalogWriter {
  private readonly queue = new KeyedQueue();

  constructor(
    private readonly catalog: Catalog,
    private readonly store: EventStore,
  ) {}

  /** Appends one after another at exact revisions, and plans afresh if another replica gets between them. */
  write(game: Game, stamp: Stamp, plan: (catalog: GameCatalog) => CatalogEvent[][]): Promise<void> {
    const stream = catalogStream(game.id);
    return this.queue.run(stream, async () => {
      for (let tries = 1; ; tries++) {
        const catalog = await this.catalog.refresh(game);
        const { actor, digest = '' } = stamp;
        const at = Math.max(stamp.at, catalog.at);
        let { revision } = catalog;
        try {
          const appends = plan(catalog);
          refuseDisturbance(catalog, appends.flat());
          for (const planned of appends) {
            const events = planned.map((event) => ({ id: randomUUID(), version: 1, step: null, event }));
            const commandId = stamp.commandId ?? randomUUID();
            await this.store.append({ stream, revision, at, actor, commandId, digest, events });
            revision += events.length;
          }
          await this.catalog.refresh(game);
          return;
        } catch (error) {
          if (!(error instanceof RevisionConflict) || tries === MAX_CONFLICTS) throw error;
        }
      }
    });
  }
}

/** Whether the command has been stored before. */
export function isRepeat({ history, schedules }: GameCatalog, sent: Pick<Append, 'commandId' | 'digest'>): boolean {
  const first = [...history, ...schedules].find(({ commandId }) => commandId === sent.commandId);
  if (!first || first.digest === sent.digest) return !!first;
  throw new CodedError('conflict', 'command-id-reused', 'This commandId has already published other changes.');
}

export function rulesEvent(
  { history }: GameCatalog,
  rules: object,
  note: string,
  prediction: object | null = null,
): RulesPublished {
  return { type: 'RulesPublished', version: history.length + 1, rules, note, prediction };
}

/** Stages the levels over as many appends as their size needs. The last one publishes them, with `alongside`. */
export function levelAppends(
  levels: readonly Level[],
  publication: Omit<LevelsPublished, 'type' | 'batch'>,
  alongside: CatalogEvent[],
  predicted: readonly LevelPredicted[] = [],
): CatalogEvent[][] {
  if (levels.length === 0 && !publication.withdrawn?.length) return alongside.length > 0 ? [alongside] : [];
  const predictionOf = new Map(predicted.map((each) => [each.level, each]));
  const parts: Level[][] = [];
  let room = 0;
  for (const level of levels) {
    const bytes = Buffer.byteLength(JSON.stringify([level, predictionOf.get(level.id)]));
    if (bytes > room) {
      parts.push([]);
      room = STAGE_BYTES;
    }
    parts.at(-1)?.push(level);
    room -= bytes;
  }
  const batch = randomUUID();
  const appends = parts.map((part): CatalogEvent[] => {
    const predictions = part.flatMap(({ id }) => predictionOf.get(id) ?? []);
    return [{ type: 'LevelsStaged', batch, levels: part, ...(predictions.length > 0 && { predictions }) }];
  });
  const last = appends.pop() ?? [];
  return [...appends, [...last, { type: 'LevelsPublished', batch, ...publication }, ...alongside]];
}
