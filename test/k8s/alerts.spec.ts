import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, parseAllDocuments } from 'yaml';
import { run } from '../cluster/support/programs';
import { removeFolder, tempFolder } from '../support/api';
import { MONITORING, prometheusProgram, RULES, RULES_FILE } from './support/prometheus';
import { render, ROOT, tool } from './support/tools';

const folder = tempFolder();
afterAll(() => removeFolder(folder));

/** Each series with its values, a minute apart, in promtool's notation. */
type Series = Record<string, string>;

const steady = (value: number) => `${value}x30`;
const rising = (perMinute: number) => `0+${perMinute}x30`;
const changesAt = (minute: number, from: number, to: number) => `${from}x${minute - 1} ${to}x${30 - minute}`;

/** A healthy process, but for `changes`. */
function server(instance: string, changes: Series = {}, { role = 'all', feed = 'log', namespace = 'live' } = {}) {
  const series = {
    'up{}': steady(1),
    [`kibitz_info{role="${role}",feed="${feed}"}`]: steady(1),
    'kibitz_ready{}': steady(1),
    'kibitz_projection_lag_seconds{}': steady(0),
    'kibitz_projection_failures_total{}': steady(0),
    'kibitz_projection_faults_total{}': steady(0),
    ...changes,
  };
  const labels = `{job="kibitz",namespace="${namespace}",instance="${instance}",`;
  return Object.fromEntries(Object.entries(series).map(([name, values]) => [name.replace('{', labels), values]));
}

/** A process that ends after five minutes. Its target stays, unless it was a pod. */
function ended(series: Series, { pod = false } = {}) {
  const end = (name: string) => (name.startsWith('up{') && !pod ? changesAt(5, 1, 0) : undefined);
  return Object.fromEntries(
    Object.entries(series).map(([name, values]) => [name, end(name) ?? values.replace(/x30$/, 'x4 stale')]),
  );
}

/** Of 1,000 commands a minute, `slow` take over 250 ms and the rest over 100 ms. */
const commands = ({ slow = 0, failed = 0 }) => ({
  'kibitz_command_seconds_bucket{game="nim",le="0.1"}': steady(0),
  'kibitz_command_seconds_bucket{game="nim",le="0.25"}': rising(1000 - slow),
  'kibitz_command_seconds_bucket{game="nim",le="0.5"}': rising(1000),
  'kibitz_command_seconds_bucket{game="nim",le="+Inf"}': rising(1000),
  'kibitz_command_seconds_count{game="nim"}': rising(1000),
  'kibitz_commands_failed_total{game="nim"}': rising(failed),
});

const one = (changes: Series) => [server('a', changes)];
const unready = { 'kibitz_ready{}': steady(0) };
const api = (instance: string, changes = {}) => server(instance, changes, { role: 'api' });
const scheduling = (keeper: number, progress = 1) => ({
  'kibitz_schedule_keeper{}': steady(keeper),
  'kibitz_schedule_progress_ratio{}': steady(progress),
});
const projector = server('p', {}, { role: 'projector' });
const withKafka = server('a', {}, { role: 'api', feed: 'kafka' });
const relay = (instance: string, active: number, lag = 0) =>
  server(
    instance,
    { 'kibitz_relay_active{}': steady(active), 'kibitz_relay_lag_seconds{}': steady(lag) },
    { role: 'relay', feed: 'kafka' },
  );

/** What happens, and every alert that fires after 30 minutes of it. */
const CASES: [string, Series[], string[]][] = [
  ['nothing is scraped', [], []],
  ['a single server is idle', one({}), []],
  ['a cluster has no Kafka', [api('a'), api('b'), projector], []],
  ['a relay is active and another stands by', [withKafka, relay('r', 1, 29), relay('s', 0)], []],
  ["another job's target is down", [{ 'up{job="other",instance="x"}': steady(0) }], []],

  ['a single server is down', [ended(server('a'))], ['ProcessDown', 'Unavailable']],
  ['a server has never answered', [{ 'up{job="kibitz",instance="a"}': steady(0) }], ['ProcessDown', 'Unavailable']],
  ['a pod was replaced', [ended(api('a'), { pod: true }), api('b')], []],
  ['every pod is gone', [ended(api('a'), { pod: true })], ['Unavailable']],
  ['one replica is not ready', [api('a', unready), api('b')], ['ProcessDown']],
  ['only the projector is ready', [api('a', unready), projector], ['ProcessDown', 'Unavailable']],
  ['a server has only just stopped being ready', one({ 'kibitz_ready{}': changesAt(30, 1, 0) }), []],
  [
    'only another namespace is ready',
    [api('a', unready), server('b', {}, { namespace: 'staging' })],
    ['ProcessDown', 'Unavailable'],
  ],

  ['a few commands fail or are slow', one(commands({ slow: 9, failed: 9 })), []],
  ['2% of commands fail', one(commands({ failed: 20 })), ['CommandsFailing']],
  [
    'every command fails',
    one({
      'kibitz_command_seconds_count{game="nim"}': steady(0),
      'kibitz_commands_failed_total{game="nim"}': rising(2),
    }),
    ['CommandsFailing'],
  ],
  ['3% are slow on one of two replicas', [api('a', commands({ slow: 30 })), api('b', commands({}))], ['CommandsSlow']],

  ['the disk is 79% full', one({ 'kibitz_log_disk_used_ratio{}': steady(0.79) }), []],
  ['the disk is 81% full', one({ 'kibitz_log_disk_used_ratio{}': steady(0.81) }), ['LogDiskFilling']],

  ['one replica keeps the schedule', [api('a', scheduling(1)), api('b', scheduling(0))], []],
  ['none keeps it', [api('a', scheduling(0)), api('b', scheduling(0))], ['ScheduleNotKept']],
  ['its keeper is still reading the log', [api('a', scheduling(1, 0.9)), api('b', scheduling(0))], ['ScheduleNotKept']],

  ['read models lag by 119 s', one({ 'kibitz_projection_lag_seconds{}': steady(119) }), []],
  ['read models lag by 121 s', one({ 'kibitz_projection_lag_seconds{}': steady(121) }), ['ProjectionsBehind']],
  ['a projector failed once', one({ 'kibitz_projection_failures_total{}': changesAt(28, 0, 1) }), []],
  ['a projector keeps failing', one({ 'kibitz_projection_failures_total{}': rising(1) }), ['ProjectorFailing']],
  ['an event is not projected', one({ 'kibitz_projection_faults_total{}': changesAt(9, 0, 1) }), ['EventNotProjected']],
  ['that came before the first scrape', one({ 'kibitz_projection_faults_total{}': steady(1) }), ['EventNotProjected']],

  ['every relay stands by', [withKafka, relay('r', 0), relay('s', 0)], ['NoActiveRelay']],
  ['there is Kafka and no relay', [withKafka], ['NoActiveRelay']],
  ['the relay lags by 31 s', [withKafka, relay('r', 1, 31), relay('s', 0)], ['RelayBehind']],
];

function expectFiring(processes: Series[], minute: number, alerts: string[]) {
  const test = {
    interval: '1m',
    input_series: processes.flatMap(Object.entries).map(([series, values]) => ({ series, values })),
    promql_expr_test: [
      {
        expr: 'count by (alertname) (ALERTS{alertstate="firing"})',
        eval_time: `${minute}m`,
        exp_samples: alerts.map((name) => ({ labels: `{alertname="Kibitz${name}"}`, value: 1 })),
      },
    ],
  };
  const file = join(folder, 'test.json');
  writeFileSync(file, JSON.stringify({ rule_files: [RULES_FILE], tests: [test] }));
  expect(run(prometheusProgram('promtool'), ['test', 'rules', file])).toContain('SUCCESS');
}

describe('the rules', () => {
  it('pass promtool', () => {
    expect(run(prometheusProgram('promtool'), ['check', 'rules', RULES_FILE])).toContain(`${RULES.length} rules found`);
  });

  it.each(CASES)('fire rightly when %s', (_, processes, alerts) => expectFiring(processes, 30, alerts));

  it('forget an event that was not projected after an hour', () => {
    expectFiring([{ 'kibitz_projection_faults_total{job="kibitz"}': '1x70' }], 70, []);
  });

  it('each have a case that fires them, and a row in the manual', () => {
    const names = RULES.map(({ alert }) => alert);
    const manual = readFileSync(join(ROOT, 'docs/operate/monitoring.md'), 'utf8');
    expect(new Set(CASES.flatMap(([, , alerts]) => alerts.map((name) => `Kibitz${name}`)))).toEqual(new Set(names));
    expect(manual.match(/(?<=^\| `)Kibitz\w+/gm)).toEqual(names);
  });
});

describe('on Kubernetes', () => {
  const read = (name: string) => readFileSync(join(MONITORING, name), 'utf8');
  const objectsOf = (text: string) => parseAllDocuments(text).map((each) => each.toJS());

  it('the ConfigMaps hold the very files', () => {
    const maps = objectsOf(run(tool('kubectl'), ['kustomize', MONITORING]));
    expect(maps.map(({ metadata, data }) => [metadata.name, data])).toEqual([
      ['kibitz-alerts', { 'alerts.yaml': read('alerts.yaml') }],
      ['kibitz-dashboard', { 'dashboard.json': read('dashboard.json') }],
    ]);
  });

  it("the command for the operator gives it the rules, and a monitor of every role's metrics port", () => {
    const [, command] = /^# +(sed .*) \| kubectl apply -f -$/m.exec(read('operator.yaml'))!;
    const [monitor, rule] = objectsOf(run('sh', ['-c', command], { cwd: MONITORING }));
    expect(rule.spec).toEqual(parse(read('alerts.yaml')));

    const { jobLabel, namespaceSelector, selector, podMetricsEndpoints } = monitor.spec;
    const roles = render('managed').filter(({ kind }) => kind === 'Deployment');
    expect(roles).toHaveLength(3);
    for (const { metadata, spec } of roles) {
      const { labels, annotations } = spec.template.metadata;
      expect(namespaceSelector.matchNames).toContain(metadata.namespace);
      expect(labels).toMatchObject({ ...selector.matchLabels, [jobLabel]: 'kibitz' });
      expect(spec.template.spec.containers[0].ports).toContainEqual({
        name: podMetricsEndpoints[0].port,
        containerPort: Number(annotations['prometheus.io/port']),
      });
    }
  });
});
