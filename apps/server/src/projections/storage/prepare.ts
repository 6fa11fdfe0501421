import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import type { Game } from '#game/game';
import { deleteSqliteFile } from '../../database/database';
import { VERSION } from '../../runtime/package';
import type { Projection } from '../projection';
import type { Table } from '../table';
import { BOOKKEEPING } from './bookkeeping';
import { createStatement, indexStatements } from './statements';
import { isDamage, openStorage, type Storage, type Transaction, type Where } from './storage';

export interface Schema {
  readonly tables: readonly Table[];
  /** Changes whenever stored rows or states could differ from what this code would write. */
  readonly fingerprint: string;
}

export function schemaOf(projections: readonly Projection[], hosted: readonly Game[]): Schema {
  const games = hosted.toSorted((one, other) => (one.id < other.id ? -1 : 1));
  const tables = [...new Set(projections.flatMap((projection) => projection.tables)), ...BOOKKEEPING];
  const shape = [
    // A release may change the shape of any match's state.
    VERSION,
    tables,
    projections.map(({ name, version }) => [name, version]),
    games.map(({ id, version, eventVersions, seats }) => [id, version, eventVersions, seats]),
    // JSON leaves the functions out, and keeps the names, scales and goals that rows are laid out by.
    games.map(({ attempts, par, counters, scoring, achievements, leaderboard }) => {
      return [attempts, par, counters, scoring, achievements, leaderboard?.by];
    }),
  ];
  return { tables, fingerprint: createHash('sha256').update(JSON.stringify(shape)).digest('hex').slice(0, 16) };
}

export interface Prepared {
  readonly storage: Storage;
  /** Why the read models were emptied; null when they were kept, or are new. */
  readonly emptied: string | null;
}

/** Opens the read models, and empties them if they cannot serve this code and this log, or if `reason` is given. */
export async function prepareStorage(where: Where, schema: Schema, logId: string, reason?: string): Promise<Prepared> {
  if (reason && !where.databaseUrl) deleteSqliteFile(where, 'read-models');
  let storage: Storage | undefined;
  try {
    const opened = (storage = await openStorage(where));
    const emptied = await opened.db.transaction().execute(async (transaction) => {
      await opened.lock(transaction, 'exclusive');
      const present = await tableNames(opened, transaction);
      const stored = present.has('projection_checkpoint')
        ? await transaction.selectFrom('projection_checkpoint').selectAll().executeTakeFirst()
        : undefined;
      const why =
        reason ??
        (stored?.fingerprint !== schema.fingerprint ? 'Kibitz or its games have changed' : null) ??
        (stored?.log_id !== logId ? 'they belong to another log' : null) ??
        (schema.tables.some(({ name }) => !present.has(name)) ? 'a table is missing' : null);
      if (why) await reset(opened, transaction, schema, logId, stored?.tables.split(' ') ?? []);
      return stored || reason ? why : null;
    });
    return { storage, emptied };
  } catch (error) {
    await storage?.db.destroy();
    if (reason || !isDamage(error)) throw error;
    return prepareStorage(where, schema, logId, 'they are damaged');
  }
}

async function tableNames({ dialect }: Storage, transaction: Transaction): Promise<Set<string>> {
  const names =
    dialect === 'sqlite'
      ? sql<{ name: string }>`select name from sqlite_master`
      : sql<{ name: string }>`select tablename as name from pg_tables where schemaname = current_schema()`;
  return new Set((await names.execute(transaction)).rows.map(({ name }) => name));
}

/** Drops only tables that a projection declared, now or when they were made: accounts may share the database. */
async function reset(
  { dialect, draft }: Storage,
  transaction: Transaction,
  { tables, fingerprint }: Schema,
  logId: string,
  formerTables: readonly string[],
): Promise<void> {
  const names = tables.map(({ name }) => name);
  // Every query reads the checkpoint first, so dropping it first cannot deadlock with one.
  for (const name of new Set(['projection_checkpoint', ...formerTables, ...names])) {
    await transaction.schema.dropTable(name).ifExists().execute();
  }
  const indexes = draft ? [] : tables.flatMap(indexStatements);
  for (const statement of [...tables.map((table) => createStatement(table, dialect)), ...indexes]) {
    await sql.raw(statement).execute(transaction);
  }
  await transaction
    .insertInto('projection_checkpoint')
    .values({ id: 1, fingerprint, log_id: logId, position: null, tables: names.join(' ') })
    .execute();
}
