import { DAY, isoTime, SECOND } from '#game/time';
import { quit } from '../support/collapse-play';
import { eventually } from '../support/eventually';
import { designing } from '../support/experiments';
import type { SpawnedServer } from '../support/process';
import { clusterOf, type Cluster } from './support/cluster';
import { startPostgres, type Postgres } from './support/postgres';

let postgres: Postgres;
let cluster: Cluster;
let replicas: SpawnedServer[];
const [one, two] = [0, 1].map((index) => designing(() => replicas[index]));

beforeAll(async () => {
  postgres = await startPostgres();
  const database = await postgres.newDatabase();
  cluster = clusterOf({ KIBITZ_STORE_URL: database, KIBITZ_DATABASE_URL: database });
  replicas = await cluster.start('all', 'all');
});
afterAll(async () => {
  await cluster.stop();
  await postgres.remove();
});

const catalogEvents = async (game: string) =>
  (await cluster.log()).flatMap(({ stream, events }) =>
    stream === `catalog-${game}` ? events.map(({ event }) => event.type) : [],
  );

it('starts one of two experiments, keeps a player in one arm on both replicas, and ships once', async () => {
  const arm = { changes: { twoStarSlack: 5 } };
  const answers = await Promise.all([one, two].map(({ start }) => start('collapse', 'clean-solve:w1_01', arm)));
  expect(answers.map(({ id, code }) => id ?? code).sort()).toEqual(['1', 'experiment-running']);
  const versions: number[] = [];
  for (let count = 0; count < 12; count++) {
    const { token } = await replicas[count % 2].player();
    const here = await quit(replicas[0].client(token), 'w1_01');
    expect((await quit(replicas[1].client(token), 'w1_01')).rulesVersion).toBe(here.rulesVersion);
    versions.push(here.rulesVersion);
  }
  const sizes = [2, 3].map((version) => versions.filter((each) => each === version).length);
  const results = await eventually(async () => {
    const found = await two.get('/experiments/collapse/1');
    expect(found.arms.map(({ players }) => players)).toEqual(sizes);
    return found;
  });

  // The same SQL as on SQLite, where its numbers are checked.
  const slices = [...results.arms[0].replays, { n: 0, slice: 'arm-returned:version=2&day=1&before=1&did=0' }];
  for (const { n, slice } of slices) {
    const { items } = await one.get(`/matches?game=collapse&population=human&slice=${encodeURIComponent(slice)}`);
    expect([slice, items.length]).toEqual([slice, n]);
  }
  for (const metric of ['retention-1', 'matches', 'levels-cleared', 'three-stars:w1_01', 'counter:green']) {
    expect((await one.get(`/experiments/collapse/plan?metric=${metric}`)).measured.key).toBe(metric);
  }
  expect((await one.get('/analytics/collapse/bonuses')).players).toBe(sizes[0]);

  await Promise.all([one, two].map(({ post }) => post('/experiments/collapse/1/stop', { ship: 'B' })));
  expect((await catalogEvents('collapse')).slice(-4)).toEqual([
    'ExperimentStarted',
    'ExperimentStopped',
    'RulesPublished',
    'ArmShipped',
  ]);
  await cluster.expectReadModelsToEqualRebuild();
});

it('starts and ends a schedule once, though both replicas try', async () => {
  const times = { startsAt: isoTime(Date.now() + 2 * SECOND), endsAt: isoTime(Date.now() + DAY) };
  const { schedule } = await one.publish('mineseeker', { blindHitPoints: 4 }, times);
  await eventually(async () => expect((await two.get('/rules/mineseeker')).rules.blindHitPoints).toBe(4), 30_000);
  await Promise.all([one, two].map(({ send }) => send('DELETE', `/schedules/mineseeker/${schedule.id}`)));
  expect(await one.get('/rules/mineseeker')).toMatchObject({ version: 3, rules: { blindHitPoints: 2 } });
  expect((await catalogEvents('mineseeker')).slice(1)).toEqual([
    'RulesScheduled',
    'RulesPublished',
    'ScheduleStarted',
    'RulesPublished',
    'ScheduleEnded',
  ]);
});
