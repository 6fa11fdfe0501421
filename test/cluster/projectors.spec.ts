import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'pg';
import { collapse } from '#engines/collapse/game';
import { listMatches } from '#protocol/routes';
import { Projections } from '../../apps/server/src/projections/projections';
import { EventStore } from '../../apps/server/src/store/event-store';
import { packBody } from '../../apps/server/src/store/packed';
import { DESIGNER_TOKEN } from '../support/api';
import { ManualClock } from '../support/clock';
import { eventually } from '../support/eventually';
import { PLAY_ENDS, playedLog, shippedTable, simulated, storeAll } from '../support/played-log';
import { kibitz } from '../support/process';
import { startTestServer, type TestServer } from '../support/server';
import { query, startPostgres, type Postgres } from './support/postgres';

describe('two projectors that each follow a PostgreSQL log, and an api replica', () => {
  const table = shippedTable(collapse, PLAY_ENDS);
  const servers: TestServer[] = [];
  let postgres: Postgres;
  let url: string;
  let api: TestServer;

  function attemptBy(name: string) {
    const { id } = table.start(simulated(name), { level: 'w1_01' }).value;
    return { id, append: table.log.at(-1) };
  }

  const run = (command: string) =>
    kibitz([command], {
      env: { KIBITZ_STORE_URL: url, KIBITZ_DATABASE_URL: url, KIBITZ_DESIGNER_TOKEN: DESIGNER_TOKEN },
    });

  async function expectProjected(...ids: string[]) {
    await api.app.get(Projections).caughtUp();
    const { items } = await api.designer.call(listMatches, { query: { from: new Date(PLAY_ENDS).toISOString() } });
    expect(items.map(({ id }) => id)).toEqual(expect.arrayContaining(ids));
    expect(await run('verify')).toMatchObject({ code: 0, stdout: expect.stringContaining('equal a fresh fold') });
  }

  beforeAll(async () => {
    postgres = await startPostgres();
    url = await postgres.newDatabase();
    for (const role of ['api', 'projector', 'projector']) {
      const clock = new ManualClock(PLAY_ENDS);
      servers.push(await startTestServer({ role, clock, storeUrl: url, databaseUrl: url, logLevel: 'silent' }));
    }
    api = servers[0]!;
    await storeAll(api.app.get(EventStore), await playedLog(1));
  });

  afterAll(async () => {
    await Promise.all(servers.map((server) => server.stop()));
    await postgres.remove();
  });

  it('miss nothing of an append that is held open while a later one is sent', async () => {
    const [held, later] = [attemptBy('held'), attemptBy('later')];
    const slow = new Client(url);
    await slow.connect();
    await slow.query('BEGIN');
    const { stream, events, at } = held.append;
    await slow.query('SELECT log_append($1, $2, $3, $4, $5)', [
      [stream],
      [0],
      [events.length],
      [at],
      [packBody(held.append)],
    ]);
    const appended = api.app.get(EventStore).append(later.append);
    await eventually(async () => expect(await query(url, 'SELECT 1 FROM pg_locks WHERE NOT granted')).not.toEqual([]));
    await api.app.get(Projections).caughtUp();
    await slow.query('COMMIT');
    await Promise.all([appended, slow.end()]);
    await expectProjected(held.id, later.id);
  });

  it('resume after the database has crashed under them', async () => {
    await postgres.crash();
    await postgres.start();
    const { id, append } = attemptBy('after-crash');
    await eventually(() => api.app.get(EventStore).append(append));
    await eventually(() => expectProjected(id));
  });

  it('carry on through a rebuild by another process', async () => {
    const rebuilt = run('rebuild');
    const ids = [];
    for (let done = false; !done;) {
      const { id, append } = attemptBy(`during-${ids.length}`);
      ids.push(id);
      await api.app.get(EventStore).append(append);
      await api.app.get(Projections).caughtUp();
      done = ids.length === 40 || (await Promise.race([rebuilt.then(() => true), sleep(200, false)]));
    }
    expect(await rebuilt).toMatchObject({ code: 0 });
    await expectProjected(...ids);
  });
});
