// All that Kibitz knows of kafkajs, which is no longer maintained, is in this file.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { CompressionTypes, Kafka, logLevel, Partitioners, type EachBatchPayload, type KafkaConfig } from 'kafkajs';
import type { Log } from '../runtime/log';
import { unlessAborted } from '../runtime/timers';
import type { Settings } from '../settings/settings';
import type { Message } from './messages';

const LOG_HEADER = 'kibitz-log';
const HEARTBEAT_MS = 1000;
/** How long a projector that died keeps its partitions. */
const SESSION_MS = 10_000;
const FETCH_WAIT_MS = 500;
const FETCH_BYTES_PER_PARTITION = 256 * 1024;
const PARTITIONS_AT_ONCE = 3;
/** A topic otherwise takes the broker's compression, and kafkajs reads only gzip. */
const KEEP_GZIP = { name: 'compression.type', value: 'producer' };

export interface Writer {
  /** Resolves once every in-sync replica has the messages. After a failure, open another writer. */
  send(messages: readonly Message[]): Promise<void>;
  close(): Promise<void>;
}

interface RequestQueue {
  pending: unknown[];
  scheduleCheckPendingRequests: (this: RequestQueue) => void;
}

/** With nothing to send, kafkajs 2.2.4 sets a negative timer again and again, about 1,000 times a second. */
function stopIdleSpinning(): void {
  const { prototype } = createRequire(__filename)('kafkajs/src/network/requestQueue') as { prototype: RequestQueue };
  const schedule = prototype.scheduleCheckPendingRequests;
  prototype.scheduleCheckPendingRequests = function () {
    if (this.pending.length > 0) schedule.call(this);
  };
}
stopIdleSpinning();

function connectionOf(settings: Settings): KafkaConfig {
  const { kafkaBrokers = [], kafkaUsername: username, kafkaPassword: password = '' } = settings;
  const read = (file?: string): Buffer | undefined => (file === undefined ? undefined : readFileSync(file));
  const [ca, cert, key] = [settings.kafkaCaFile, settings.kafkaCertFile, settings.kafkaKeyFile].map(read);
  const sasl = username && { mechanism: settings.kafkaSaslMechanism, username, password };
  return {
    brokers: [...kafkaBrokers],
    ssl: settings.kafkaTls && { ca, cert, key },
    sasl: (sasl || undefined) as KafkaConfig['sasl'],
  };
}

/** The topic that carries the log. Each message names its log, so that a reused topic misleads no projector. */
export class Topic {
  private readonly kafka: Kafka;
  private readonly topic: string;

  constructor(
    private readonly settings: Settings,
    private readonly logId: string,
    log: Log,
  ) {
    this.topic = settings.kafkaTopic;
    this.kafka = new Kafka({
      ...connectionOf(settings),
      clientId: 'kibitz',
      connectionTimeout: 5000,
      requestTimeout: 3 * SESSION_MS,
      // Callers start afresh after a failure, which is surer than the client's own recovery.
      retry: { retries: 3, initialRetryTime: 100 },
      logLevel: logLevel.WARN,
      logCreator: () => (entry) => log.debug({ kafka: entry.log }, 'The Kafka client reports'),
    });
  }

  async openWriter(): Promise<Writer> {
    await this.createIfMissing();
    const { topic } = this;
    const headers = { [LOG_HEADER]: this.logId };
    const producer = this.kafka.producer({
      createPartitioner: Partitioners.DefaultPartitioner,
      allowAutoTopicCreation: false,
    });
    await producer.connect();
    return {
      async send(messages) {
        const stamped = messages.map((message) => ({ ...message, headers }));
        await producer.send({ topic, messages: stamped, acks: -1, compression: CompressionTypes.GZIP });
      },
      close: () => producer.disconnect().catch(() => undefined),
    };
  }

  /**
   * Takes a share of the partitions, and gives `handle` their values in order, a batch of one partition at a time.
   * Offsets move only past what was handled. It never resolves: it rejects at a failure, or when `signal` fires.
   */
  async consume(handle: (values: string[]) => Promise<void>, signal: AbortSignal): Promise<void> {
    const consumer = this.kafka.consumer({
      groupId: `${this.topic}.projectors`,
      allowAutoTopicCreation: false,
      heartbeatInterval: HEARTBEAT_MS,
      sessionTimeout: SESSION_MS,
      rebalanceTimeout: 2 * SESSION_MS,
      maxWaitTimeInMs: FETCH_WAIT_MS,
      maxBytesPerPartition: FETCH_BYTES_PER_PARTITION,
      retry: { retries: 3, initialRetryTime: 100, restartOnFailure: () => Promise.resolve(false) },
    });
    const crashed = new Promise<Error>((resolve) => {
      consumer.on(consumer.events.CRASH, ({ payload }) => resolve(payload.error));
    });
    const join = async (): Promise<void> => {
      await this.createIfMissing();
      await consumer.connect();
      await consumer.subscribe({ topic: this.topic, fromBeginning: true });
      signal.throwIfAborted();
      await consumer.run({
        partitionsConsumedConcurrently: PARTITIONS_AT_ONCE,
        eachBatch: (payload) => this.handleBatch(payload, handle),
      });
    };
    try {
      // Joining is seen through, since a consumer that is left halfway would join later and never leave.
      await join();
      throw this.explained(await unlessAborted(crashed, signal));
    } finally {
      await consumer.disconnect();
    }
  }

  private explained(cause: Error): Error {
    const codec = /(\w+) compression not implemented/.exec(cause.message)?.[1];
    if (!codec) return cause;
    return new Error(
      `The topic ${this.topic} holds ${codec} messages, and Kibitz reads only gzip. What is stored stays so, even if ` +
        "the topic's compression.type becomes producer: name a new topic in KIBITZ_KAFKA_TOPIC.",
      { cause },
    );
  }

  private async handleBatch(payload: EachBatchPayload, handle: (values: string[]) => Promise<void>): Promise<void> {
    const own = payload.batch.messages.filter(({ headers }) => headers?.[LOG_HEADER]?.toString() === this.logId);
    const beating = setInterval(() => void payload.heartbeat().catch(() => undefined), HEARTBEAT_MS);
    try {
      await handle(own.map(({ value }) => String(value)));
    } finally {
      clearInterval(beating);
    }
  }

  private async createIfMissing(): Promise<void> {
    const { topic } = this;
    const admin = this.kafka.admin();
    try {
      await admin.connect();
      if ((await admin.listTopics()).includes(topic)) return;
      // Waiting for leaders races with KRaft. Until there are some, the caller's next step fails and is tried again.
      await admin.createTopics({
        topics: [{ topic, numPartitions: this.settings.kafkaPartitions, configEntries: [KEEP_GZIP] }],
        waitForLeaders: false,
      });
    } finally {
      await admin.disconnect();
    }
  }
}
