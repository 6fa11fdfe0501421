import '../../../apps/server/src/feed/kafka';
import { Kafka, logLevel } from 'kafkajs';
import type { Append } from '#game/append';
import { toEnvelopes, type Envelope } from '../../../apps/server/src/store/envelope';
import { eventually } from '../../support/eventually';
// It stops the client's idle spinning here too.

/** What a studio's own consumer would see of a topic, with a plain client. */
export function topicAt(broker: string, topic = 'kibitz.events') {
  const kafka = new Kafka({ brokers: [broker], logLevel: logLevel.NOTHING });

  async function asAdmin<Result>(ask: (admin: ReturnType<Kafka['admin']>) => Promise<Result>) {
    const admin = kafka.admin();
    await admin.connect();
    return ask(admin).finally(() => admin.disconnect());
  }

  const sum = (offsets: { offset: string }[]) => offsets.reduce((total, { offset }) => total + Math.max(0, +offset), 0);
  const size = async () => sum(await asAdmin((admin) => admin.fetchTopicOffsets(topic)));
  const groupId = `${topic}.projectors`;

  async function read() {
    const total = await size();
    const messages: { key: string; partition: number; envelope: Envelope }[] = [];
    const consumer = kafka.consumer({ groupId: `reader-${Math.random()}`, maxWaitTimeInMs: 100 });
    await consumer.connect();
    await consumer.subscribe({ topic, fromBeginning: true });
    await consumer.run({
      async eachBatch({ batch: { partition, messages: batch } }) {
        for (const { key, value } of batch)
          messages.push({ key: `${key}`, partition, envelope: JSON.parse(`${value}`) });
      },
    });
    await eventually(() => expect(messages.length).toBeGreaterThanOrEqual(total)).finally(() => consumer.disconnect());
    return messages;
  }

  return {
    size,
    members: async () => (await asAdmin((admin) => admin.describeGroups([groupId]))).groups[0].members.length,
    /** Waits until the projectors have handled every message. */
    consumed: () =>
      eventually(async () => {
        const [{ partitions }] = await asAdmin((admin) => admin.fetchOffsets({ groupId, topics: [topic] }));
        expect(sum(partitions)).toBe(await size());
      }),
    /** Leaving repeats aside, each stream's events are there in order, on one partition, and nothing else is. */
    async expectToHold(log: Append[]) {
      const wanted = log.flatMap(toEnvelopes);
      const messages = await eventually(async () => {
        const found = await read();
        expect(new Set(found.map(({ envelope }) => envelope.id)).size).toBe(wanted.length);
        return found;
      });
      const firsts = [...new Map(messages.map(({ envelope }) => [envelope.id, envelope])).values()];
      const byStream = (envelopes: Envelope[]) =>
        envelopes.toSorted((a, b) => a.stream.localeCompare(b.stream)).map((envelope) => JSON.stringify(envelope));
      expect(byStream(firsts)).toEqual(byStream(wanted));
      expect(messages.filter(({ key, envelope }) => key !== envelope.stream)).toEqual([]);
      const places = new Set(messages.map(({ key, partition }) => `${key} ${partition}`));
      expect(places.size).toBe(new Set(wanted.map(({ stream }) => stream)).size);
    },
  };
}
