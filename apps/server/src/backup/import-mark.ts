import { sql, type Kysely } from 'kysely';
import { hasTable, openDatabase, type Database } from '../database/database';
import { StartupError } from '../errors';
import type { Settings } from '../settings/settings';

/** The accounts' database has this table only from an import's first write to its last. It names the file. */
const TABLE = sql.table('unfinished_import');

/** The checksum of the file whose import was interrupted, if one was. */
export async function unfinishedImport<Tables>(database: Database<Tables>): Promise<string | undefined> {
  if (!(await hasTable(database, 'unfinished_import'))) return undefined;
  return (await sql<{ sha256: string }>`SELECT sha256 FROM ${TABLE}`.execute(database.db)).rows[0]?.sha256;
}

export async function markImport<Tables>({ db }: Database<Tables>, sha256: string): Promise<void> {
  await sql`CREATE TABLE ${TABLE} AS SELECT CAST(${sql.lit(sha256)} AS text) AS sha256`.execute(db);
}

export async function unmarkImport<Tables>(db: Kysely<Tables>): Promise<void> {
  await sql`DROP TABLE ${TABLE}`.execute(db);
}

/** Half a log must be neither played on nor exported. */
export async function refuseUnfinishedImport(settings: Pick<Settings, 'data' | 'databaseUrl'>): Promise<void> {
  const database = await openDatabase(settings, 'accounts');
  // Whatever keeps the accounts from being read is reported by whoever opens them next.
  const unfinished = await unfinishedImport(database).catch(() => undefined);
  await database.db.destroy();
  if (unfinished) throw new StartupError('An import has not finished. Run `kibitz import` on the same file again.');
}
