import { eventually } from '../support/eventually';
import type { SpawnedServer } from '../support/process';
import { startBalancer } from './support/balancer';
import { activeRelay, clusterOf, metric, type Cluster } from './support/cluster';
import { startKafka, type Broker } from './support/kafka';
import { expectNothingLostOrDoubled, startLoad } from './support/load';
import { query, startPostgres, type Postgres } from './support/postgres';
import { topicAt } from './support/topic';

// One story, told in order: the same players play on through every fault, and the last tests count the cost.
describe('a cluster on PostgreSQL and Kafka, under load', () => {
  let postgres: Postgres, kafka: Broker, cluster: Cluster, url: string;
  let apis: SpawnedServer[], projectors: SpawnedServer[], relays: SpawnedServer[];
  let balancer: Awaited<ReturnType<typeof startBalancer>>;
  let load: Awaited<ReturnType<typeof startLoad>>;
  let topic: ReturnType<typeof topicAt>;

  beforeAll(async () => {
    postgres = await startPostgres();
    kafka = await startKafka();
    topic = topicAt(kafka.address);
    url = await postgres.newDatabase();
    cluster = clusterOf({ KIBITZ_STORE_URL: url, KIBITZ_DATABASE_URL: url, KIBITZ_KAFKA_BROKERS: kafka.address });
    [apis, projectors, relays] = await Promise.all(
      ['api', 'projector', 'relay'].map((role) => cluster.start(role, role)),
    );
    balancer = await startBalancer(apis);
    load = await startLoad(balancer.url, 8);
  });

  afterAll(async () => {
    load?.stop();
    balancer?.stop();
    await cluster?.stop();
    await Promise.all([kafka?.remove(), postgres?.remove()]);
  });

  async function rises(server: SpawnedServer, name: string) {
    const before = await metric(server, name);
    await eventually(async () => expect(await metric(server, name)).toBeGreaterThan(before), 45_000);
  }

  // A projector that the feed leaves waiting for a minute turns to the log, so this must happen sooner.
  const feeds = (...servers: SpawnedServer[]) =>
    Promise.all(servers.map((each) => rises(each, 'projection_events_total')));

  it('spreads projection over the projectors, with one relay active', async () => {
    await activeRelay(relays);
    await eventually(async () => expect(await topic.members()).toBe(2));
    await feeds(...projectors);
  });

  it('plays on when an api replica is killed', async () => {
    await apis[0].kill();
    await load.goesOn();
    await apis[0].restart();
  });

  it('plays on while every api replica is replaced in turn', async () => {
    for (const api of apis.toReversed()) {
      expect(await api.kill('SIGTERM')).toBe(0);
      await api.restart();
      await load.goesOn();
    }
  });

  it("gives a killed projector's partitions to the other", async () => {
    await projectors[0].kill();
    await eventually(async () => expect(await topic.members()).toBe(1));
    await feeds(projectors[1]);
    await projectors[0].restart();
  });

  it('lets the standby take over from a killed relay', async () => {
    const killed = await activeRelay(relays);
    await killed.kill();
    await rises(
      relays.find((relay) => relay !== killed)!,
      'relay_events_total',
    );
    await killed.restart();
  });

  it('lets the standby take over from a frozen relay, which then stands down', async () => {
    const frozen = await activeRelay(relays);
    const standby = relays.find((relay) => relay !== frozen)!;
    process.kill(frozen.pid(), 'SIGSTOP');
    await rises(standby, 'relay_events_total').finally(() => process.kill(frozen.pid(), 'SIGCONT'));
    expect(await activeRelay(relays)).toBe(standby);
  });

  it('stays ready and plays on without Kafka, shows the lag, and catches up', async () => {
    await kafka.crash();
    await load.goesOn();
    for (const server of [...apis, ...projectors, ...relays])
      expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
    const relay = await activeRelay(relays);
    await eventually(async () => expect(await metric(relay, 'relay_lag_seconds')).toBeGreaterThan(2));
    await eventually(async () => expect(await metric(apis[0], 'projection_lag_seconds')).toBeGreaterThan(2));
    await kafka.start();
    await rises(relay, 'relay_events_total');
    await eventually(async () => expect(await metric(relay, 'relay_lag_seconds')).toBeLessThan(2));
  });

  it('is not ready without PostgreSQL, and resumes when it is back', async () => {
    await postgres.crash();
    for (const api of apis) expect((await fetch(`${api.url}/readyz`)).status).toBe(503);
    expect((await apis[0].http('GET', '/matches')).status).toBe(503);
    await postgres.start();
    await load.goesOn();
    await rises(await activeRelay(relays), 'relay_events_total');
    await feeds(...projectors);
  });

  it('has finished every match, and lost and doubled no acknowledged move', async () => {
    expectNothingLostOrDoubled(await load.finish(), await cluster.log());
  });

  it('has every event in the topic in stream order, and read models that equal a rebuild', async () => {
    await topic.expectToHold(await cluster.log());
    await topic.consumed();
    await cluster.expectReadModelsToEqualRebuild();
  });

  it('changes no chart when the whole log is relayed again', async () => {
    const chart = async () => {
      const { body } = await apis[0].http('GET', '/analytics/mineseeker/bonuses', { token: apis[0].designer.token });
      return { ...body, asOf: null };
    };
    const [before, size] = [await chart(), await topic.size()];
    expect(JSON.stringify(before)).toMatch(/"n":[1-9]/);
    for (const relay of relays) expect(await relay.kill('SIGTERM')).toBe(0);
    await query(url, 'DELETE FROM feed_checkpoints');
    await relays[0].restart();
    const events = (await cluster.log()).flatMap((append) => append.events).length;
    await eventually(async () => expect(await topic.size()).toBeGreaterThanOrEqual(size + events));
    await topic.consumed();
    expect(await chart()).toEqual(before);
    await cluster.expectReadModelsToEqualRebuild();
  });

  it('stops a projector cleanly, and no process has met a failure that nobody handled', async () => {
    for (const projector of projectors) expect(await projector.kill('SIGTERM')).toBe(0);
    for (const server of [...apis, ...projectors, ...relays]) expect(server.everLogged()).not.toMatch(/unhandled/);
  });
});
