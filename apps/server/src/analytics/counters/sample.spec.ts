import Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect } from 'kysely';
import { pagesOf } from './sample';

test.each([1, 2, 3, 7, 8])('pages of %i hold each match once, even matches that start together', async (size) => {
  const times = [1, 2, 2, 2, 5, 6, 6];
  const database = new Sqlite(':memory:');
  database.exec('create table match_counters (game text, population text, started_at integer)');
  for (const time of times) database.prepare("insert into match_counters values ('g', 'human', ?)").run(time);
  const db = new Kysely({ dialect: new SqliteDialect({ database }) });

  const seen = [];
  for await (const { from = -Infinity, to = Infinity } of pagesOf(
    { db, game: { id: 'g' }, filter: { population: 'human' } } as any,
    size,
  )) {
    seen.push(times.filter((time) => time >= from && time <= to));
  }
  expect(seen.flat()).toEqual(times);
  expect(seen.length > 1).toBe(size <= times.length);
  await db.destroy();
});
