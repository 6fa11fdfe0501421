import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import type { Counter } from 'prom-client';
import { SECOND } from '#game/time';
import { CodedError } from '../errors';
import { Clock } from '../runtime/clock';
import { Log } from '../runtime/log';
import { Metrics } from '../runtime/metrics';
import { Settings } from '../settings/settings';
import { EventStore, type Position } from '../store/event-store';
import { Workers } from '../workers/workers';
import { runProjector, watchCheckpoint, type FromProjector, type Progress } from './progress';
import type { Query } from './query';

/** How long a query waits for play that is already stored, before it answers with what there is. */
const FRESH_WAIT_MS = 1000;
/** How long a query waits for the tables to exist. */
const OPENING_WAIT_MS = 20_000;
const LAG_SAMPLE_MS = 1000;

export interface Fresh<Value> {
  readonly value: Value;
  /** All play stored by this time is counted; 0 while the read models have yet to catch up for the first time. */
  readonly asOf: number;
  readonly behind: boolean;
}

interface ReadOptions {
  /** How long to wait for the projector. */
  readonly waitMs?: number;
  /** Aborts when nobody waits for the answer any more. */
  readonly signal?: AbortSignal;
}

interface Waiter {
  readonly position: Position | null;
  readonly hurried: boolean;
  settle(reached: boolean): void;
}

/** The main thread's handle on the read models: it runs the projector, knows how current they are, and reads them. */
@Injectable()
export class Projections implements OnModuleInit, OnApplicationShutdown {
  private progress?: Progress;
  /** Undefined until the projector has opened the read models. */
  private position: Position | null | undefined;
  private readonly waiters = new Set<Waiter>();
  private completeAt = 0;
  private behindSince: number | null = null;
  private sampler?: NodeJS.Timeout;
  private closed = false;
  private readonly counters;

  constructor(
    private readonly settings: Settings,
    private readonly store: EventStore,
    private readonly clock: Clock,
    private readonly log: Log,
    private readonly workers: Workers,
    metrics: Metrics,
  ) {
    const counter = (name: string, help: string): Counter => metrics.counter(`kibitz_projection_${name}_total`, help);
    this.counters = {
      events: counter('events', 'Events that this process has projected.'),
      faults: counter('faults', 'Events that a rule or a projection threw at; the log names their matches.'),
      failures: counter('failures', 'Times that the projector failed and had to resume.'),
    };
    const lag = (): number => (this.behindSince === null ? 0 : (performance.now() - this.behindSince) / SECOND);
    metrics.gauge(
      'kibitz_projection_lag_seconds',
      'How long stored play has been waiting to reach the read models.',
      lag,
    );
  }

  async onModuleInit(): Promise<void> {
    const { settings, store, log } = this;
    if (settings.role === 'relay') return;
    const listener = (message: FromProjector): void => this.hear(message);
    const awaited = (): boolean => [...this.waiters].some(({ hurried }) => hurried);
    this.progress =
      settings.role === 'api'
        ? await watchCheckpoint(settings, store.logId, awaited, listener)
        : runProjector(settings, log, listener);
    void this.sampleLag();
  }

  async onApplicationShutdown(): Promise<void> {
    this.closed = true;
    clearTimeout(this.sampler);
    for (const waiter of this.waiters) waiter.settle(false);
    await this.progress?.close();
  }

  /** Resolves once all that is in the log now is in the read models, or when the server stops. */
  async caughtUp(): Promise<void> {
    await this.catchUp(true);
  }

  /** Runs a query in a worker. It sees all the play stored so far, unless the projector is far behind. */
  async query<Input, Output>(query: Query<Input, Output>, input: Input, options?: ReadOptions): Promise<Output> {
    return (await this.read(query, input, options)).value;
  }

  /** As `query`, and says how current the answer is. */
  async read<Input, Output>(
    query: Query<Input, Output>,
    input: Input,
    { waitMs = FRESH_WAIT_MS, signal }: ReadOptions = {},
  ): Promise<Fresh<Output>> {
    if (this.position === undefined && !(await this.reach(null, true, OPENING_WAIT_MS))) throw unavailable();
    // The read models can still answer while the log is away.
    const behind = !(await this.catchUp(true, waitMs).catch(() => false));
    const asOf = this.completeAt;
    const outcome = await this.workers.run(query, input, signal);
    if ('value' in outcome) return { value: outcome.value, asOf, behind };
    if (this.position !== undefined) this.progress?.send({ type: 'damaged' });
    this.position = undefined;
    throw unavailable();
  }

  private async catchUp(hurried: boolean, patience?: number): Promise<boolean> {
    const now = this.clock.now();
    const reached = await this.reach(await this.store.head(), hurried, patience);
    if (reached) this.completeAt = Math.max(now, this.completeAt);
    return reached;
  }

  private reach(position: Position | null, hurried: boolean, patience?: number): Promise<boolean> {
    if (this.closed || this.has(position)) return Promise.resolve(!this.closed);
    return new Promise((resolve) => {
      const settle = (reached: boolean): void => {
        clearTimeout(timer);
        this.waiters.delete(waiter);
        resolve(reached);
      };
      const waiter = { position, hurried, settle };
      const timer = patience === undefined ? undefined : setTimeout(settle, patience, false);
      this.waiters.add(waiter);
      if (hurried && position !== null) this.progress?.send({ type: 'hurry', position });
    });
  }

  private has(wanted: Position | null): boolean {
    return this.position !== undefined && this.store.reaches(this.position, wanted);
  }

  private hear(message: FromProjector): void {
    if (message.type === 'failed') return this.counters.failures.inc();
    if (message.type === 'applied') {
      this.counters.events.inc(message.events);
      return this.counters.faults.inc(message.faults);
    }
    this.position = message.position;
    if (message.position === null) this.completeAt = 0;
    for (const waiter of this.waiters) if (this.has(waiter.position)) waiter.settle(true);
  }

  private async sampleLag(): Promise<void> {
    this.behindSince ??= performance.now();
    try {
      await this.catchUp(false);
      this.behindSince = null;
    } catch (error) {
      this.log.debug({ err: error }, 'The end of the log could not be read.');
    }
    if (!this.closed) this.sampler = setTimeout(() => void this.sampleLag(), LAG_SAMPLE_MS);
  }
}

function unavailable(): CodedError {
  return new CodedError('unavailable', 'rebuilding', 'Lists and charts are being rebuilt. Try again in a moment.', 2);
}
