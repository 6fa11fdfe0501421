import { hasTable, lacksFile, openDatabase } from '../database/database';
import { StartupError } from '../errors';
import type { AccountTables } from '../players/accounts-database';
import { PLAYER_PREFIX } from '../players/built-in';
import { usesDataFolder } from '../runtime/data-folder';
import type { Settings } from '../settings/settings';
import type { EventStore } from '../store/event-store';
import { hasLog, openStore } from '../store/open-store';
import { logPages } from '../store/read';

/** Accounts that were last served before pairing existed name no log, and are at revision 0. */
interface AccountsState {
  readonly logId: string | null;
  readonly revision: number;
  readonly hasPlayers: boolean;
}

/** Null when there are none. It neither makes nor migrates them, which would hide their loss from the next look. */
async function readAccounts(settings: Settings): Promise<AccountsState | null> {
  if (lacksFile(settings, 'accounts')) return null;
  const database = await openDatabase<AccountTables>(settings, 'accounts');
  const { db } = database;
  try {
    if (!(await hasTable(database, 'players'))) return null;
    const player = await db.selectFrom('players').select('id').limit(1).executeTakeFirst();
    const pairing = (await hasTable(database, 'pairing'))
      ? await db.selectFrom('pairing').selectAll().executeTakeFirst()
      : undefined;
    return { logId: pairing?.log_id ?? null, revision: pairing?.revision ?? 0, hasPlayers: player !== undefined };
  } catch (cause) {
    throw new StartupError(`The accounts tables cannot be opened: ${(cause as Error).message}.`, { cause });
  } finally {
    await db.destroy();
  }
}

async function hasPlayers(store: EventStore): Promise<boolean> {
  for await (const page of logPages(store)) if (page.some(({ actor }) => actor.startsWith(PLAYER_PREFIX))) return true;
  return false;
}

/** A player whom only the log knows proves nothing, since a deleted account leaves just that. */
async function mismatch(settings: Settings, store: EventStore | null): Promise<string | null> {
  // Read before the accounts, which a running server writes first.
  const noted = (await store?.accountsRevision()) ?? 0;
  const accounts = await readAccounts(settings);
  if (!accounts) return store && (noted > 0 || (await hasPlayers(store))) ? 'the accounts are missing' : null;
  if (!store || (accounts.logId !== store.logId && (await store.head()) === null)) {
    return accounts.logId !== null || accounts.hasPlayers ? 'the log is missing or empty' : null;
  }
  if (accounts.logId !== null && accounts.logId !== store.logId) return 'the accounts were kept with another log';
  return accounts.revision < noted ? 'the accounts are an older copy, or were made anew' : null;
}

/** Says why the log and the accounts do not belong together; null when they do, or when there are neither. */
export async function findMismatch(settings: Settings): Promise<string | null> {
  const store = hasLog(settings) ? await openStore(settings) : null;
  return mismatch(settings, store).finally(() => store?.close());
}

export async function refuseMismatch(settings: Settings): Promise<void> {
  const reason = await findMismatch(settings);
  if (reason === null) return;
  const log = settings.storeUrl ? 'the log at KIBITZ_STORE_URL' : 'log.db';
  const accounts = settings.databaseUrl ? 'the accounts at KIBITZ_DATABASE_URL' : 'accounts.db';
  const [folder, flag] = usesDataFolder(settings) ? [` in ${settings.data}`, ' with the same --data'] : ['', ''];
  throw new StartupError(
    `The log and the accounts${folder} do not belong together: ${reason}. Restore ${log} and ${accounts} from the ` +
      `same backup, or \`kibitz import\` an export into an empty store. To go on without what is lost, run \`kibitz pair\`${flag}.`,
  );
}
