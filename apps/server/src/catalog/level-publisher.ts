import { Injectable } from '@nestjs/common';
import type { LevelPredicted } from '#game/catalog';
import { SYSTEM, type Game, type GameTypes } from '#game/game';
import { levelIdOf, type Preference, type ReadLevels } from '#game/levels';
import type { LevelCheck, LevelReport } from '#protocol/catalog';
import { CodedError, demand } from '../errors';
import { Clock } from '../runtime/clock';
import { Workers } from '../workers/workers';
import { Catalog, findLevel } from './catalog';
import { CatalogWriter, levelAppends, MAX_CONFLICTS, rulesEvent } from './catalog-writer';
import { sameLevel, type GameCatalog, type Level } from './game-catalog';
import { readLevels, type Upload } from './read-levels';
import { planRevision, planRollback, type Revision } from './revision';
import { contentOf, keptLine, shippedChanges, shippedFiles, shippedLevels } from './shipped';

type Read = ReadLevels<GameTypes>;
type Given = Pick<Upload, 'upload' | 'afresh'>;

/** A calibration needs the read models, which lie above the catalog. */
export interface Predictor {
  scores(game: Game, levels: readonly Level[], signal?: AbortSignal): Promise<LevelCheck['predictions']>;
  /** It soon gives what it has, and never fails. */
  toStore(game: Game, catalog: GameCatalog, levels: readonly Level[]): Promise<LevelPredicted[]>;
}

class LevelsChanged extends Error {}

/**
 * Changes the levels in play. A change that would alter nothing stores nothing, so each is safe to send again.
 * `by` is the id of the member who asks.
 */
@Injectable()
export class LevelPublisher {
  private predictor?: Predictor;

  constructor(
    private readonly catalog: Catalog,
    private readonly writer: CatalogWriter,
    private readonly workers: Workers,
    private readonly clock: Clock,
  ) {}

  predictWith(predictor: Predictor): void {
    this.predictor = predictor;
  }

  /** `upload` is one level file, or `{"files": [{name, text}]}`. */
  async check(game: Game, upload: string, prefer?: Preference, signal?: AbortSignal): Promise<LevelCheck> {
    const catalog = await this.catalog.refresh(game);
    const read = await this.read(game, catalog, { upload });
    const report = reportOf(planRevision(game, catalog, { kind: 'upload', levels: read.levels, prefer }), read);
    return { ...report, predictions: (await this.predictor?.scores(game, read.levels, signal)) ?? [] };
  }

  async upload(game: Game, by: string, upload: string, prefer?: Preference): Promise<LevelReport> {
    const { revision, read } = await this.readAndWrite(game, by, { upload }, (catalog, { levels }) =>
      planRevision(game, catalog, { kind: 'upload', levels, prefer }),
    );
    return reportOf(revision, read);
  }

  /** An upload from the editor. `admit` sees the newest catalog, and throws to stop it. */
  async uploadEdit(
    game: Game,
    by: string,
    upload: string,
    prefer: Preference,
    admit: (catalog: GameCatalog, levels: readonly Level[]) => void,
  ): Promise<LevelReport> {
    const { revision, read } = await this.readAndWrite(game, by, { upload }, (catalog, { levels }) => {
      admit(catalog, levels);
      return planRevision(game, catalog, { kind: 'edit', levels, prefer });
    });
    return reportOf(revision, read);
  }

  /** The levels that the game's own files hold now. */
  async shipped(game: Game, catalog: GameCatalog): Promise<readonly Level[]> {
    if (game.levels?.shipped) return shippedLevels(game);
    const files = shippedFiles(game);
    return files.length === 0 ? [] : (await this.read(game, catalog, { upload: JSON.stringify({ files }) })).levels;
  }

  async importShipped(game: Game, by: string, prefer?: Preference): Promise<LevelReport> {
    const files = shippedFiles(game);
    if (game.levels && files.length === 0) {
      return { levels: [], report: [`There are no level files in ${contentOf(game)}.`], conflicts: [] };
    }
    const upload = { upload: JSON.stringify({ files }), afresh: true };
    const { revision } = await this.readAndWrite(game, by, upload, (catalog, { levels }) => {
      const { fresh, edited } = shippedChanges(game, catalog, levels);
      const planned = planRevision(game, catalog, { kind: 'shipped', levels: fresh, prefer });
      return edited.length > 0 ? { ...planned, report: [...planned.report, keptLine(edited)] } : planned;
    });
    return reportOf(revision);
  }

  /** Brings the levels in play in line with all of the game's files. The designer's changes stay until their file changes. */
  async replace(game: Game, all: readonly Level[]): Promise<void> {
    const ids = new Set(all.map(({ id }) => id));
    await this.write(game, SYSTEM.id, (catalog) => {
      const lastKinds = new Map(
        catalog.levelChanges.flatMap(({ kind, levels }) => levels.map(({ id }) => [id, kind] as const)),
      );
      const isDesigners = (id: string): boolean => (lastKinds.get(id) ?? 'shipped') !== 'shipped';
      const levels = all.filter(
        (level) => !sameLevel(game, (isDesigners(level.id) ? catalog.shipped : catalog.levels).get(level.id), level),
      );
      const withdrawn = [...catalog.levels.keys()].filter((id) => !ids.has(id) && catalog.shipped.has(id));
      return planRevision(game, catalog, { kind: 'shipped', levels, withdrawn, prefer: 'file' });
    });
  }

  /** `edit` gets the newest catalog, so that two edits of one level cannot undo each other. */
  async edit(game: Game, by: string, edit: (catalog: GameCatalog) => readonly Level[]): Promise<LevelReport> {
    return reportOf(
      await this.write(game, by, (catalog) => planRevision(game, catalog, { kind: 'edit', levels: edit(catalog) })),
    );
  }

  async withdraw(game: Game, by: string, given: string): Promise<LevelReport> {
    const revision = await this.write(game, by, (catalog) => {
      const withdrawn = catalog.withdrawn.has(levelIdOf(game, given)) ? [] : [findLevel(game, catalog, given).id];
      return planRevision(game, catalog, { kind: 'withdrawal', withdrawn });
    });
    return reportOf(revision);
  }

  async rollBack(game: Game, by: string, number: number): Promise<LevelReport> {
    return reportOf(await this.write(game, by, (catalog) => planRollback(game, catalog, number)));
  }

  /** Reads again if other levels are published meanwhile, since they may have taken a place that this upload wants. */
  private async readAndWrite(
    game: Game,
    by: string,
    upload: Given,
    plan: (catalog: GameCatalog, read: Read) => Revision,
  ): Promise<{ revision: Revision; read: Read }> {
    for (let tries = 0; tries < MAX_CONFLICTS; tries++) {
      const checked = await this.catalog.refresh(game);
      const read = await this.read(game, checked, upload);
      const predicted = await this.predictor?.toStore(game, checked, read.levels);
      try {
        const revision = await this.write(
          game,
          by,
          (catalog) => {
            if (catalog.levels !== checked.levels) throw new LevelsChanged();
            return plan(catalog, read);
          },
          predicted,
        );
        return { revision, read };
      } catch (error) {
        if (!(error instanceof LevelsChanged)) throw error;
      }
    }
    throw new CodedError('unavailable', 'contended', 'Other uploads kept getting in first. Send this one again.');
  }

  /** Checks and completes an upload, and publishes nothing. */
  async read(game: Game, { levels }: GameCatalog, given: Given): Promise<Read> {
    return demand(await this.workers.run(readLevels, { game: game.id, ...given, published: [...levels.values()] }));
  }

  private async write(
    game: Game,
    by: string,
    plan: (catalog: GameCatalog) => Revision,
    predicted?: readonly LevelPredicted[],
  ): Promise<Revision> {
    const now = this.clock.now();
    let revision!: Revision;
    await this.writer.write(game, { actor: by, at: now }, (catalog) => {
      revision = plan(catalog);
      const { kind, levels, withdrawn, rolledBack, rules } = revision;
      const note = noteOf(revision);
      return levelAppends(
        levels,
        { kind, withdrawn, rolledBack, now },
        rules ? [rulesEvent(catalog, rules, note)] : [],
        predicted,
      );
    });
    return revision;
  }
}

function noteOf({ kind, levels }: Revision): string {
  if (kind === 'rollback') return 'Brought in line with a rollback of levels.';
  return levels.length > 0
    ? 'Brought in line with new levels.'
    : "An upload chose its files' values over the tuned ones.";
}

/** An upload's report names every level in it, changed or not. */
function reportOf({ levels, withdrawn, conflicts, report }: Revision, read?: Read): LevelReport {
  return {
    levels: [...(read?.levels ?? levels).map(({ id }) => id), ...withdrawn],
    report: [...(read?.report ?? []), ...report],
    conflicts: [...conflicts],
  };
}
