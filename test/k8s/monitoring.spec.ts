import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { clusterOf, metric, type Cluster } from '../cluster/support/cluster';
import { startKafka, type Broker } from '../cluster/support/kafka';
import { startPostgres, type Postgres } from '../cluster/support/postgres';
import { startDuel } from '../support/duel';
import { eventually } from '../support/eventually';
import { spawnServer, type SpawnedServer } from '../support/process';
import { openSocket } from '../support/socket';
import { MONITORING, RULES, startPrometheus, type Prometheus } from './support/prometheus';
import { ROOT } from './support/tools';

// One real Prometheus scrapes two deployments: a single server, and a cluster on real PostgreSQL and Kafka.
const dashboard = JSON.parse(readFileSync(join(MONITORING, 'dashboard.json'), 'utf8'));
const targets = dashboard.panels.flatMap(({ title, targets = [] }) =>
  targets.map(({ expr, legendFormat = '' }) => ({ title, expr, legend: legendFormat })),
);
const sockets: { close(): void }[] = [];
let postgres: Postgres, kafka: Broker, cluster: Cluster, prometheus: Prometheus;
let single: SpawnedServer, replicas: SpawnedServer[];
let duels: Awaited<ReturnType<typeof startDuel>>[];

/** As Grafana fills the variables in. */
const ask = (expr: string, job: string) =>
  prometheus.query(expr.replaceAll('$job', job).replaceAll('$namespace', '.*').replaceAll('$__rate_interval', '5m'));

async function shown(title: string, job: string) {
  const [only] = await ask(targets.find((target) => target.title === title).expr, job);
  return only?.value;
}

const alertsOf = async (job: string) =>
  new Set((await prometheus.query(`ALERTS{job="${job}"}`)).map(({ labels }) => labels.alertname));

beforeAll(async () => {
  postgres = await startPostgres();
  [kafka, single] = await Promise.all([startKafka(), spawnServer()]);
  const url = await postgres.newDatabase();
  cluster = clusterOf({ KIBITZ_STORE_URL: url, KIBITZ_DATABASE_URL: url, KIBITZ_KAFKA_BROKERS: kafka.address });
  replicas = await cluster.start('api', 'all', 'projector');
  prometheus = await startPrometheus({ single: [single], kibitz: replicas });
  duels = await Promise.all([single, replicas[0], replicas[1]].map((server) => startDuel(server)));
  for (const [n, { url }] of [single, replicas[0], replicas[1]].entries()) {
    sockets.push(await openSocket(url, duels[n].red.token), await openSocket(url, duels[n].blue.token));
  }
});

afterAll(async () => {
  for (const socket of sockets) socket.close();
  await Promise.all([prometheus?.remove(), cluster?.stop(), single?.stop()]);
  await Promise.all([kafka?.remove(), postgres?.remove()]);
});

it('draws every series of the dashboard under play, but for those of a part that the deployment lacks', async () => {
  async function empty(job: string) {
    const names: string[] = [];
    for (const { title, expr, legend } of targets) {
      const series = (await ask(expr, job)).filter(({ value }) => Number.isFinite(value));
      const legends = series.map(({ labels }) => legend.replace(/{{(\w+)}}/g, (_, name) => labels[name] ?? '?'));
      expect(legends).toEqual([...new Set(legends)].filter((each) => !each.includes('?')));
      if (series.length === 0) names.push(`${title}: ${legend}`);
    }
    return names;
  }
  await eventually(() => expect(prometheus.query('up == 1')).resolves.toHaveLength(4));
  for (const duel of duels) {
    await duel.move(2);
    await expect(duel.waiter().send(duel, duel.nextMove())).rejects.toMatchObject({ code: 'not-your-turn' });
  }
  await eventually(async () => {
    expect(await empty('kibitz')).toEqual(["Event log's disk: {{instance}}"]);
    expect(await empty('single')).toEqual([
      'Lag: Kafka',
      'Events a second: Sent to Kafka',
      'Errors a minute: Relay failures',
    ]);
  });
});

it('adds up players over replicas, and counts each match once though two processes report it', async () => {
  const stats = (job: string) =>
    Promise.all(['Players online', 'Matches in play', 'Replicas ready'].map((title) => shown(title, job)));
  await eventually(async () => {
    expect(await prometheus.query('kibitz_matches_in_play{job="kibitz"} == 2')).toHaveLength(2);
    expect([await stats('single'), await stats('kibitz')]).toEqual([
      [2, 1, 1],
      [4, 2, 2],
    ]);
  });
});

it('has every metric that the rules, the dashboard and the manual name, and the manual names all of ours', async () => {
  const namesIn = (text: string) => [...new Set(text.match(/\b(kibitz|process|nodejs)_\w+/g))];
  const scraped: string[] = await prometheus.get('label/__name__/values');
  const asked = namesIn(JSON.stringify([RULES.map(({ expr }) => expr), dashboard]));
  expect(asked.filter((name) => !scraped.includes(name))).toEqual([]);

  const ours = (names: string[]) => names.filter((name) => name.startsWith('kibitz_')).sort();
  const manual = readFileSync(join(ROOT, 'docs/operate/monitoring.md'), 'utf8');
  expect(ours(namesIn(manual))).toEqual(ours(Object.keys(await prometheus.get('metadata'))));
});

it('evaluates every rule, and raises no alert', async () => {
  await eventually(async () => {
    const { groups } = await prometheus.get('rules');
    expect(groups[0].rules.map(({ health }) => health)).toEqual(RULES.map(() => 'ok'));
    // Pending ones count, since most wait for minutes. These three may be pending for a good reason: a slow machine,
    // a full one, and one failure while Kafka starts.
    const excused = 'alertname!~"Kibitz(CommandsSlow|LogDiskFilling|ProjectorFailing)"';
    expect(await prometheus.query(`ALERTS{${excused}} or ALERTS{alertstate="firing"}`)).toEqual([]);
  });
});

it('still counts a match after a restart', async () => {
  await single.restart();
  await eventually(async () =>
    expect(await metric(single, 'matches_in_play{game="mineseeker",population="human"}')).toBe(1),
  );
});

it('is still scraped while the database is down, and then says that nobody can play', async () => {
  await postgres.crash();
  await eventually(async () => {
    expect(await prometheus.query('up{job="kibitz"} == 1')).toHaveLength(3);
    expect([await shown('Replicas ready', 'kibitz'), await shown('Matches in play', 'kibitz')]).toEqual([0, undefined]);
    expect(await alertsOf('kibitz')).toContain('KibitzUnavailable');
    expect(await alertsOf('single')).not.toContain('KibitzUnavailable');
  });
});
