import { once } from 'node:events';
import { closeSync, fsyncSync, openSync, renameSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { deleteSqliteFile, sqliteFile } from '../database/database';
import { checkpoint } from '../projections/storage/bookkeeping';
import type { Schema } from '../projections/storage/prepare';
import { indexStatements, mergeStatement } from '../projections/storage/statements';
import { openSqliteStorage, type Where } from '../projections/storage/storage';
import type { EventStore, Position } from '../store/event-store';
import { SqliteStore } from '../store/sqlite/sqlite-store';
import { projectLog, type Report } from './project-log';
import { draftOf, draftsFolder, projectShard, startShard } from './shard';

const MAX_SHARDS = 4;
/** Fewer are projected in the time that a thread takes to start. */
const APPENDS_PER_SHARD = 20_000;

/** Makes the read models afresh from the whole log. Where both are SQLite files, on several threads. */
export async function rebuild(
  where: Where,
  store: EventStore,
  report: Report,
  shards?: number,
): Promise<{ events: number }> {
  if (where.databaseUrl || !(store instanceof SqliteStore)) return projectLog(where, store, report);
  const head = await store.head();
  const count =
    shards ?? Math.min(MAX_SHARDS, availableParallelism(), Math.ceil(Number(head) / APPENDS_PER_SHARD) || 1);
  const events = new Array<number>(count).fill(0);
  const total = (): number => events.reduce((sum, own) => sum + own);
  const reportOf = (index: number): Report => ({
    problem: (text) => report.problem(text),
    progress(own) {
      events[index] = own;
      report.progress(total());
    },
  });

  const removeDrafts = (): void => rmSync(draftsFolder(where), { recursive: true, force: true });
  removeDrafts();
  const others = Array.from({ length: count - 1 }, (_, other) => other + 1);
  const threads = others.map((index) => startShard({ data: where.data, index, count }, reportOf(index)));
  const exits = Promise.all(threads.map((thread) => once(thread, 'exit')));
  // A thread's failure is thrown below, once this thread has done with its own draft.
  exits.catch(() => undefined);
  try {
    const own = await projectShard({ data: where.data, index: 0, count }, store, reportOf(0));
    if ((await exits).some(([code]) => code !== 0)) throw new Error('A thread of the rebuild stopped early.');
    mergeDrafts(where, others, own.schema, head);
    replaceWithDraft(where);
    return { events: total() };
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
    removeDrafts();
  }
}

/** Into the first draft. Rows that streams share only `sum`, `min` or `max`, so the order does not matter. */
function mergeDrafts(where: Where, others: readonly number[], { tables }: Schema, position: Position | null): void {
  const database = openSqliteStorage(draftOf(where, 0));
  try {
    for (const index of others) {
      database.prepare('attach ? as shard').run(sqliteFile(draftOf(where, index), 'read-models'));
      for (const table of tables) if (table !== checkpoint) database.exec(mergeStatement(table, 'shard'));
      database.exec('detach shard');
    }
    for (const statement of tables.flatMap(indexStatements)) database.exec(statement);
    database.prepare(`update ${checkpoint.name} set position = ?`).run(position);
    database.pragma('journal_mode = WAL');
  } finally {
    database.close();
  }
}

/** The old read models stand until the new ones are whole and on disk. */
function replaceWithDraft(where: Where): void {
  const draft = sqliteFile(draftOf(where, 0), 'read-models');
  const descriptor = openSync(draft, 'r+');
  fsyncSync(descriptor);
  closeSync(descriptor);
  deleteSqliteFile(where, 'read-models');
  renameSync(draft, sqliteFile(where, 'read-models'));
}
