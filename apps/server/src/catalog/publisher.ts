import { randomUUID } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import type { CatalogEvent } from '#engines/core/catalog';
import { SYSTEM, type Game, type GameTypes } from '#engines/core/game';
import type { ReadLevels } from '#engines/core/levels';
import { catalogStream } from '#engines/core/match-id';
import { GAMES } from '#engines/registry';
import { demand, ProblemError } from '../http/problem';
import { Clock } from '../ops/clock';
import { Log } from '../ops/log';
import { KeyedQueue } from '../ops/queue';
import { DESIGNER_ID } from '../players/built-in';
import { Settings } from '../settings/settings';
import { DEMO_SPAN_MS } from '../simulation/demo-folder';
import { EventStore, MAX_APPEND_BYTES, RevisionConflict } from '../store/event-store';
import { Workers } from '../workers/workers';
import { candidateRules } from './candidate';
import { Catalog } from './catalog';
import type { Edition } from './edition';
import { Forecaster } from './forecaster';
import { readLevels } from './read-levels.task';
import { shippedLevels } from './shipped';

type Level = GameTypes['level'];

/** Leaves room for the envelope, and for adapters that escape the JSON. */
const STAGE_BYTES = MAX_APPEND_BYTES / 2;
const MAX_CONFLICTS = 20;

class LevelsChanged extends Error {}

export interface RulesChange {
  readonly baseVersion: number;
  readonly changes: object;
  readonly note: string;
}

/** Writes rules and levels to the log. */
@Injectable()
export class Publisher implements OnModuleInit {
  private readonly queue = new KeyedQueue();

  constructor(
    private readonly catalog: Catalog,
    private readonly store: EventStore,
    private readonly workers: Workers,
    private readonly clock: Clock,
    private readonly settings: Settings,
    private readonly modules: ModuleRef,
    private readonly log: Log,
  ) {}

  /** A new store gets each game's shipped levels and default rules. */
  async onModuleInit(): Promise<void> {
    const at = this.clock.now() - (this.settings.demo ? DEMO_SPAN_MS : 0);
    for (const game of GAMES) {
      await this.write(game, SYSTEM.id, at, (edition) => {
        if (edition.rulesVersion > 0) return [];
        const rules = rulesEvent(edition, game.defaultRules, 'The rules as shipped.', null);
        return levelAppends(shippedLevels(game), [rules]);
      });
    }
  }

  /** Only the demo passes `at`. Gives the new version's number. */
  async publishRules(game: Game, { baseVersion, changes, note }: RulesChange, at = this.clock.now()): Promise<number> {
    const candidateOn = (edition: Edition): object => {
      if (edition.rulesVersion === baseVersion) return candidateRules(game, edition, changes);
      const detail = `The rules are at version ${edition.rulesVersion}, not ${baseVersion}. Look at what changed, then try again.`;
      throw new ProblemError(409, 'stale-base-version', detail);
    };
    const base = await this.catalog.refresh(game);
    const prediction = await this.predict(game, base.rules, candidateOn(base));
    await this.write(game, DESIGNER_ID, at, (edition) => [
      [rulesEvent(edition, candidateOn(edition), note, prediction)],
    ]);
    return baseVersion + 1;
  }

  /** `upload` is one level file, or `{"files": [{name, text}]}`. */
  async checkLevels(game: Game, upload: string): Promise<ReadLevels<GameTypes>> {
    return this.readAgainst(await this.catalog.refresh(game), game, upload);
  }

  /** Checks again if other levels are published meanwhile, since they may have taken a place that this upload wants. */
  async publishLevels(game: Game, upload: string): Promise<ReadLevels<GameTypes>> {
    for (let tries = 0; tries < MAX_CONFLICTS; tries++) {
      const checked = await this.catalog.refresh(game);
      const read = await this.readAgainst(checked, game, upload);
      try {
        await this.reviseLevels(game, ({ levels }) => {
          if (levels !== checked.levels) throw new LevelsChanged();
          return read.levels;
        });
        return read;
      } catch (error) {
        if (!(error instanceof LevelsChanged)) throw error;
      }
    }
    throw new ProblemError(503, 'contended', 'Other uploads kept getting in first. Send this one again.');
  }

  /** Publishes levels made from the newest edition, so that two edits of one level cannot undo each other. */
  async reviseLevels(game: Game, revise: (edition: Edition) => readonly Level[]): Promise<void> {
    await this.write(game, DESIGNER_ID, this.clock.now(), (edition) => {
      const levels = revise(edition);
      const rules = game.levels?.rulesAfter?.(edition, levels);
      return levelAppends(levels, rules ? [rulesEvent(edition, rules, 'Brought in line with new levels.', null)] : []);
    });
  }

  private async readAgainst({ levels }: Edition, game: Game, upload: string): Promise<ReadLevels<GameTypes>> {
    return demand(await this.workers.run(readLevels, { game: game.id, upload, published: [...levels.values()] }));
  }

  /** Rules must stay publishable while the read models are down. */
  private async predict(game: Game, before: object, after: object): Promise<object | null> {
    try {
      return await this.modules.get(Forecaster, { strict: false }).predict(game, before, after);
    } catch (err) {
      this.log.warn({ err, game: game.id }, 'The rules are published without a prediction');
      return null;
    }
  }

  /** Appends one after another at exact revisions, and plans afresh if another replica gets between them. */
  private write(game: Game, actor: string, at: number, plan: (edition: Edition) => CatalogEvent[][]): Promise<void> {
    const stream = catalogStream(game.id);
    return this.queue.run(stream, async () => {
      for (let tries = 1; ; tries++) {
        const edition = await this.catalog.refresh(game);
        let { revision } = edition;
        try {
          for (const planned of plan(edition)) {
            const events = planned.map((event) => ({ id: randomUUID(), version: 1, step: null, event }));
            const stamp = { at: Math.max(at, edition.at), actor, commandId: randomUUID(), digest: '' };
            await this.store.append({ stream, revision, ...stamp, events });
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

function rulesEvent({ rulesVersion }: Edition, rules: object, note: string, prediction: object | null): CatalogEvent {
  return { type: 'RulesPublished', version: rulesVersion + 1, rules, note, prediction };
}

/** Stages the levels over as many appends as their size needs. The last one publishes them, with `alongside`. */
function levelAppends(levels: readonly Level[], alongside: CatalogEvent[]): CatalogEvent[][] {
  if (levels.length === 0) return [alongside];
  const parts: Level[][] = [];
  let room = 0;
  for (const level of levels) {
    const bytes = Buffer.byteLength(JSON.stringify(level));
    if (bytes > room) {
      parts.push([]);
      room = STAGE_BYTES;
    }
    parts.at(-1)?.push(level);
    room -= bytes;
  }
  const batch = randomUUID();
  const appends = parts.map((part): CatalogEvent[] => [{ type: 'LevelsStaged', batch, levels: part }]);
  appends.at(-1)?.push({ type: 'LevelsPublished', batch }, ...alongside);
  return appends;
}
