import { GAMES } from '#engines/registry';
import { Projections } from '../../apps/server/src/projections/projections';
import { EventStore } from '../../apps/server/src/store/event-store';
import { analyticsContract } from '../projections/analytics-contract';
import { projectorContract } from '../projections/contract';
import { listContract } from '../projections/list-contract';
import { retentionContract } from '../projections/retention-contract';
import { DESIGNER_TOKEN, removeFolder, tempFolder } from '../support/api';
import { ManualClock } from '../support/clock';
import { PLAY_ENDS, playedLog, storeAll } from '../support/played-log';
import { kibitz } from '../support/process';
import { startTestServer, type TestServer } from '../support/server';
import { query, startPostgres, type Postgres } from './support/postgres';

let postgres: Postgres;

beforeAll(async () => {
  postgres = await startPostgres();
});

afterAll(() => postgres.remove());

describe('the projector on PostgreSQL', () => {
  const { open, newPlace, log, expected } = projectorContract(() => postgres.newDatabase());

  it('applies each append once when three projectors race over the same streams', async () => {
    const where = await newPlace();
    const racers = await Promise.all([170, 230, 410].map(async (batch) => ({ batch, ...(await open(where)) })));
    await Promise.all(
      racers.map(async ({ batch, projector }) => {
        for (let next = 0; next < log().length; next += batch) await projector.apply(log().slice(next, next + batch));
      }),
    );
    expect(await racers[0]!.rows()).toEqual(expected());
  });

  it('is emptied between two transactions of a running projector, and no table of another is touched', async () => {
    const where = await newPlace();
    await query(where.databaseUrl!, `create table players as select 'Ada' as name`);
    const { projector, rows } = await open(where);
    await Promise.all([projector.apply(log().slice(0, 1000)), open(where, { reason: 'a test' })]);
    await open(where, { reason: 'a test' });
    await projector.apply(log().slice(1000));
    await projector.apply(log());
    expect(await rows()).toEqual(expected());
    expect(await query(where.databaseUrl!, 'select name from players')).toEqual([{ name: 'Ada' }]);
  });
});

describe('the match list on PostgreSQL', () => {
  listContract(() => postgres.newDatabase());
});

describe('analytics and tuning on PostgreSQL', () => {
  analyticsContract(() => postgres.newDatabase());
});

describe('retention on PostgreSQL', () => {
  retentionContract(() => postgres.newDatabase());
});

describe('one log, with read models on SQLite and on PostgreSQL', () => {
  const CHANGES: Record<string, object> = {
    collapse: { twoStarSlack: 0, par: { w1_03: 30 }, unlockStars: { 2: 20 } },
    mineseeker: { endgameThreshold: 20, safeCellPoints: 0.3 },
    wordplay: { speedLevels: 4, starCoins: 7 },
  };
  const PATHS = [
    '/matches?limit=200',
    '/matches?sample=7',
    ...GAMES.flatMap(({ id }) => ['audience', 'bonuses', 'attention'].map((page) => `/analytics/${id}/${page}?`)),
    ...GAMES.flatMap(({ id }) => ['retention', 'activity'].map((page) => `/analytics/${id}/${page}?`)),
    ...['collapse', 'wordplay'].map((id) => `/analytics/${id}/leaving?`),
    ...['difficulty', 'pars', 'levels/w1_03', 'levels/w1_03/moves'].map((page) => `/analytics/collapse/${page}?`),
    ...['difficulty', 'levels/3'].map((page) => `/analytics/wordplay/${page}?`),
    ...['endgameThreshold', 'safeCellMinimum'].map((rule) => `/analytics/mineseeker/threshold?rule=${rule}&target=0.5`),
    ...['speedLevels', 'streakDays'].map((rule) => `/analytics/wordplay/threshold?rule=${rule}&target=0.5`),
  ];

  async function answersOf({ app, http }: TestServer) {
    await app.get(Projections).caughtUp();
    const answers: Record<string, unknown> = {};
    const ask = async (path: string, body?: object) => {
      const answer = await http(body ? 'POST' : 'GET', `${path}&population=simulated`, { token: DESIGNER_TOKEN, body });
      expect([path, answer.status]).toEqual([path, 200]);
      answers[path] = answer.body;
      return answer.text;
    };
    for (const path of PATHS) {
      const game = path.split('/')[2];
      const slices = [...(await ask(path)).matchAll(/"slice":"([^"]+)"/g)].map(([, slice]) => slice!);
      const oneOfEachKind = new Map(slices.reverse().map((slice) => [slice.replace(/=[^&]*/g, ''), slice]));
      for (const slice of oneOfEachKind.values()) await ask(`/matches?game=${game}&slice=${encodeURIComponent(slice)}`);
    }
    for (const [game, changes] of Object.entries(CHANGES)) await ask(`/rules/${game}/preview?`, { changes });
    return answers;
  }

  it('gives the same numbers and the same matches behind them, and verifies', async () => {
    const [data, databaseUrl] = [tempFolder(), await postgres.newDatabase()];
    const run = (command: string) => kibitz([command, '--data', data], { env: { KIBITZ_DATABASE_URL: databaseUrl } });
    const answers = [];
    for (const database of [undefined, databaseUrl]) {
      // The accounts move with the read models, and start empty there.
      if (database) expect(await run('pair')).toMatchObject({ code: 0 });
      const server = await startTestServer({ data, databaseUrl: database, clock: new ManualClock(PLAY_ENDS) });
      if (!database) await storeAll(server.app.get(EventStore), await playedLog(8));
      answers.push(await answersOf(server).finally(() => server.stop()));
    }
    expect(answers[1]).toEqual(answers[0]);

    await query(databaseUrl, 'update matches set lot = 0');
    expect(await run('verify')).toMatchObject({ code: 1, stderr: expect.stringContaining('another lot') });
    expect(await run('rebuild')).toMatchObject({ code: 0 });
    expect(await run('verify')).toMatchObject({ code: 0, stdout: expect.stringContaining('equal a fresh fold') });
    removeFolder(data);
  });
});
