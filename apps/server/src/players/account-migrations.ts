import type { Migrations } from '../database/database';

export const ACCOUNT_MIGRATIONS: Migrations = {
  '001-accounts': [
    `CREATE TABLE players (
       id text PRIMARY KEY,
       name text NOT NULL,
       login text UNIQUE,
       password_hash text,
       time_zone text NOT NULL,
       salt text NOT NULL,
       created_at bigint NOT NULL
     )`,
    'CREATE TABLE tokens (hash text PRIMARY KEY, player_id text NOT NULL, used_at bigint NOT NULL)',
    'CREATE INDEX tokens_by_player ON tokens (player_id)',
    'CREATE TABLE sign_in_attempts (login_hash text PRIMARY KEY, attempts integer NOT NULL, since bigint NOT NULL)',
    `CREATE TABLE quick_tickets (
       game text NOT NULL,
       player_id text NOT NULL,
       match_id text NOT NULL,
       request text NOT NULL,
       waiting_since bigint,
       CONSTRAINT quick_tickets_key PRIMARY KEY (player_id, game)
     )`,
    'CREATE INDEX quick_tickets_waiting ON quick_tickets (game, waiting_since)',
    `CREATE TABLE presence (
       seat text NOT NULL,
       replica text NOT NULL,
       seen_at bigint NOT NULL,
       CONSTRAINT presence_key PRIMARY KEY (seat, replica)
     )`,
  ],
  '002-tickets-seen': ['ALTER TABLE quick_tickets ADD COLUMN seen_at bigint DEFAULT 0 NOT NULL'],
  '003-name-keys': [
    'ALTER TABLE players ADD COLUMN name_key text',
    'CREATE INDEX accounts_by_key ON players (name_key) WHERE login IS NOT NULL',
  ],
  '004-tokens-ahead': ['ALTER TABLE tokens ADD COLUMN ahead_since bigint'],
  '005-erasures': [
    'CREATE TABLE erasures (player_id text NOT NULL)',
    // Accounts that were deleted before there was such a table are still in the file.
    "INSERT INTO erasures (player_id) VALUES ('all earlier')",
  ],
  '006-pairing': [
    'CREATE TABLE pairing (log_id text, revision bigint NOT NULL)',
    'INSERT INTO pairing (revision) VALUES (0)',
  ],
};

/** Kept apart, so that replicas of an older version, which would refuse a migration, still open the accounts. */
export const INDEX_MIGRATIONS: Migrations = {
  '001-newest-players': ['CREATE INDEX newest_players ON players (created_at DESC, id)'],
};

/** Kept apart for the same reason. */
export const OUTSIDE_ID_MIGRATIONS: Migrations = {
  '001-outside-ids': [
    'CREATE TABLE outside_ids (outside_id text PRIMARY KEY, player_id text NOT NULL UNIQUE)',
    'CREATE TABLE erased_outside_ids (hash text PRIMARY KEY, erased_at bigint NOT NULL)',
  ],
};

/** Kept apart for the same reason. */
export const STAFF_MIGRATIONS: Migrations = {
  '001-staff-and-support': [
    `CREATE TABLE staff (
       id text PRIMARY KEY,
       name text NOT NULL,
       role text NOT NULL,
       token_hash text NOT NULL UNIQUE,
       salt text NOT NULL,
       created_at bigint NOT NULL,
       revoked_at bigint
     )`,
    `CREATE TABLE audit (
       id text PRIMARY KEY,
       at bigint NOT NULL,
       actor_id text NOT NULL,
       role text NOT NULL,
       action text NOT NULL,
       target text NOT NULL,
       player_id text,
       changes integer NOT NULL,
       outcome text NOT NULL,
       code text,
       details text
     )`,
    ...['actor_id', 'action', 'target', 'outcome'].map(
      (column) => `CREATE INDEX audit_by_${column} ON audit (${column}, id)`,
    ),
    'CREATE TABLE outside_accounts (outside_id text PRIMARY KEY, player_id text NOT NULL UNIQUE)',
    'CREATE TABLE bans (player_id text PRIMARY KEY, reason text, until bigint, unsettled_since bigint)',
    'CREATE INDEX unsettled_bans ON bans (unsettled_since) WHERE unsettled_since IS NOT NULL',
    'CREATE TABLE erased_bans (hash text PRIMARY KEY, until bigint)',
    'CREATE TABLE hidden_players (player_id text PRIMARY KEY)',
    'CREATE TABLE voided_matches (match_id text PRIMARY KEY, game text NOT NULL, ended_at bigint NOT NULL, player_id text NOT NULL)',
    'CREATE TABLE password_resets (player_id text PRIMARY KEY, hash text NOT NULL UNIQUE, expires_at bigint NOT NULL)',
  ],
};
