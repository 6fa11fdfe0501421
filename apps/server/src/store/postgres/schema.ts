import type { Pool } from 'pg';
import { migrate, onPostgres } from '../../database/database';

/** Only replicas of an older version listen to it. The rest have the channel of `prepareChannel`. */
const CHANNEL = 'kibitz_log';

/**
 * Gives, for each append, its new position, 0 for a resend, or null for a conflict.
 * The lock is held until the commit is visible, so positions commit in order and a reader skips nothing.
 * The call is a whole transaction, so a client that freezes cannot keep the lock.
 */
const APPEND_FUNCTION = `
  CREATE FUNCTION log_append(streams text[], revisions integer[], ends integer[], times bigint[], bodies text[])
  RETURNS SETOF bigint LANGUAGE plpgsql AS $$
  DECLARE
    head bigint;
    item record;
  BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN
      SET LOCAL synchronous_commit = on;
    END IF;
    PERFORM pg_advisory_xact_lock('log_appends'::regclass::oid::bigint);
    SELECT coalesce(max(a.position), 0) INTO head FROM log_appends a;
    FOR item IN
      SELECT * FROM unnest(streams, revisions, ends, times, bodies) AS i(stream, revision, next_revision, at, body)
    LOOP
      IF item.revision = (SELECT coalesce(max(a.next_revision), 0) FROM log_appends a WHERE a.stream = item.stream) THEN
        head := head + 1;
        INSERT INTO log_appends VALUES (head, item.stream, item.revision, item.next_revision, item.at, item.body);
        RETURN NEXT head;
      ELSE
        RETURN NEXT (
          SELECT 0 FROM log_appends a
          WHERE a.stream = item.stream AND a.next_revision = item.next_revision AND a.body = item.body
        );
      END IF;
    END LOOP;
    NOTIFY ${CHANNEL};
  END $$`;

const FIRST = [
  'CREATE TABLE log_identity AS SELECT gen_random_uuid()::text AS id',
  `CREATE TABLE log_appends (
     position bigint PRIMARY KEY,
     stream text COLLATE "C" NOT NULL,
     revision integer NOT NULL,
     next_revision integer NOT NULL,
     at bigint NOT NULL,
     body text NOT NULL,
     UNIQUE (stream, next_revision)
   )`,
  APPEND_FUNCTION,
];

/**
 * jsonb refuses the escapes of NUL and of half a surrogate pair, which any text may hold, so they become U+FFFD.
 * Escaped backslashes are respelled first, so that the text after one is not taken for an escape.
 */
const EVENTS_VIEW = String.raw`
  CREATE OR REPLACE VIEW log_events AS
  SELECT position, e.value ->> 0 AS id, stream, revision + e.number - 1 AS revision, e.value -> 3 ->> 'type' AS type,
    (e.value ->> 1)::integer AS schema_version, at, b ->> 0 AS actor, b ->> 1 AS command_id,
    step ->> 0 AS match_id, (step ->> 1)::integer AS seq, (e.value -> 3) - 'type' AS data
  FROM log_appends,
    CAST(regexp_replace(replace(body, '\\', '\u005c'), '\\u(0000|d[89a-f]..)', '\\ufffd', 'g') AS jsonb) AS b,
    jsonb_array_elements(b -> 4) WITH ORDINALITY AS e(value, number),
    LATERAL (SELECT b -> 3 -> (e.value ->> 2)::integer AS step) AS s`;

const MIGRATIONS = { '001-appends': FIRST };

/** Kept apart, so that replicas of an older version, which would refuse a migration, still open the log. */
const NOTE_MIGRATIONS = {
  '001-accounts-revision': ['CREATE TABLE log_accounts_revision AS SELECT 0::bigint AS revision'],
};

/** Apart for the same reason. It replaces the view that older versions made with the tables. */
const VIEW_MIGRATIONS = { '001-events': [EVENTS_VIEW] };

/** Brings the log's tables up to date and gives the log's id. */
export async function prepareLog(pool: Pool): Promise<string> {
  const { db } = onPostgres<{ log_identity: { id: string } }>(pool);
  await migrate(db, 'log', MIGRATIONS);
  await migrate(db, 'log_note', NOTE_MIGRATIONS);
  await migrate(db, 'log_view', VIEW_MIGRATIONS);
  return (await db.selectFrom('log_identity').select('id').executeTakeFirstOrThrow()).id;
}
