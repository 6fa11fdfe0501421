import { sql, type Generated, type Kysely } from 'kysely';
import type { Role } from '#protocol/roles';
import type { AuditRecord } from '#protocol/staff';
import { inParts, migrate, openDatabase, type Database, type Dialect } from '../database/database';
import type { Settings } from '../settings/settings';
import { ACCOUNT_MIGRATIONS, INDEX_MIGRATIONS, OUTSIDE_ID_MIGRATIONS, STAFF_MIGRATIONS } from './account-migrations';
import { nameKey } from './name-key';

/** The only place that holds personal data. Times are epoch milliseconds. */
export interface AccountTables {
  players: {
    id: string;
    name: string;
    /** What names are compared by. Null in a row that an older version has written, until the next start. */
    name_key: string | null;
    /** Unique, and null until the player has a password. */
    login: string | null;
    password_hash: string | null;
    time_zone: string;
    salt: string;
    created_at: number;
  };
  tokens: {
    hash: string;
    player_id: string;
    used_at: number;
    /** Stands in for a `used_at` that lies in the future. */
    ahead_since: number | null;
  };
  /** The player under whom an outside id's attempts are reported. */
  outside_ids: { outside_id: string; player_id: string };
  erased_outside_ids: { hash: string; erased_at: number };
  /** The account to which it signs in: that same player, unless a guest was adopted after attempts were reported. */
  outside_accounts: { outside_id: string; player_id: string };
  bans: {
    player_id: string;
    reason: string | null;
    until: number | null;
    /** Null once no opponent is left waiting. */
    unsettled_since: number | null;
  };
  /** By the hash of an outside id whose account was erased during a ban. */
  erased_bans: { hash: string; until: number | null };
  hidden_players: { player_id: string };
  /** With the player from whose page it was voided. */
  voided_matches: { match_id: string; game: string; ended_at: number; player_id: string };
  staff: {
    id: string;
    name: string;
    role: Role;
    token_hash: string;
    salt: string;
    created_at: number;
    revoked_at: number | null;
  };
  audit: Pick<AuditRecord, 'id' | 'action' | 'target' | 'outcome' | 'code'> & {
    at: number;
    actor_id: string;
    role: Role;
    player_id: string | null;
    changes: number;
    /** JSON. The only part that may be personal. */
    details: string | null;
  };
  /** One row: the log that these accounts belong to, and a count of their changes. */
  pairing: { log_id: string | null; revision: number };
  /** Deletions whose bytes may still be in a SQLite file. */
  erasures: { player_id: string };
  /** Those below matter for a day at most, so a backup leaves them out. */
  password_resets: { player_id: string; hash: string; expires_at: number };
  sign_in_attempts: { login_hash: string; attempts: number; since: number };
  quick_tickets: {
    game: string;
    player_id: string;
    match_id: string;
    request: string;
    waiting_since: number | null;
    /** When its owner last watched or polled. */
    seen_at: Generated<number>;
  };
  presence: { replica: string; seat: string; seen_at: number };
}

export type AccountsDb = Kysely<AccountTables>;

export abstract class AccountsDatabase implements Database<AccountTables> {
  abstract readonly db: AccountsDb;
  abstract readonly dialect: Dialect;
}

export async function migrateAccounts(db: AccountsDb): Promise<void> {
  await migrate(db, 'accounts', ACCOUNT_MIGRATIONS);
  await migrate(db, 'account_indexes', INDEX_MIGRATIONS);
  await migrate(db, 'outside_id', OUTSIDE_ID_MIGRATIONS);
  await migrate(db, 'staff', STAFF_MIGRATIONS);
}

/** Not a migration, since replicas of the older version go on writing during an upgrade. */
async function addNameKeys(db: AccountsDb): Promise<void> {
  const keyless = await db.selectFrom('players').select(['id', 'name']).where('name_key', 'is', null).execute();
  for (const part of inParts(keyless)) {
    const rows = part.map(({ id, name }) => sql`(${id}, ${nameKey(name)})`);
    await sql`update players set name_key = given.column2 from (values ${sql.join(rows)}) as given
      where id = given.column1 and name_key is null`.execute(db);
  }
}

export function openAccounts(settings: Pick<Settings, 'data' | 'databaseUrl'>): Promise<AccountsDatabase> {
  return openDatabase<AccountTables>(settings, 'accounts', (db) => migrateAccounts(db).then(() => addNameKeys(db)));
}
