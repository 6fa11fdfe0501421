import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { exclusively, openDatabase, openPostgres } from '../../apps/server/src/database/database';
import { withLease } from '../../apps/server/src/feed/lease';
import { readSettings } from '../../apps/server/src/settings/read-settings';
import { transientError } from '../../apps/server/src/store/failures';
import { eventually } from '../support/eventually';
import type { SpawnedServer } from '../support/process';
import { startAddress, type Address } from './support/address';
import { startBalancer } from './support/balancer';
import { clusterOf, type Cluster } from './support/cluster';
import { expectNothingLostOrDoubled, startLoad } from './support/load';
import { startPostgres, startStandby, type Postgres } from './support/postgres';

let primary: Postgres;
let standby: Awaited<ReturnType<typeof startStandby>>;
const addresses: Address[] = [];

beforeAll(async () => {
  primary = await startPostgres();
  standby = await startStandby(primary);
});

afterAll(async () => {
  for (const address of addresses) address.stop();
  await Promise.all([primary?.remove(), standby?.remove()]);
});

async function addressOf(server: { port: number }) {
  addresses.push(await startAddress(server));
  return addresses.at(-1)!;
}

/** What a player would be told, or that the work was still waiting after half a minute. */
const outcomeOf = (work: Promise<unknown>) =>
  Promise.race([
    work.then(
      () => 'done',
      (error) => transientError(error)?.code ?? error,
    ),
    sleep(30_000, 'waiting', { ref: false }),
  ]);

// They mostly wait, so they do it together.
describe('a pool of connections', () => {
  const open = async (databaseUrl: string) => openDatabase({ data: '', databaseUrl }, 'accounts');

  it.concurrent('lets a long statement run, and another wait for its lock', async () => {
    const database = await open(primary.url);
    const work = () => exclusively(database, 'slow', (db) => sql`SELECT pg_sleep(6)`.execute(db));
    expect(await Promise.all([outcomeOf(work()), outcomeOf(work())])).toEqual(['done', 'done']);
    await database.db.destroy();
  });

  it.concurrent('has the server look for a replica that has vanished', async () => {
    const pool = await openPostgres(primary.url);
    const settings = pool.query("SELECT setting FROM pg_settings WHERE name LIKE 'tcp_keepalives%' ORDER BY name");
    const [count, idle, interval] = (await settings.finally(() => pool.end())).rows.map(({ setting }) => +setting);
    expect(idle + count * interval).toBe(25);
  });

  it.concurrent('gives up a transaction when its address leads nowhere', async () => {
    const address = await addressOf(primary);
    const database = await open(address.of(primary.url));
    const work = exclusively(database, 'cut off', (db) => (address.fallSilent(), sql`SELECT 1`.execute(db)));
    expect(await outcomeOf(work)).toBe('store-unavailable');
    await database.db.destroy();
  });

  it.concurrent('drops every dead connection once one is found, and uses none again', async () => {
    const address = await addressOf(primary);
    const pool = await openPostgres(address.of(primary.url));
    const listener = await pool.connect();
    const ended = new Promise((resolve) => listener.on('end', resolve));
    await Promise.all([1, 2, 3].map(() => pool.query('SELECT 1')));
    address.fallSilent();
    address.leadTo(primary);
    expect(await outcomeOf(pool.query('SELECT 1'))).toBe('store-unavailable');
    expect(await outcomeOf(ended)).toBe('done');
    listener.release();
    expect(await Promise.all([1, 2, 3].map(() => outcomeOf(pool.query('SELECT 1'))))).toEqual(['done', 'done', 'done']);
    await pool.end();
  });

  it.concurrent("ends a relay's lease when its connection falls silent, so that it can take another", async () => {
    const address = await addressOf(primary);
    const settings = readSettings({ databaseUrl: address.of(await primary.newDatabase()) }, {});
    const relay = (work) => outcomeOf(withLease(settings, 'log', new AbortController().signal, work));
    const cutOff = (lease) => (address.fallSilent(), address.leadTo(primary), lease.renew());
    expect(await relay(cutOff)).toBe('store-unavailable');
    expect(await relay((lease) => lease.save('1'))).toBe('done');
  });

  it.concurrent('leaves a server that takes no writes', async () => {
    const address = await addressOf(standby);
    const { db } = await open(address.of(primary.url));
    const write = () => outcomeOf(sql`CREATE TABLE written ()`.execute(db));
    expect(await write()).toBe('store-unavailable');
    address.leadTo(primary);
    expect(await write()).toBe('done');
    await db.destroy();
  });
});

// One story, told in order.
describe('a cluster under load, whose PostgreSQL falls silent', () => {
  let cluster: Cluster, log: Address, database: Address, apis: SpawnedServer[], projector: SpawnedServer;
  let refusals: Promise<number[]>;
  let balancer: Awaited<ReturnType<typeof startBalancer>>;
  let load: Awaited<ReturnType<typeof startLoad>>;

  beforeAll(async () => {
    const url = await primary.newDatabase();
    [log, database] = [await addressOf(primary), await addressOf(primary)];
    cluster = clusterOf({ KIBITZ_STORE_URL: log.of(url), KIBITZ_DATABASE_URL: database.of(url) });
    [projector, ...apis] = await cluster.start('projector', 'api', 'api');
    balancer = await startBalancer(apis);
    load = await startLoad(balancer.url, 4);
    await load.goesOn();
  });

  afterAll(async () => {
    load?.stop();
    balancer?.stop();
    await cluster?.stop();
  });

  const readiness = () => Promise.all(apis.map(async ({ url }) => (await fetch(`${url}/readyz`)).status));

  it('is not ready without the accounts, though the log answers', async () => {
    await eventually(async () => expect(await readiness()).toEqual([200, 200]));
    // Enough to open every connection of the pool, and then to leave each waiting.
    const signUps = () =>
      Promise.all(
        Array.from({ length: 20 }, async () => (await apis[0].http('POST', '/players', { body: {} })).status),
      );
    expect(new Set(await signUps())).toEqual(new Set([201]));
    database.fallSilent();
    refusals = signUps();
    expect(await readiness()).toEqual([503, 503]);
  });

  it('is ready again once the address leads to the promoted standby, and play goes on', async () => {
    log.fallSilent();
    await primary.crash();
    expect(await readiness()).toEqual([503, 503]);
    for (const address of [log, database]) address.leadTo(standby);
    await eventually(async () => {
      expect(await (await fetch(`${apis[0].url}/readyz`)).text()).toContain('The database cannot be written.');
    }, 30_000);
    await standby.promote();
    await eventually(async () => expect(await readiness()).toEqual([200, 200]), 30_000);
    await load.goesOn();
    for (const api of apis) await api.player();
    expect(await refusals).toContain(503);
    expect(await refusals).not.toContain(500);
  });

  it('has lost and doubled no acknowledged move, and its charts hold them all', async () => {
    const matches = await load.finish();
    expectNothingLostOrDoubled(matches, await cluster.log());
    for (const api of apis) {
      await eventually(async () => {
        const chart = await api.http('GET', '/analytics/mineseeker/bonuses', { token: api.designer.token });
        expect(chart).toMatchObject({ status: 200, body: { behind: false } });
      });
    }
    await cluster.expectReadModelsToEqualRebuild();
    for (const server of [...apis, projector]) expect(server.everLogged()).not.toMatch(/unhandled/);
  });
});
