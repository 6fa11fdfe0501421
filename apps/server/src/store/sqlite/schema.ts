import { randomUUID } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { StartupError } from '../../errors';

/** `PRAGMA user_version` counts those applied. Add to the end; never edit one. */
const MIGRATIONS = [
  `CREATE TABLE log (id TEXT NOT NULL) STRICT;
   CREATE TABLE appends (
     position INTEGER PRIMARY KEY,
     stream TEXT NOT NULL,
     revision INTEGER NOT NULL,
     next_revision INTEGER NOT NULL,
     at INTEGER NOT NULL,
     body TEXT NOT NULL
   ) STRICT;
   CREATE UNIQUE INDEX appends_by_stream ON appends (stream, next_revision);
   CREATE VIEW events AS
     SELECT position, e.value ->> 0 AS id, stream, revision + e.key AS revision, e.value ->> '$[3].type' AS type,
       e.value ->> 1 AS schema_version, at, body ->> 0 AS actor, body ->> 1 AS command_id,
       body -> 3 -> (e.value ->> 2) ->> 0 AS match_id, body -> 3 -> (e.value ->> 2) ->> 1 AS seq,
       json_remove(e.value -> 3, '$.type') AS data
     FROM appends, json_each(body, '$[4]') AS e;`,
];

/** Brings the file up to date and gives the log's id. A file that is up to date is only read. */
export function prepareLog(sqlite: Database): string {
  const version = (): number => sqlite.pragma('user_version', { simple: true }) as number;
  if (version() > MIGRATIONS.length) {
    throw new StartupError(`${sqlite.name} was written by a newer version of Kibitz.`);
  }
  if (version() < MIGRATIONS.length) {
    const upgrade = sqlite.transaction(() => {
      for (const migration of MIGRATIONS.slice(version())) sqlite.exec(migration);
      sqlite.prepare('INSERT INTO log SELECT ? WHERE NOT EXISTS (SELECT 1 FROM log)').run(randomUUID());
      sqlite.pragma(`user_version = ${MIGRATIONS.length}`);
    });
    upgrade.immediate();
  }
  // Not a migration, so that `export` and `verify` leave the file fit for the older version that may be serving it.
  sqlite.exec(
    'CREATE TABLE IF NOT EXISTS accounts_revision (id INTEGER PRIMARY KEY, revision INTEGER NOT NULL) STRICT',
  );
  return sqlite.prepare('SELECT id FROM log').pluck().get() as string;
}
