import { randomInt } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newAuthority } from '../cluster/support/certificates';
import { metric } from '../cluster/support/cluster';
import { startKafka, type Broker } from '../cluster/support/kafka';
import { startPostgres, type Postgres } from '../cluster/support/postgres';
import { startDaemon, type Daemon } from '../cluster/support/programs';
import { KurrentDouble } from '../store/kurrent-double';
import { apiOf, DESIGNER_TOKEN, removeFolder, tempFolder } from '../support/api';
import { eventually } from '../support/eventually';
import { fromCompose, fromOverlay, type Container, type Deployment } from './support/containers';
import { unpackImage } from './support/image';
import { render } from './support/tools';

// Each role runs from the files that the image holds, with the arguments and variables that its manifest gives it.
// Only addresses are swapped for loopback ones. PostgreSQL and Kafka are real; KurrentDB is the double.
const folder = tempFolder();
const authority = newAuthority();
const identity = authority.issue('IP:127.0.0.1');
const daemons: Daemon[] = [];
let image: ReturnType<typeof unpackImage>;
let postgres: Postgres, kafka: Broker, double: KurrentDouble, database: URL;

beforeAll(async () => {
  image = unpackImage(folder);
  postgres = await startPostgres(identity);
  kafka = await startKafka();
  const authorities = [kafka.secure.certificate, authority.file].map((file) => readFileSync(file, 'utf8'));
  writeFileSync(join(folder, 'ca.crt'), authorities.join(''));
});

beforeEach(async () => {
  double = await new KurrentDouble().start();
  database = new URL(await postgres.newDatabase());
});

afterEach(async () => {
  await Promise.all(daemons.splice(0).map((daemon) => daemon.stop()));
  double.stop();
});

afterAll(async () => {
  await Promise.all([kafka?.remove(), postgres?.remove()]);
  removeFolder(folder);
  authority.remove();
});

function onLoopback(env: Record<string, string>, { addresses }: Deployment) {
  const swaps = [
    ['postgres:5432', database.host],
    ['kurrentdb:2113', new URL(double.url).host],
    ['kafka:9092', kafka.address],
  ].filter(([address]) => addresses.includes(address));
  const swapped = { ...env };
  for (const name of ['KIBITZ_STORE_URL', 'KIBITZ_DATABASE_URL', 'KIBITZ_KAFKA_BROKERS']) {
    if (!(name in env)) continue;
    swapped[name] = swaps.reduce((value, [from, to]) => value.replace(from, to), env[name]);
    // So a name that the deployment does not provide fails the test, and is never looked up.
    expect(swapped[name]).toMatch(/(^|@|\/\/)127\.0\.0\.1:/);
  }
  expect(swapped.KIBITZ_DATABASE_URL).not.toContain('$(');
  swapped.KIBITZ_DATABASE_URL = swapped.KIBITZ_DATABASE_URL.replace(/\/kibitz$/, database.pathname);
  return swapped;
}

/** Like a pod, each process has an address of its own, and so can have the very port that its manifest names. */
async function start(container: Container, deployment: Deployment) {
  const given = { ...image.env, ...container.env };
  expect(given.KIBITZ_HOST).toBe('0.0.0.0');
  const host = `127.${randomInt(1, 255)}.${randomInt(255)}.${randomInt(1, 255)}`;
  const env = { ...onLoopback(given, deployment), KIBITZ_HOST: host, KIBITZ_DATA: join(folder, 'data') };
  const daemon = startDaemon(process.execPath, [image.program, ...container.args], { env, cwd: folder });
  daemons.push(daemon);
  const url = await daemon.ready(() => /listening on (\S+)\n/.exec(daemon.output())![1]);
  for (const probe of container.probes) {
    await eventually(async () =>
      expect([probe, (await fetch(`http://${host}:${probe}`)).status]).toEqual([probe, 200]),
    );
  }
  return { ...container, daemon, url };
}

const own = { KIBITZ_DESIGNER_TOKEN: DESIGNER_TOKEN, POSTGRES_PASSWORD: 'password' };

const onPostgres = () => ({
  KIBITZ_DESIGNER_TOKEN: DESIGNER_TOKEN,
  KIBITZ_STORE_URL: database.href,
  KIBITZ_DATABASE_URL: database.href,
});

const managed = () => ({
  ...onPostgres(),
  KIBITZ_KAFKA_BROKERS: kafka.secure.address,
  KIBITZ_KAFKA_USERNAME: kafka.secure.username,
  KIBITZ_KAFKA_PASSWORD: kafka.secure.password,
});

/** The variable stands for an authority that Node knows. */
const publiclySigned = () =>
  fromOverlay(render('managed'), { ...managed(), NODE_EXTRA_CA_CERTS: kafka.secure.certificate });

/** All three services over TLS, with nothing but the component to make their certificates trusted. */
async function privatelySigned() {
  double.stop();
  double = await new KurrentDouble({ ...identity, username: 'kibitz', password: 'password' }).start();
  const secret = {
    ...managed(),
    KIBITZ_STORE_URL: double.url.replace('//', '//kibitz:password@'),
    KIBITZ_DATABASE_URL: `${database.href}?sslmode=verify-full`,
  };
  return fromOverlay(render('managed', 'private-ca'), secret, { 'kibitz-ca': folder });
}

const ALL = ['api', 'projector', 'relay'];

it.each<[string, string[], () => Deployment | Promise<Deployment>]>([
  ['the trial overlay', ALL, () => fromOverlay(render('trial'), own)],
  ['the postgres overlay', ['api', 'projector'], () => fromOverlay(render('postgres'), onPostgres())],
  ['the managed overlay', ALL, publiclySigned],
  ['the managed overlay with a private authority', ALL, privatelySigned],
  ['the Compose file', ALL, () => fromCompose(own)],
])('the roles of %s pass their probes, play and project a match, and drain', async (_, names, read) => {
  const deployment = await read();
  const roles = await Promise.all(deployment.containers.map((container) => start(container, deployment)));
  const [api, projector, relay] = roles;
  expect(roles.map(({ args }) => args.at(-1))).toEqual(names);

  const { player, designer, http, closeClients } = apiOf(api.url);
  const [red, blue] = [await player(), await player()];
  const match = await red.start('mineseeker');
  await blue.send(match, { type: 'join' });
  await blue.send(match, { type: 'resign' });
  await eventually(async () => {
    const { body } = await http('GET', '/matches?status=finished', { token: designer.token });
    expect(body.items.map(({ id }) => id)).toEqual([match.id]);
  }, 45_000);
  closeClients();
  await eventually(async () => {
    if (relay) expect(await metric(relay, 'relay_events_total')).toBeGreaterThan(0);
    expect(await metric(projector, 'projection_events_total')).toBeGreaterThan(0);
  });

  const began = Date.now();
  const stopped = Promise.all(roles.map(({ daemon }) => daemon.stop('SIGTERM')));
  if (api.env.KIBITZ_DRAIN_SECONDS) {
    await eventually(async () => expect((await fetch(`${api.url}/readyz`)).status).toBe(503), 5000);
  }
  expect(await stopped).toEqual(names.map(() => 0));
  expect((Date.now() - began) / 1000).toBeLessThan(Math.min(...roles.map(({ graceSeconds }) => graceSeconds)));
  // The root file system is read-only.
  expect(existsSync(join(folder, 'data'))).toBe(false);
});
