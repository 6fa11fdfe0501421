import { Injectable } from '@nestjs/common';
import type { Game, GameTypes } from '#game/game';
import { levelIdOf, type Preference, type ReadLevels } from '#game/levels';
import type { LevelReport } from '#protocol/catalog';
import { CodedError, demand } from '../errors';
import { DESIGNER_ID } from '../players/built-in';
import { Clock } from '../runtime/clock';
import { Workers } from '../workers/workers';
import { Catalog } from './catalog';
import { CatalogWriter, levelAppends, MAX_CONFLICTS, rulesEvent } from './catalog-writer';
import type { Edition, Level } from './edition';
import { findLevel } from './find-level';
import { readLevels } from './read-levels.task';
import { planRevision, planRollback, type Revision } from './revision';
import { keptLine, shippedChanges, shippedFiles } from './shipped';

type Read = ReadLevels<GameTypes>;

class LevelsChanged extends Error {}

/** Changes the levels in play. A change that would alter nothing stores nothing, so each is safe to send again. */
@Injectable()
export class LevelPublisher {
  constructor(
    private readonly catalog: Catalog,
    private readonly writer: CatalogWriter,
    private readonly workers: Workers,
    private readonly clock: Clock,
  ) {}

  /** `upload` is one level file, or `{"files": [{name, text}]}`. */
  async check(game: Game, upload: string, prefer?: Preference): Promise<LevelReport> {
    const edition = await this.catalog.refresh(game);
    const read = await this.read(game, edition, upload);
    return reportOf(planRevision(game, edition, { kind: 'upload', levels: read.levels, prefer }), read);
  }

  async upload(game: Game, upload: string, prefer?: Preference): Promise<LevelReport> {
    const { revision, read } = await this.readAndWrite(game, upload, (edition, { levels }) =>
      planRevision(game, edition, { kind: 'upload', levels, prefer }),
    );
    return reportOf(revision, read);
  }

  async importShipped(game: Game, prefer?: Preference): Promise<LevelReport> {
    const upload = JSON.stringify({ files: shippedFiles(game) });
    const { revision } = await this.readAndWrite(game, upload, (edition, { levels }) => {
      const { fresh, edited } = shippedChanges(game, edition, levels);
      const planned = planRevision(game, edition, { kind: 'shipped', levels: fresh, prefer });
      return edited.length > 0 ? { ...planned, report: [...planned.report, keptLine(edited)] } : planned;
    });
    return reportOf(revision);
  }

  /** `edit` gets the newest edition, so that two edits of one level cannot undo each other. */
  async edit(game: Game, edit: (edition: Edition) => readonly Level[]): Promise<void> {
    await this.write(game, (edition) => planRevision(game, edition, { kind: 'edit', levels: edit(edition) }));
  }

  async withdraw(game: Game, given: string): Promise<LevelReport> {
    const revision = await this.write(game, (edition) => {
      const withdrawn = edition.withdrawn.has(levelIdOf(game, given)) ? [] : [findLevel(game, edition, given).id];
      return planRevision(game, edition, { kind: 'withdrawal', withdrawn });
    });
    return reportOf(revision);
  }

  async rollBack(game: Game, number: number): Promise<LevelReport> {
    return reportOf(await this.write(game, (edition) => planRollback(game, edition, number)));
  }

  /** Reads again if other levels are published meanwhile, since they may have taken a place that this upload wants. */
  private async readAndWrite(
    game: Game,
    upload: string,
    plan: (edition: Edition, read: Read) => Revision,
  ): Promise<{ revision: Revision; read: Read }> {
    for (let tries = 0; tries < MAX_CONFLICTS; tries++) {
      const checked = await this.catalog.refresh(game);
      const read = await this.read(game, checked, upload);
      try {
        const revision = await this.write(game, (edition) => {
          if (edition.levels !== checked.levels) throw new LevelsChanged();
          return plan(edition, read);
        });
        return { revision, read };
      } catch (error) {
        if (!(error instanceof LevelsChanged)) throw error;
      }
    }
    throw new CodedError('unavailable', 'contended', 'Other uploads kept getting in first. Send this one again.');
  }

  private async read(game: Game, { levels }: Edition, upload: string): Promise<Read> {
    return demand(await this.workers.run(readLevels, { game: game.id, upload, published: [...levels.values()] }));
  }

  private async write(game: Game, plan: (edition: Edition) => Revision): Promise<Revision> {
    const now = this.clock.now();
    let revision!: Revision;
    await this.writer.write(game, { actor: DESIGNER_ID, at: now }, (edition) => {
      revision = plan(edition);
      const { kind, levels, withdrawn, rolledBack, rules } = revision;
      const note = noteOf(revision);
      return levelAppends(
        levels,
        { kind, withdrawn, rolledBack, now },
        rules ? [rulesEvent(edition, rules, note)] : [],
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
