import { openPostgres } from '../../apps/server/src/database/database';
import { openAccounts } from '../../apps/server/src/players/accounts-database';
import { openStore } from '../../apps/server/src/store/open-store';
import { newAuthority, type Authority } from './support/certificates';
import { clusterOf } from './support/cluster';
import { startPostgres, type Postgres } from './support/postgres';

let ours: Authority, another: Authority, postgres: Postgres;

beforeAll(async () => {
  [ours, another] = [newAuthority(), newAuthority()];
  postgres = await startPostgres(ours.issue('IP:127.0.0.1'));
});

afterAll(async () => {
  await postgres?.remove();
  for (const authority of [ours, another]) authority.remove();
});

const REMEDY = /psql.*sslrootcert=FILE/;

async function isEncrypted(options: string) {
  const pool = await openPostgres(`${postgres.url}?${options}`);
  const ssl = pool.query('SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()');
  return (await ssl.finally(() => pool.end())).rows[0].ssl;
}

describe.each(['prefer', 'require', 'verify-ca', 'verify-full'])('with sslmode=%s', (mode) => {
  it("connects over TLS, given the server's authority", async () => {
    expect(await isEncrypted(`sslmode=${mode}&sslrootcert=${ours.file}`)).toBe(true);
  });

  it.each([
    ['no authority', () => '', /unable to verify/],
    ['another authority', () => `&sslrootcert=${another.file}`, /unable to verify|signature failure/],
    ['another name', () => `&sslrootcert=${ours.file}&host=localhost`, /does not match/],
  ])('refuses the log and the accounts given %s, and says what to do', async (_, options, cause) => {
    const url = `${postgres.url}?sslmode=${mode}${options()}`;
    const where = { data: '', storeUrl: url, databaseUrl: url };
    for (const open of [openStore, openAccounts]) {
      const opening = open(where);
      await expect(opening).rejects.toThrow(cause);
      await expect(opening).rejects.toThrow(REMEDY);
    }
  });
});

it.each(['sslmode=no-verify', 'sslmode=require&uselibpqcompat=true'])('verifies nothing with %s', async (options) => {
  expect(await isEncrypted(options)).toBe(true);
});

it("starts a replica with sslmode=require and without pg's warning, or says in one line why not", async () => {
  const unverified = `${await postgres.newDatabase()}?sslmode=require`;
  const url = `${unverified}&sslrootcert=${ours.file}`;
  const cluster = clusterOf({ KIBITZ_STORE_URL: url, KIBITZ_DATABASE_URL: url });
  try {
    const [api] = await cluster.start('api');
    await (await api.player()).start('mineseeker');
    expect(api.everLogged()).not.toMatch(/SECURITY WARNING/);
  } finally {
    await cluster.stop();
  }

  const refused = clusterOf({ KIBITZ_STORE_URL: url, KIBITZ_DATABASE_URL: unverified });
  const { code, stderr } = await refused.command('serve', '--role', 'api', '--port', '0');
  expect({ code, lines: stderr.trim().split('\n') }).toEqual({ code: 1, lines: [expect.stringMatching(REMEDY)] });
});
