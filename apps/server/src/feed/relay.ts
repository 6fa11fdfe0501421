import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import type { Counter } from 'prom-client';
import { SECOND } from '#game/time';
import { Log } from '../runtime/log';
import { Metrics } from '../runtime/metrics';
import { pause, unlessAborted } from '../runtime/timers';
import { Settings } from '../settings/settings';
import { EventStore, type LoggedAppend, type Position } from '../store/event-store';
import { reasonOf } from '../store/failures';
import { Topic, type Writer } from './kafka';
import { withLease, type Lease } from './lease';
import { toSends } from './messages';

/** Copies the log to Kafka, at least once and in order. Any number may run; all but one stand by. */
@Injectable()
export class Relay implements OnModuleInit, OnModuleDestroy {
  private readonly closing = new AbortController();
  private stopped: Promise<void> | undefined;
  private writer: Promise<Writer> | undefined;
  private position: Position | null = null;
  /** Where the log ended at some moment, for as long as the relay has not got there. */
  private owed: { head: Position; since: number } | null = null;
  private active = false;
  private readonly events: Counter;
  private readonly failures: Counter;

  constructor(
    private readonly settings: Settings,
    private readonly store: EventStore,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    const active = (): number => Number(this.active);
    const lag = (): number => (this.owed ? (performance.now() - this.owed.since) / SECOND : 0);
    metrics.gauge('kibitz_relay_active', '1 in the process that is relaying; 0 in those that stand by.', active);
    this.events = metrics.counter('kibitz_relay_events_total', 'Events that this process has sent to Kafka.');
    this.failures = metrics.counter('kibitz_relay_failures_total', 'Times that the relay failed and had to resume.');
    metrics.gauge('kibitz_relay_lag_seconds', 'How long stored play has been waiting to be sent to Kafka.', lag);
  }

  async onModuleInit(): Promise<void> {
    const { Topic } = await import('./kafka');
    this.stopped = this.run(new Topic(this.settings, this.store.logId, this.log));
  }

  async onModuleDestroy(): Promise<void> {
    this.closing.abort();
    await this.stopped;
  }

  private async run(topic: Topic): Promise<void> {
    const { signal } = this.closing;
    while (!signal.aborted) {
      await withLease(this.settings, this.store.logId, signal, (lease) => this.serve(topic, lease)).catch(
        (error: unknown) => this.report(error),
      );
      await pause(SECOND, signal);
    }
  }

  private async serve(topic: Topic, lease: Lease): Promise<void> {
    const head = await this.store.head();
    // A checkpoint past the end means that the log was restored from a backup.
    this.position = this.store.reaches(head, lease.position) ? lease.position : null;
    this.log.info('This process is now the active relay');
    this.active = true;
    const term = new AbortController();
    const subscription = this.store.subscribe(this.position, {
      onAppends: (appends) => this.forward(topic, lease, appends, term.signal),
      onError: (error) => this.report(error),
    });
    try {
      while (!this.closing.signal.aborted) {
        await lease.renew();
        void this.sampleLag();
        await pause(SECOND, this.closing.signal);
      }
    } finally {
      term.abort(new Error('This process is no longer the active relay'));
      await subscription.close();
      this.dropWriter();
      this.active = false;
      this.owed = null;
    }
  }

  private async forward(
    topic: Topic,
    lease: Lease,
    appends: readonly LoggedAppend[],
    term: AbortSignal,
  ): Promise<void> {
    try {
      const writer = await unlessAborted((this.writer ??= topic.openWriter()), term);
      for (const messages of toSends(appends)) {
        await unlessAborted(writer.send(messages), term);
        this.events.inc(messages.length);
      }
    } catch (error) {
      this.dropWriter();
      throw error;
    }
    this.position = appends.at(-1)?.position ?? this.position;
    if (this.position !== null) await lease.save(this.position);
    if (this.owed && this.store.reaches(this.position, this.owed.head)) this.owed = null;
  }

  private async sampleLag(): Promise<void> {
    // An outage of the log is reported by the subscription.
    const head = this.owed ? null : await this.store.head().catch(() => null);
    if (head !== null && !this.store.reaches(this.position, head)) this.owed ??= { head, since: performance.now() };
  }

  private dropWriter(): void {
    this.writer?.then((writer) => writer.close()).catch(() => undefined);
    this.writer = undefined;
  }

  private report(error: unknown): void {
    if (this.closing.signal.aborted) return;
    this.failures.inc();
    this.log.warn({ reason: reasonOf(error) }, 'The relay failed and will resume');
  }
}
