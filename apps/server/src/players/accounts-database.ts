import type { Generated, Kysely, Migration } from 'kysely';
import { migrate, openDatabase, type Database, type Dialect } from '../database/database';
import type { Settings } from '../settings/settings';

/** The only place that holds personal data. Times are epoch milliseconds. */
export interface AccountTables {
  players: {
    id: string;
    name: string;
    /** The name folded for signing in, and unique; null until the player has a password. */
    login: string | null;
    password_hash: string | null;
    time_zone: string;
    salt: string;
    created_at: number;
  };
  tokens: { hash: string; player_id: string; used_at: number };
  /** The three below matter for minutes only, so a backup leaves them out. */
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

export abstract class AccountsDatabase implements Database<AccountTables> {
  abstract readonly db: Kysely<AccountTables>;
  abstract readonly dialect: Dialect;
}

const accounts: Migration = {
  async up({ schema }) {
    await schema
      .createTable('players')
      .addColumn('id', 'text', (column) => column.primaryKey())
      .addColumn('name', 'text', (column) => column.notNull())
      .addColumn('login', 'text', (column) => column.unique())
      .addColumn('password_hash', 'text')
      .addColumn('time_zone', 'text', (column) => column.notNull())
      .addColumn('salt', 'text', (column) => column.notNull())
      .addColumn('created_at', 'bigint', (column) => column.notNull())
      .execute();
    await schema
      .createTable('tokens')
      .addColumn('hash', 'text', (column) => column.primaryKey())
      .addColumn('player_id', 'text', (column) => column.notNull())
      .addColumn('used_at', 'bigint', (column) => column.notNull())
      .execute();
    await schema.createIndex('tokens_by_player').on('tokens').column('player_id').execute();
    await schema
      .createTable('sign_in_attempts')
      .addColumn('login_hash', 'text', (column) => column.primaryKey())
      .addColumn('attempts', 'integer', (column) => column.notNull())
      .addColumn('since', 'bigint', (column) => column.notNull())
      .execute();
    await schema
      .createTable('quick_tickets')
      .addColumn('game', 'text', (column) => column.notNull())
      .addColumn('player_id', 'text', (column) => column.notNull())
      .addColumn('match_id', 'text', (column) => column.notNull())
      .addColumn('request', 'text', (column) => column.notNull())
      .addColumn('waiting_since', 'bigint')
      .addPrimaryKeyConstraint('quick_tickets_key', ['player_id', 'game'])
      .execute();
    await schema.createIndex('quick_tickets_waiting').on('quick_tickets').columns(['game', 'waiting_since']).execute();
    await schema
      .createTable('presence')
      .addColumn('seat', 'text', (column) => column.notNull())
      .addColumn('replica', 'text', (column) => column.notNull())
      .addColumn('seen_at', 'bigint', (column) => column.notNull())
      .addPrimaryKeyConstraint('presence_key', ['seat', 'replica'])
      .execute();
  },
};

const ticketsSeen: Migration = {
  up: ({ schema }) =>
    schema
      .alterTable('quick_tickets')
      .addColumn('seen_at', 'bigint', (column) => column.notNull().defaultTo(0))
      .execute(),
};

export function migrateAccounts(db: Kysely<AccountTables>): Promise<void> {
  return migrate(db, 'accounts', { '001-accounts': accounts, '002-tickets-seen': ticketsSeen });
}

export async function openAccounts(settings: Pick<Settings, 'data' | 'databaseUrl'>): Promise<AccountsDatabase> {
  const database = await openDatabase<AccountTables>(settings, 'accounts');
  try {
    await migrateAccounts(database.db);
  } catch (error) {
    await database.db.destroy();
    throw error;
  }
  return database;
}
