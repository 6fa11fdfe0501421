import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import { openDatabase } from '../../apps/server/src/database/database';
import { openSqlite } from '../../apps/server/src/database/sqlite';
import { builtFile } from '../../apps/server/src/runtime/package';
import { OutcomeUnknown, StoreFull } from '../../apps/server/src/store/event-store';
import { UNREADABLE } from '../../apps/server/src/store/packed';
import { SqliteStore } from '../../apps/server/src/store/sqlite/sqlite-store';
import { appendTo, newStream, unplaced } from '../support/appends';
import { eventually } from '../support/eventually';
import { awkwardAppends } from './awkward-strings';
import { closeAfterEach, describeContract, follow } from './contract';

const folder = mkdtempSync(join(tmpdir(), 'kibitz-store-'));
const newFile = () => join(folder, `${newStream()}.db`);
afterAll(() => rmSync(folder, { recursive: true }));

describeContract('SQLite', () => {
  const file = newFile();
  return async () => SqliteStore.open(file);
});

describe('the SQLite log', () => {
  const keep = closeAfterEach();

  function openLog() {
    const sqlite = openSqlite(newFile(), { durable: true });
    return { sqlite, store: keep(new SqliteStore(sqlite)) };
  }

  it('waits for the disk on every commit', () => {
    const { sqlite } = keep(SqliteStore.open(newFile())) as any;
    expect(sqlite.pragma('journal_mode', { simple: true })).toBe('wal');
    expect(sqlite.pragma('synchronous', { simple: true })).toBe(2);
    expect(sqlite.pragma('fullfsync', { simple: true })).toBe(1);
    expect(sqlite.pragma('checkpoint_fullfsync', { simple: true })).toBe(1);
  });

  it('moves its write-ahead log into the file long before SQLite would', async () => {
    const file = newFile();
    const store = keep(SqliteStore.open(file));
    const appendOne = () => store.append(appendTo(newStream(), 0, 1, { text: 'x'.repeat(1000) }));
    await Promise.all(Array.from({ length: 300 }, appendOne));
    await eventually(async () => {
      await appendOne();
      expect(statSync(file).size).toBeGreaterThan(300 * 1000);
    });
  });

  it('says that the outcome is unknown when its writer dies, and writes again afterwards', async () => {
    const store = keep(SqliteStore.open(newFile()));
    const stream = newStream();
    await store.append(appendTo(stream, 0));
    const append = appendTo(stream, 1);
    const { thread } = (store as any).writer;
    jest.spyOn(thread, 'postMessage').mockImplementation(() => void thread.terminate());
    await expect(store.append(append)).rejects.toThrow(OutcomeUnknown);
    await store.append(append);
    expect(await store.readStream(stream, 1, 10)).toEqual([append]);
  });

  it('commits the appends in flight together, and hands the same objects to a follower', async () => {
    const { store } = openLog();
    await store.append(appendTo(newStream(), 0));
    const batches: any[] = [];
    store.subscribe(null, { onAppends: (appends) => void batches.push(appends), onError: () => {} });
    await eventually(() => expect(batches).toHaveLength(1));
    const appends = Array.from({ length: 50 }, () => appendTo(newStream(), 0));
    await Promise.all(appends.map((append) => store.append(append)));
    await eventually(() => expect(batches.map((batch) => batch.length)).toEqual([1, 50]));
    expect(batches[1][49].events).toBe(appends[49].events);
  });

  it('loses nothing for a follower that falls thousands of appends behind', async () => {
    const { store } = openLog();
    const positions: number[] = [];
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    store.subscribe(null, {
      onAppends: (appends) => held.then(() => void positions.push(...appends.map(({ position }) => Number(position)))),
      onError: () => {},
    });
    for (let round = 0; round < 8; round++) {
      await Promise.all(Array.from({ length: 1000 }, () => store.append(appendTo(newStream(), 0))));
    }
    release();
    await eventually(() => expect(positions.length).toBe(8000));
    expect(positions).toEqual(Array.from({ length: 8000 }, (_, n) => n + 1));
  });

  it('notices what another process commits', async () => {
    const { sqlite, store } = openLog();
    const { seen, reach } = follow(store);
    await store.append(appendTo(newStream(), 0));
    await reach(1);
    const append = appendTo(newStream(), 0);
    const script = `const store = require(process.argv[1]).SqliteStore.open(process.argv[2]);
      store.append(JSON.parse(process.argv[3])).then(() => store.close())`;
    execFileSync(process.execPath, [
      '-e',
      script,
      builtFile('store/sqlite/sqlite-store'),
      sqlite.name,
      JSON.stringify(append),
    ]);
    await reach(2);
    expect(unplaced(seen)[1]).toEqual(append);
  });

  it('refuses appends while it is full, and takes them once there is room', async () => {
    const { sqlite, store } = openLog();
    const stream = newStream();
    const [first, second] = [appendTo(stream, 0), appendTo(stream, 1, 1, { text: 'x'.repeat(50_000) })];
    await store.append(first);
    sqlite.pragma('max_page_count = 1');
    await expect(store.append(second)).rejects.toThrow(StoreFull);
    expect(await store.readStream(stream, 0, 10)).toEqual([first]);
    sqlite.pragma('max_page_count = 100000');
    await store.append(second);
    expect(await store.readStream(stream, 0, 10)).toEqual([first, second]);
  });

  it('lets a damaged row harm only its own stream', async () => {
    const { sqlite, store } = openLog();
    const [damaged, sound] = [appendTo(newStream(), 0, 2), appendTo(newStream(), 0)];
    await Promise.all([store.append(damaged), store.append(sound)]);
    sqlite.exec("UPDATE appends SET body = '[oops' WHERE position = 1");
    await expect(store.readStream(damaged.stream, 0, 10)).rejects.toThrow(`damaged at revision 0 of ${damaged.stream}`);
    const log = await store.readAll(null, 10);
    expect(log[0].events.map(({ event }) => event.type)).toEqual([UNREADABLE, UNREADABLE]);
    expect(unplaced(log)[1]).toEqual(sound);
  });

  it('shows a row per event in the events view', async () => {
    const { sqlite, store } = openLog();
    const append = appendTo(newStream(), 0, 2);
    await store.append(append);
    expect(sqlite.prepare('SELECT * FROM events WHERE revision = 1').all()).toEqual([
      {
        position: 1,
        id: append.events[1].id,
        stream: append.stream,
        revision: 1,
        type: 'Counted',
        schema_version: 1,
        at: append.at,
        actor: 'ada',
        command_id: append.commandId,
        match_id: append.stream,
        seq: 0,
        data: '{"index":1}',
      },
    ]);
  });

  it('shows any string in the events view', async () => {
    const { sqlite, store } = openLog();
    const cases = awkwardAppends();
    await Promise.all(cases.map(({ append }) => store.append(append)));
    const rows = sqlite.prepare('SELECT command_id, data FROM events ORDER BY position').all() as any[];
    expect(rows.map(({ data }) => JSON.parse(data).text)).toEqual(cases.map(({ text }) => text));
    // Half a surrogate pair is no UTF-8, and is read as replacement characters.
    const shown = (text: string) => text.replace(/[\p{Surrogate}\ufffd]+/gu, '\ufffd');
    expect(rows.map((row) => shown(row.command_id))).toEqual(cases.map(({ text }) => shown(text)));
  });

  it('says in one line why a file cannot be opened', () => {
    const { sqlite } = openLog();
    sqlite.pragma('user_version = 999');
    expect(() => SqliteStore.open(sqlite.name)).toThrow('was written by a newer version of Kibitz.');
    const file = newFile();
    writeFileSync(file, 'Not a database. '.repeat(100));
    expect(() => SqliteStore.open(file)).toThrow(`The log ${file} cannot be opened: file is not a database.`);
  });
});

it.each([
  ['accounts', { synchronous: 2, fullfsync: 1, checkpoint_fullfsync: 1 }],
  ['read-models', { synchronous: 1, fullfsync: 0, checkpoint_fullfsync: 1 }],
] as const)('syncs the %s as %j', async (part, pragmas) => {
  const { db } = await openDatabase({ data: folder }, part);
  const { rows } = await sql`SELECT * FROM pragma_synchronous, pragma_fullfsync, pragma_checkpoint_fullfsync`.execute(
    db,
  );
  await db.destroy();
  expect(rows).toEqual([pragmas]);
});
