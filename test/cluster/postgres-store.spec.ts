import { Client } from 'pg';
import { StoreFull, StoreUnavailable } from '../../apps/server/src/store/event-store';
import { openStore } from '../../apps/server/src/store/open-store';
import { packBody } from '../../apps/server/src/store/packed';
import { logPages } from '../../apps/server/src/store/read';
import { awkwardAppends } from '../store/awkward-strings';
import { closeAfterEach, collect, describeContract, follow } from '../store/contract';
import { appendTo, newStream, unplaced } from '../support/appends';
import { eventually } from '../support/eventually';
import { query, startPostgres, type Postgres } from './support/postgres';

let postgres: Postgres;
beforeAll(async () => (postgres = await startPostgres()));
afterAll(() => postgres.remove());

describeContract('PostgreSQL', async () => {
  const storeUrl = await postgres.newDatabase();
  return () => openStore({ data: '', storeUrl });
});

describe('the PostgreSQL log', () => {
  const keep = closeAfterEach();

  async function openLog() {
    const url = await postgres.newDatabase();
    return { url, store: keep(await openStore({ data: '', storeUrl: url })) };
  }

  it('lets no later append overtake one whose transaction is held open', async () => {
    const { url, store } = await openLog();
    const { seen, reach } = follow(store);
    const [held, later] = [appendTo(newStream(), 0), appendTo(newStream(), 0)];
    const slow = new Client(url);
    await slow.connect();
    await slow.query('BEGIN');
    await slow.query('SELECT log_append($1, $2, $3, $4, $5)', [[held.stream], [0], [1], [held.at], [packBody(held)]]);

    const appended = store.append(later);
    await eventually(async () => expect(await query(url, 'SELECT 1 FROM pg_locks WHERE NOT granted')).toHaveLength(1));
    expect(await store.head()).toBeNull();
    await slow.query('COMMIT');
    await Promise.all([appended, slow.end(), reach(2)]);
    expect(unplaced(seen)).toEqual([held, later]);
  });

  it('refuses appends while the server is down, then carries on with nothing lost or doubled', async () => {
    const { store } = await openLog();
    const { seen, errors, reach } = follow(store);
    const writers = Array.from({ length: 10 }, async () => {
      const stream = newStream();
      for (let revision = 0; revision < 100; revision++) {
        const append = appendTo(stream, revision);
        await eventually(() => store.append(append));
      }
    });
    await reach(50);
    await postgres.crash();
    await eventually(() => expect(errors).toContainEqual(expect.any(StoreUnavailable)));
    await expect(store.append(appendTo(newStream(), 0))).rejects.toThrow();
    await postgres.start();
    await Promise.all([...writers, reach(1000)]);
    expect(seen).toEqual(await collect(logPages(store)));
    expect(seen).toHaveLength(1000);
  });

  it("reports the server's disk-full error as a full store", async () => {
    const { url, store } = await openLog();
    await query(
      url,
      `CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
       CREATE TRIGGER no_room BEFORE INSERT ON log_appends EXECUTE FUNCTION no_room()`,
    );
    const append = appendTo(newStream(), 0);
    await expect(store.append(append)).rejects.toThrow(StoreFull);
    await query(url, 'DROP TRIGGER no_room ON log_appends');
    await store.append(append);
  });

  it('shows a row per event in the log_events view', async () => {
    const { url, store } = await openLog();
    const append = { ...appendTo(newStream(), 0, 2), commandId: 'a\0b' };
    await store.append(append);
    expect(
      await query(url, 'SELECT id, type, command_id, match_id, seq, data FROM log_events WHERE revision = 1'),
    ).toEqual([
      {
        id: append.events[1].id,
        type: 'Counted',
        command_id: 'a\ufffdb',
        match_id: append.stream,
        seq: 0,
        data: { index: 1 },
      },
    ]);
  });

  it('shows any string in the view, with U+FFFD for what PostgreSQL cannot hold', async () => {
    const { url, store } = await openLog();
    const cases = awkwardAppends();
    await Promise.all(cases.map(({ append }) => store.append(append)));
    const shown = cases.map(({ text }) => text.replace(/[\0\p{Surrogate}]/gu, '\ufffd'));
    expect(await query(url, 'SELECT command_id, data FROM log_events ORDER BY position')).toEqual(
      shown.map((text) => ({ command_id: text, data: { index: 0, text, keyed: { [text]: 1 } } })),
    );
  });

  it("repairs an older version's view, keeps what is built on it, and adds no migration which that version sees", async () => {
    const { url, store } = await openLog();
    await store.append({ ...appendTo(newStream(), 0), commandId: 'C:\\ud8x' });
    const [{ view }] = await query(url, "SELECT pg_get_viewdef('log_events') AS view");
    await query(
      url,
      `CREATE OR REPLACE VIEW log_events AS ${view.replace(/\breplace\(.*?::text\)/, 'body')};
       CREATE VIEW commands AS SELECT command_id FROM log_events;
       DROP TABLE log_view_migrations, log_view_migrations_lock`,
    );
    await expect(query(url, 'TABLE commands')).rejects.toThrow('invalid input syntax for type json');

    keep(await openStore({ data: '', storeUrl: url }));
    expect(await query(url, 'TABLE commands')).toEqual([{ command_id: 'C:\\ud8x' }]);
    expect(await query(url, 'SELECT name FROM log_migrations UNION ALL SELECT name FROM log_note_migrations')).toEqual([
      { name: '001-appends' },
      { name: '001-accounts-revision' },
    ]);
  });

  it('says in one line why it cannot be opened', async () => {
    await expect(openStore({ data: '', storeUrl: `${postgres.url}_missing` })).rejects.toThrow(
      'The log at KIBITZ_STORE_URL cannot be opened: database "postgres_missing" does not exist.',
    );
  });
});
