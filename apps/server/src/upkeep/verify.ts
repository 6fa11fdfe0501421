import { sql } from 'kysely';
import { hasTable, lacksFile } from '../database/database';
import { FULL_BATCH, Superseded } from '../projections/projector/projector';
import { inSnapshot, openReader } from '../projections/query';
import { checkpoint, snapshots, type Bookkeeping } from '../projections/storage/bookkeeping';
import { isDamage, type Transaction, type Where } from '../projections/storage/storage';
import { findGame } from '../runtime/games';
import type { EventStore, LoggedAppend, Position } from '../store/event-store';
import { logPages } from '../store/read';
import { compareTable } from './compare';
import { LogCheck } from './log-check';
import { openProjector, type OpenProjector } from './open-projector';
import { describeFault, type Report } from './project-log';

export interface Verified {
  readonly events: number;
  readonly streams: number;
  /** Null when there were no read models to compare, and `outdated` when another version wrote them. */
  readonly rows: number | null | 'outdated';
  /** Events that the read models have yet to take in, and so were not compared. */
  readonly waiting: number;
  /** The games that have stored play and are not in the configuration. */
  readonly absent: readonly string[];
}

/**
 * Checks the log, folds it afresh in the folder `scratch`, and compares that with the read models.
 * It changes neither, and servers may run meanwhile: it compares one snapshot, at each stream's revision in it.
 */
export async function verify(where: Where, store: EventStore, scratch: string, report: Report): Promise<Verified> {
  const fresh = await openProjector(
    { data: scratch, draft: true },
    {
      store,
      onApplied(_, faults) {
        for (const fault of faults) if (fault.source !== 'log') report.problem(describeFault(fault));
      },
    },
  );
  const pass = new Pass(store, fresh, report);
  try {
    const rows = await compareStored(where, pass, report);
    await pass.finish();
    return {
      events: pass.log.events,
      streams: pass.log.streams,
      rows,
      waiting: typeof rows === 'number' ? pass.waiting : 0,
      absent: [...pass.log.games].filter((id) => !findGame(id)),
    };
  } finally {
    pass.log.close();
    await fresh.storage.db.destroy();
  }
}

async function compareStored(where: Where, pass: Pass, report: Report): Promise<Verified['rows']> {
  if (lacksFile(where, 'read-models')) return null;
  const db = await openReader<Bookkeeping>(where);
  try {
    if (where.databaseUrl && !(await hasTable({ db, dialect: 'postgres' }, checkpoint.name))) return null;
    return await inSnapshot(db, where, async (stored) => {
      if (!where.databaseUrl) {
        const { rows } = await sql<{ integrity_check: string }>`pragma integrity_check(1)`.execute(stored);
        const verdict = rows[0]?.integrity_check;
        if (verdict !== 'ok') report.problem(`The read models' file is damaged: ${verdict}.`);
      }
      return pass.compare(stored);
    });
  } catch (error) {
    if (!isDamage(error) && !(error instanceof Superseded)) throw error;
    report.problem(`The read models cannot be compared: ${(error as Error).message}`);
    return null;
  } finally {
    await db.destroy();
  }
}

/** One reading of the log. */
class Pass {
  readonly log: LogCheck;
  waiting = 0;
  private checked: Position | null = null;
  /** All of the log up to here has been folded. */
  private folded: Position | null = null;

  constructor(
    private readonly store: EventStore,
    private readonly fresh: OpenProjector,
    private readonly report: Report,
  ) {
    this.log = new LogCheck((text) => report.problem(text));
  }

  /** Folds what `stored` says that it holds, and compares the two. */
  async compare(stored: Transaction): Promise<number | 'outdated'> {
    const { projector, schema, storage } = this.fresh;
    const written = await stored.selectFrom('projection_checkpoint').selectAll().executeTakeFirst();
    if (written?.log_id === this.store.logId && written.fingerprint !== schema.fingerprint) return 'outdated';
    const position = await projector.position(stored);
    for await (const appends of logPages(this.store, { pageSize: FULL_BATCH })) {
      const held = await projector.holds(appends, stored);
      const claimed = appends.filter((append, index) => {
        const within = this.store.reaches(position, append.position);
        if (!held[index] && !within) this.waiting += append.events.length;
        return held[index] || within;
      });
      await projector.apply(claimed);
      this.check(appends);
      if (this.waiting === 0) this.folded = this.checked;
    }
    let rows = 0;
    // When a snapshot was taken depends on the batches, and the checkpoint on the feed.
    for (const table of schema.tables.filter((each) => each !== snapshots && each !== checkpoint)) {
      rows += await compareTable(table, stored, storage.db, (text) => this.report.problem(text));
    }
    return rows;
  }

  /** Folds and checks whatever the comparison left out. */
  async finish(): Promise<void> {
    for await (const appends of logPages(this.store, { after: this.folded, pageSize: FULL_BATCH })) {
      await this.fresh.projector.apply(appends);
      this.check(appends);
    }
  }

  private check(appends: readonly LoggedAppend[]): void {
    for (const append of appends) {
      if (this.store.reaches(this.checked, append.position)) continue;
      this.log.add(append);
      this.checked = append.position;
    }
    this.report.progress(this.log.events);
  }
}
