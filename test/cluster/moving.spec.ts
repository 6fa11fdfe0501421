import { join } from 'node:path';
import * as routes from '#protocol/routes';
import { Projections } from '../../apps/server/src/projections/projections';
import { KurrentDouble } from '../store/kurrent-double';
import { removeFolder, tempFolder } from '../support/api';
import { ManualClock } from '../support/clock';
import { kibitz } from '../support/process';
import { startTestServer, type TestServer } from '../support/server';
import { startPostgres, type Postgres } from './support/postgres';

const LEVELS = { mineseeker: '1', collapse: 'w1_02', wordplay: '2' };
const SLICES_PER_ANSWER = 6;

/** The two databases add floating-point numbers in different orders. */
const comparable = (text: string) =>
  JSON.parse(text, (key, value) => (typeof value === 'number' ? Number(value.toPrecision(10)) : value));

/** Asks every chart, table and leaderboard for the simulated play, and follows their figures to the matches. */
async function askEverything(server: TestServer) {
  await server.app.get(Projections).caughtUp();
  const answers: Record<string, { status: number; body: any }> = {};
  const ask = async (path: string, body?: object) => {
    const url = `${path}${path.includes('?') ? '&' : '?'}population=simulated`;
    const { status, text } = await server.http(body ? 'POST' : 'GET', url, { token: server.designer.token, body });
    return (answers[path] = { status, body: comparable(text) }).body;
  };

  const charts = Object.values<any>(routes).filter(
    ({ method, path }) => method === 'GET' && /^\/(analytics|leaderboards)\/|history$/.test(path),
  );
  for (const [game, level] of Object.entries(LEVELS)) {
    for (const { path } of charts.filter(({ path }) => path.includes(':game') || path.includes(game))) {
      const query = path.endsWith('threshold') ? '?rule=safeCellMinimum&target=0.5' : `?level=${level}&target=0.5`;
      const body = await ask(path.replace(':game', game).replace(':id', level) + query);
      const slices = [...new Set(JSON.stringify(body).match(/(?<="slice":")[^"]+/g))];
      for (const slice of slices.filter((_, n) => n % Math.ceil(slices.length / SLICES_PER_ANSWER) === 0)) {
        await ask(`/matches?game=${game}&slice=${encodeURIComponent(slice)}&limit=3`);
      }
    }
    const { items, next } = await ask(`/matches?game=${game}&limit=5`);
    await ask(`/matches?game=${game}&limit=5&cursor=${next}`);
    await ask(`/matches?game=${game}&limit=5&sample=7`);
    await ask(`/players/${items[0].players[0].id}`);
    for (const { id } of items) await ask(`/matches/${id}/replay`);
  }
  await ask('/analytics/achievements');
  await ask('/rules/mineseeker/preview', { changes: { safeCellMinimum: 5 } });
  await ask('/rules/collapse/preview', { changes: { twoStarSlack: 1 } });
  return answers;
}

describe('data that is moved from SQLite', () => {
  const folder = tempFolder();
  const [data, file] = [join(folder, 'data'), join(folder, 'export.jsonl')];
  const account = { name: 'Zoë', password: 'a long enough password' };
  let clock: ManualClock, postgres: Postgres, double: KurrentDouble, token: string;
  let onSqlite: Awaited<ReturnType<typeof askEverything>>;

  beforeAll(async () => {
    const simulated = await kibitz(['simulate', '--data', data, '--players', '12', '--seed', '1']);
    expect(simulated).toMatchObject({ code: 0 });
    clock = new ManualClock(Date.now());
    const server = await startTestServer({ data, clock });
    try {
      const player = await server.player();
      await player.call(routes.signUp, { body: account });
      token = player.token!;
      onSqlite = await askEverything(server);
    } finally {
      await server.stop();
    }
    expect(await kibitz(['export', file, '--data', data])).toMatchObject({ code: 0 });
    postgres = await startPostgres();
    double = await new KurrentDouble().start();
  });

  afterAll(async () => {
    double?.stop();
    await postgres?.remove();
    removeFolder(folder);
  });

  it('has charts to compare', () => {
    const statuses = Object.values(onSqlite).map(({ status }) => status);
    expect(Math.max(...statuses)).toBeLessThan(500);
    expect(statuses.filter((status) => status === 200).length).toBeGreaterThan(60);
  });

  it.each(['PostgreSQL', 'a double of KurrentDB'])(
    'keeps every chart, replay and sign-in with the log in %s',
    async (log) => {
      const databaseUrl = await postgres.newDatabase();
      const storeUrl = log === 'PostgreSQL' ? databaseUrl : double.url;
      const env = { KIBITZ_STORE_URL: storeUrl, KIBITZ_DATABASE_URL: databaseUrl };
      expect(await kibitz(['import', file], { env })).toMatchObject({ code: 0 });

      const server = await startTestServer({ storeUrl, databaseUrl, clock });
      try {
        const answers = await askEverything(server);
        for (const [path, answer] of Object.entries(onSqlite))
          expect({ path, ...answers[path] }).toEqual({ path, ...answer });
        expect((await server.http('GET', '/me', { token })).body.player.name).toBe('Zoë');
        expect((await server.visitor.call(routes.signIn, { body: account })).player.name).toBe('Zoë');
      } finally {
        await server.stop();
      }
    },
  );
});
