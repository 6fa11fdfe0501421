import Sqlite from 'better-sqlite3';
import { inParts, onSqlite } from '../database/database';
import { StartupError } from '../errors';
import { migrateAccounts, type AccountsDb, type AccountTables } from '../players/accounts-database';
import { AppendTooLarge, RevisionConflict, StoreFull, type EventStore } from '../store/event-store';
import { SqliteStore } from '../store/sqlite/sqlite-store';
import { insertAccounts } from './accounts';
import type { Trailer } from './format';
import { readLines } from './lines';
import { damaged, ExportReader, type Batch } from './read-export';

/** A whole export, known to be sound. */
export interface Staged {
  readonly log: EventStore;
  readonly accounts: AccountsDb;
  readonly trailer: Trailer;
}

/**
 * Loads an export into a scratch log and scratch accounts, whose own rules find gaps and duplicates in bounded memory.
 * SQLite keeps a database without a name in the temporary folder, and leaves nothing behind however the process ends.
 * The caller closes `log`.
 */
export async function stageExport(input: AsyncIterable<Buffer>): Promise<Staged> {
  const database = new Sqlite('');
  const log = new SqliteStore(database);
  try {
    const accounts = onSqlite<AccountTables>(database).db;
    await migrateAccounts(accounts);
    const reader = new ExportReader();
    for await (const lines of readLines(input)) await stage(reader.read(lines), log, accounts);
    return { log, accounts, trailer: reader.finish() };
  } catch (error) {
    await log.close();
    throw explain(error);
  }
}

async function stage(batch: Batch, log: EventStore, accounts: AccountsDb): Promise<void> {
  const staged = batch.appends.map(({ line, append }) =>
    log.append(append).catch((error: unknown) => {
      if (error instanceof AppendTooLarge) throw damaged(line, 'an append is too large');
      if (!(error instanceof RevisionConflict)) throw error;
      throw damaged(line, `revision ${append.revision} of ${append.stream} does not follow what came before`);
    }),
  );
  await Promise.all(staged);
  for (const part of inParts(batch.accounts)) await insertAccounts(accounts, part);
}

function explain(cause: unknown): unknown {
  const { code = '', message } = cause as NodeJS.ErrnoException;
  const refusal = (reason: string): StartupError => new StartupError(reason, { cause });
  if (code.startsWith('Z_')) return refusal(`The file is truncated or damaged: gzip says "${message}".`);
  if (code.startsWith('SQLITE_CONSTRAINT')) return refusal('The file is damaged: an account or a sign-in comes twice.');
  if (cause instanceof StoreFull || code === 'SQLITE_FULL') {
    return refusal('The temporary folder has no room to check the file in. Point TMPDIR at a larger one.');
  }
  return cause;
}
