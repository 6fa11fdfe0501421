import { join } from 'node:path';
import { KurrentDouble } from '../store/kurrent-double';
import { project } from '../support/config';
import type { SpawnedServer } from '../support/process';
import { addsEachOnce, agreesWithAModel, reportedApi, reportedGames } from '../support/reported';
import { clusterOf, type Cluster } from './support/cluster';
import { startKafka, type Broker } from './support/kafka';
import { startPostgres, type Postgres } from './support/postgres';

const { config } = project(reportedGames('model', 'racing', 'match3'));
const SAMPLE = join(__dirname, '../support/attempts.csv');

let postgres: Postgres;
beforeAll(async () => (postgres = await startPostgres()));
afterAll(() => postgres.remove());

describe.each(['PostgreSQL, with Kafka', 'a double of KurrentDB'])('reported play on two replicas, and %s', (log) => {
  let double: KurrentDouble | undefined, kafka: Broker | undefined, cluster: Cluster, servers: SpawnedServer[];

  beforeAll(async () => {
    if (log.includes('Kafka')) kafka = await startKafka();
    else double = await new KurrentDouble().start();
    const database = await postgres.newDatabase();
    const stores = { KIBITZ_STORE_URL: double?.url ?? database, KIBITZ_DATABASE_URL: database };
    cluster = clusterOf({ ...stores, KIBITZ_CONFIG: config, ...(kafka && { KIBITZ_KAFKA_BROKERS: kafka.address }) });
    servers = await cluster.start('all', 'api');
  });

  afterAll(async () => {
    await cluster?.stop();
    double?.stop();
    await kafka?.remove();
  });

  it('agrees with a plain model', () => agreesWithAModel(servers, 'model', 6));

  it('adds once what both are sent at once', () => addsEachOnce(servers, 'racing'));

  it('takes a file by the command, and lists, erases and verifies it', async () => {
    expect(await cluster.command('ingest', SAMPLE, '--game', 'match3')).toMatchObject({ code: 0 });
    const { attempts, difficulty } = reportedApi(servers[1]!, 'match3');
    const [{ slice, players }] = (await difficulty()).items;
    expect(await attempts({ slice, sample: 1 })).toHaveLength(players);
    const [first] = (await attempts({ level: '1' })).filter(({ view }) => view.seconds === 67.7);
    expect(first.players).toMatchObject([{ name: '007' }]);

    expect((await cluster.command('erase', '007')).stdout).toContain('Erased 1 id.');
    expect((await servers[0]!.designer.match(first.id)).players).toMatchObject([{ name: 'Anonymous' }]);
    await cluster.expectReadModelsToEqualRebuild();
  });
});
