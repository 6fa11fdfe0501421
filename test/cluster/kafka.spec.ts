import { Kafka, logLevel, Partitioners } from 'kafkajs';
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
