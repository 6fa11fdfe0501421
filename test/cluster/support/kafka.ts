import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cached, download, freePort, needProgram, run, startDaemon, type Daemon } from './programs';

const POM = join(__dirname, 'kafka-pom.xml');
const JARS = `kafka-${/kafka_2\.13<\/artifactId>\s*<version>(.+?)</.exec(readFileSync(POM, 'utf8'))![1]}`;

const java = () => needProgram('java', 'Install Java 17 or later: apt-get install default-jre-headless');
const openssl = () => needProgram('openssl', 'Install it: apt-get install openssl');

export function installKafka() {
  java();
  openssl();
  download(JARS, (folder) => {
    const maven = needProgram('mvn', 'Maven fetches the Kafka broker: apt-get install maven');
    run(maven, ['-q', '-B', '-f', POM, 'dependency:copy-dependencies', `-DoutputDirectory=${folder}`]);
  });
}

/** A certificate for 127.0.0.1 that is its own authority. */
export function selfSigned(folder: string) {
  const [key, certificate] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')];
  const subject = ['-subj', '/CN=127.0.0.1', '-addext', 'subjectAltName=IP:127.0.0.1'];
  run(openssl(), ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', certificate, ...subject]);
  return { key, certificate };
}

export type Broker = Awaited<ReturnType<typeof startKafka>>;

/** A real broker on loopback: one plain listener, and one that wants TLS and SASL. */
export async function startKafka() {
  const folder = mkdtempSync(join(tmpdir(), 'kibitz-kafka-'));
  const [plain, secure, controller] = [await freePort(), await freePort(), await freePort()];
  const { key, certificate } = selfSigned(folder);
  const keystore = join(folder, 'keystore.pem');
  writeFileSync(keystore, readFileSync(key, 'utf8') + readFileSync(certificate, 'utf8'));
  const password = randomBytes(12).toString('hex');

  const security = 'org.apache.kafka.common.security';
  const properties = {
    'process.roles': 'broker,controller',
    'node.id': 1,
    'controller.quorum.voters': `1@127.0.0.1:${controller}`,
    'controller.listener.names': 'CONTROLLER',
    listeners: `PLAINTEXT://127.0.0.1:${plain},SASL_SSL://127.0.0.1:${secure},CONTROLLER://127.0.0.1:${controller}`,
    'listener.security.protocol.map': 'PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT',
    'log.dirs': join(folder, 'logs'),
    'auto.create.topics.enable': false,
    'offsets.topic.replication.factor': 1,
    'offsets.topic.num.partitions': 1,
    'group.initial.rebalance.delay.ms': 0,
    // After a kill, the broker must outwait its own last session before it may register again.
    'broker.heartbeat.interval.ms': 500,
    'broker.session.timeout.ms': 4000,
    'log.cleaner.dedupe.buffer.size': 2 ** 21,
    'ssl.keystore.type': 'PEM',
    'ssl.keystore.location': keystore,
    'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-512',
    'listener.name.sasl_ssl.plain.sasl.jaas.config': `${security}.plain.PlainLoginModule required user_kibitz="${password}";`,
    'listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config': `${security}.scram.ScramLoginModule required;`,
  };
  const file = join(folder, 'server.properties');
  const lines = Object.entries(properties).map(([name, value]) => `${name}=${value}\n`);
  writeFileSync(file, lines.join(''));

  const jvm = ['-Xmx512m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-cp', join(cached(JARS), '*')];
  const scram = `SCRAM-SHA-512=[name=kibitz,password=${password}]`;
  const clusterId = `--cluster-id=${randomBytes(16).toString('base64url')}`;
  run(java(), [...jvm, 'kafka.tools.StorageTool', 'format', clusterId, '-c', file, '--add-scram', scram]);

  let daemon: Daemon;
  async function start() {
    daemon = startDaemon(java(), [...jvm, 'kafka.Kafka', file]);
    await daemon.ready(() => expect(daemon.output().includes('Kafka Server started')).toBe(true));
  }
  const crash = () => daemon.stop();

  await start();
  return {
    start,
    crash,
    address: `127.0.0.1:${plain}`,
    secure: { address: `127.0.0.1:${secure}`, certificate, username: 'kibitz', password },
    async remove() {
      await crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
