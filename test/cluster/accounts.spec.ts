import * as api from '#protocol/routes';
import { findMismatch } from '../../apps/server/src/backup/mismatch';
import { kibitz } from '../support/process';
import { startTestServer } from '../support/server';
import { query, startPostgres, type Postgres } from './support/postgres';

const password = 'correct horse';
let postgres: Postgres;
beforeAll(async () => (postgres = await startPostgres()));
afterAll(() => postgres.remove());

const newUrls = async () => ({ storeUrl: await postgres.newDatabase(), databaseUrl: await postgres.newDatabase() });

it('gives a name out once across replicas, and finds it by its key after an upgrade', async () => {
  const urls = await newUrls();
  const replicas = await Promise.all([startTestServer(urls), startTestServer(urls)]);
  try {
    const signUps = ['Émile Weiß', 'ÉMILE WEISS'].map(async (name, n) =>
      (await replicas[n].player()).call(api.signUp, { body: { name, password } }),
    );
    const results = await Promise.allSettled(signUps);
    expect(results.map((result: any) => result.reason?.code ?? 'given').sort()).toEqual(['given', 'name-taken']);

    await query(urls.databaseUrl, 'update players set name_key = null');
    const upgraded = await startTestServer(urls);
    replicas.push(upgraded);
    const { items } = await upgraded.designer.call(api.findPlayers, { query: { search: 'émile' } });
    const { player, token } = await upgraded.visitor.call(api.signIn, {
      body: { name: 'émile weiss\u200B', password },
    });
    expect(items.map(({ id }) => id)).toEqual([player.id]);
    await upgraded.client(token).call(api.deleteAccount);
    expect(await query(urls.databaseUrl, 'select 1 from players where login is not null')).toEqual([]);
  } finally {
    await Promise.all(replicas.map((replica) => replica.stop()));
  }
});

it('notices a database that is empty or older than the other, until they are paired', async () => {
  const urls = await newUrls();
  const server = await startTestServer(urls);
  await server.player().finally(() => server.stop());
  const { settings } = server;
  expect(await findMismatch(settings)).toBeNull();
  const empty = await newUrls();
  await expect(startTestServer({ ...urls, databaseUrl: empty.databaseUrl })).rejects.toThrow('accounts are missing');
  await expect(startTestServer({ ...urls, storeUrl: empty.storeUrl })).rejects.toThrow('log is missing or empty');

  await query(urls.databaseUrl, 'update pairing set revision = revision - 1');
  expect(await findMismatch(settings)).toContain('older copy');
  const env = { KIBITZ_STORE_URL: urls.storeUrl, KIBITZ_DATABASE_URL: urls.databaseUrl };
  expect(await kibitz(['pair'], { env })).toMatchObject({ code: 0 });
  expect(await findMismatch(settings)).toBeNull();
});
