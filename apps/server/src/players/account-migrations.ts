import { sql, type Kysely, type Migration } from 'kysely';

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

const nameKeys: Migration = {
  async up({ schema }) {
    await schema.alterTable('players').addColumn('name_key', 'text').execute();
    await schema
      .createIndex('accounts_by_key')
      .on('players')
      .column('name_key')
      .where(sql.ref('login'), 'is not', null)
      .execute();
  },
};

const tokensAhead: Migration = {
  up: ({ schema }) => schema.alterTable('tokens').addColumn('ahead_since', 'bigint').execute(),
};

const erasures: Migration = {
  async up(db: Kysely<{ erasures: { player_id: string } }>) {
    await db.schema
      .createTable('erasures')
      .addColumn('player_id', 'text', (column) => column.notNull())
      .execute();
    // Accounts that were deleted before there was such a table are still in the file.
    await db.insertInto('erasures').values({ player_id: 'all earlier' }).execute();
  },
};

const pairing: Migration = {
  async up(db: Kysely<{ pairing: { revision: number } }>) {
    await db.schema
      .createTable('pairing')
      .addColumn('log_id', 'text')
      .addColumn('revision', 'bigint', (column) => column.notNull())
      .execute();
    await db.insertInto('pairing').values({ revision: 0 }).execute();
  },
};

export const ACCOUNT_MIGRATIONS = {
  '001-accounts': accounts,
  '002-tickets-seen': ticketsSeen,
  '003-name-keys': nameKeys,
  '004-tokens-ahead': tokensAhead,
  '005-erasures': erasures,
  '006-pairing': pairing,
};
