import type { Append } from '#game/append';
import type { EventStore, LoggedAppend } from '../../apps/server/src/store/event-store';
import { openStore } from '../../apps/server/src/store/open-store';
import { packBody } from '../../apps/server/src/store/packed';
import { logPages } from '../../apps/server/src/store/read';
import { closeAfterEach, collect } from '../store/contract';
import { appendTo, newStream, unplaced } from '../support/appends';
import { eventually } from '../support/eventually';
import { query, startPostgres, type Postgres } from './support/postgres';

let postgres: Postgres;
let storeUrl: string;
const keep = closeAfterEach();
const open = async () => keep(await openStore({ data: '', storeUrl }));

beforeAll(async () => (postgres = await startPostgres()));
afterAll(() => postgres.remove());
beforeEach(async () => (storeUrl = await postgres.newDatabase()));

/** Follows one stream and one player, from when announcements are seen to arrive. */
async function follower(writer: EventStore, stream: string) {
  const store = await open();
  const seen: LoggedAppend[] = [];
  const asked: string[] = [];
  store.subscribe(null, {
    wants: (name, audience) => (asked.push(name), name === stream || audience.includes('ada')),
    onAppends: (appends) => void seen.push(...appends),
    onError: () => undefined,
  });
  const listening = () =>
    eventually(async () => {
      const probe = newStream();
      await writer.append(appendTo(probe, 0));
      await eventually(() => expect(asked).toContain(probe), 500);
    });
  await listening();
  seen.length = 0;
  const has = (...wanted: Append[]) => eventually(() => expect(unplaced(seen)).toEqual(expect.arrayContaining(wanted)));
  return { store, seen, has, listening };
}

it('hands over what is wanted without a query, and leaves out the rest', async () => {
  const [writer, stream] = [await open(), newStream()];
  const { store, seen, has } = await follower(writer, stream);
  // Its poll, which would bring everything, finds nothing.
  jest.spyOn(store, 'readAll').mockResolvedValue([]);
  const [watched, told] = [appendTo(stream, 0, 2, { text: 'a\nb\u0000\ud800 é' }), appendTo(newStream(), 0)];
  await writer.append(appendTo(newStream(), 0), ['grace']);
  await writer.append(appendTo(newStream(), 0, 1, { text: 'x'.repeat(20_000) }));
  await writer.append(watched);
  await writer.append(told, ['grace', 'ada']);
  await has(told);
  expect(unplaced(seen)).toEqual([watched, told]);
});

it('delivers appends around the size that a notification holds, and with an audience that does not fit', async () => {
  const [writer, stream] = [await open(), newStream()];
  const { has } = await follower(writer, stream);
  const appends = Array.from({ length: 40 }, (_, n) => appendTo(stream, n, 1, { text: 'é'.repeat(3650 + n * 10) }));
  for (const append of appends) await writer.append(append);
  const crowded = appendTo(stream, appends.length);
  await writer.append(crowded, Array(2000).fill('player'));
  await has(...appends, crowded);
});

it('reads what a writer of an older version stores, and what it missed while its connection was down', async () => {
  const [writer, stream] = [await open(), newStream()];
  const { has, listening } = await follower(writer, stream);
  const [old, missed] = [appendTo(stream, 0), appendTo(stream, 1)];
  await query(storeUrl, 'SELECT log_append($1, $2, $3, $4, $5)', [[stream], [0], [1], [old.at], [packBody(old)]]);
  await has(old);

  const others = 'FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()';
  await query(storeUrl, `SELECT pg_terminate_backend(pid, 5000) ${others}`);
  await eventually(() => writer.append(missed));
  await has(missed);
  await listening();
});

it('keeps the order of the log, once each, while the follower and others write at once', async () => {
  const [writer, stream] = [await open(), newStream()];
  const { store, seen } = await follower(writer, stream);
  const start = await writer.head();
  const write = async (log: EventStore) => {
    const name = newStream();
    for (let n = 0; n < 40; n++)
      await log.append(appendTo(name, n, 1, { text: 'x'.repeat(n % 9 ? 0 : 9000) }), ['ada']);
  };
  await Promise.all([store, writer, await open()].flatMap((log) => [write(log), write(log), write(log)]));
  const stored = await collect(logPages(writer, { after: start }));
  await eventually(() => expect(seen.map(({ position }) => position)).toEqual(stored.map(({ position }) => position)));
  expect(unplaced(seen)).toEqual(unplaced(stored));
});
