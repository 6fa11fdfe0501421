import { ConfigResourceTypes, Kafka, logLevel, Partitioners, type Admin } from 'kafkajs';
import type { Append } from '#game/append';
import { consumeFeed } from '../../apps/server/src/feed/consumer';
import { Topic } from '../../apps/server/src/feed/kafka';
import { toSends } from '../../apps/server/src/feed/messages';
import { createLog } from '../../apps/server/src/runtime/log';
import { readSettings, type Flags } from '../../apps/server/src/settings/read-settings';
import { appendTo, newStream } from '../support/appends';
import { eventually } from '../support/eventually';
import { startTestServer } from '../support/server';
import { metric } from './support/cluster';
import { startKafka, type Broker } from './support/kafka';
import { topicAt } from './support/topic';

const log = createLog({ logLevel: 'silent' });
let kafka: Broker;
beforeAll(async () => (kafka = await startKafka()));
afterAll(() => kafka.remove());

const settingsWith = (flags: Flags = {}) =>
  readSettings({ kafkaBrokers: kafka.address, kafkaTopic: newStream(), kafkaPartitions: '2', ...flags }, {});

const secure = (): Flags => ({
  kafkaBrokers: kafka.secure.address,
  kafkaTls: 'on',
  kafkaCaFile: kafka.secure.certificate,
  kafkaUsername: kafka.secure.username,
  kafkaPassword: kafka.secure.password,
});

function send(settings, appends: Append[], logId = 'log') {
  return eventually(async () => {
    const writer = await new Topic(settings, logId, log).openWriter();
    try {
      for (const messages of toSends(appends)) await writer.send(messages);
    } finally {
      await writer.close();
    }
  });
}

async function expectFeed(settings, appends: Append[], beforeEachBatch = () => {}) {
  const seen = new Map<string, Append>();
  const feed = consumeFeed(settings, 'log', log, {
    async onAppends(batch) {
      beforeEachBatch();
      for (const append of batch) seen.set(append.commandId, append);
    },
    onError() {},
  });
  await eventually(() => expect(seen.has(appends.at(-1)!.commandId)).toBe(true)).finally(() => feed.close());
  expect([...seen.values()]).toEqual(appends);
}

async function asAdmin<Result>(ask: (admin: Admin) => Promise<Result>) {
  const admin = new Kafka({ brokers: [kafka.address], logLevel: logLevel.NOTHING }).admin();
  await admin.connect();
  return ask(admin).finally(() => admin.disconnect());
}

describe('the feed, on a real broker', () => {
  it.each(['plain', 'scram-sha-512'])('goes over TLS with SASL %s', async (kafkaSaslMechanism) => {
    const settings = settingsWith({ ...secure(), kafkaSaslMechanism });
    const appends = [appendTo(newStream(), 0, 3)];
    await send(settings, appends);
    await expectFeed(settings, appends);
  });

  it.each([
    ['a wrong password', { kafkaPassword: 'wrong' }, /authentication failed/i],
    ['a certificate from an unknown authority', { kafkaCaFile: '' }, /self.signed certificate/],
  ])('says that it met %s', async (_, flags, reason) => {
    const topic = new Topic(settingsWith({ ...secure(), ...flags }), 'log', log);
    await expect(topic.openWriter()).rejects.toThrow(reason);
  });

  it('carries the largest appends whole', async () => {
    const [settings, stream] = [settingsWith(), newStream()];
    const noise = Array.from({ length: 22_000 }, newStream).join('');
    const appends = [appendTo(stream, 0, 1, { noise }), appendTo(stream, 1, 1800), appendTo(stream, 1801)];
    await send(settings, appends);
    await expectFeed(settings, appends);
  });

  it('delivers again after a TypeError, which stops a kafkajs consumer for good', async () => {
    const [settings, appends] = [settingsWith(), [appendTo(newStream(), 0)]];
    await send(settings, appends);
    const handler = jest.fn().mockImplementationOnce(() => (null as any).property);
    await expectFeed(settings, appends, handler);
    expect(handler.mock.results[0].type).toBe('throw');
  });

  it("passes over another log's events, and messages that are not events", async () => {
    const [settings, stream] = [settingsWith(), newStream()];
    await send(settings, [appendTo(stream, 0)], 'another log');
    const client = new Kafka({ brokers: [kafka.address], logLevel: logLevel.NOTHING });
    const producer = client.producer({ createPartitioner: Partitioners.DefaultPartitioner });
    await producer.connect();
    const messages = [null, '{', '{}'].map((value) => ({ key: stream, value, headers: { 'kibitz-log': 'log' } }));
    await producer.send({ topic: settings.kafkaTopic, messages }).finally(() => producer.disconnect());
    const appends = [appendTo(stream, 0, 2)];
    await send(settings, appends);
    await expectFeed(settings, appends);
  });

  it.each(['lz4', 'zstd', 'snappy'])('names the cause and the remedy for a topic that stores %s', async (value) => {
    const settings = settingsWith();
    const topics = [{ topic: settings.kafkaTopic, configEntries: [{ name: 'compression.type', value }] }];
    await asAdmin((admin) => admin.createTopics({ topics, waitForLeaders: false }));
    await send(settings, [appendTo(newStream(), 0)]);
    const consume = () => new Topic(settings, 'log', log).consume(async () => {}, AbortSignal.timeout(30_000));
    const reason = `${settings.kafkaTopic} holds ${value} .* only gzip.*compression.type.*KIBITZ_KAFKA_TOPIC`;
    // A new broker refuses a group for its first moments.
    await eventually(() => expect(consume()).rejects.toThrow(new RegExp(reason, 'i')));
  });

  it("makes a topic that it can read, whatever the broker's compression", async () => {
    const broker = { type: ConfigResourceTypes.BROKER, name: '1' };
    const compress = (value: string) =>
      asAdmin(async (admin) => {
        const configEntries = [{ name: 'compression.type', value }];
        await admin.alterConfigs({ validateOnly: false, resources: [{ ...broker, configEntries }] });
        await eventually(async () => {
          const resources = [{ ...broker, configNames: ['compression.type'] }];
          const described = await admin.describeConfigs({ includeSynonyms: false, resources });
          expect(described.resources[0].configEntries[0].configValue).toBe(value);
        });
      });
    const [settings, appends] = [settingsWith(), [appendTo(newStream(), 0)]];
    await compress('zstd');
    try {
      await send(settings, appends);
      await expectFeed(settings, appends);
    } finally {
      await compress('producer');
    }
  });

  it('sets no timers while it is idle', async () => {
    const writer = await new Topic(settingsWith(), 'log', log).openWriter();
    const timers = jest.spyOn(globalThis, 'setTimeout');
    await new Promise((resolve) => setTimeout(resolve, 500));
    const set = timers.mock.calls.length;
    timers.mockRestore();
    await writer.close();
    expect(set).toBeLessThan(10);
  });

  it('also serves one server on SQLite', async () => {
    const server = await startTestServer({ kafkaBrokers: kafka.address, kafkaTopic: 'single' });
    try {
      await (await server.player()).start('mineseeker');
      await eventually(async () => expect(await metric(server, 'relay_events_total')).toBeGreaterThan(0));
      await topicAt(kafka.address, 'single').consumed();
    } finally {
      await server.stop();
    }
  });
});
