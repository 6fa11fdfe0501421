import { availableParallelism } from 'node:os';
import type { OnApplicationShutdown } from '@nestjs/common';
import { CodedError, shuttingDown } from '../errors';
import type { Settings } from '../settings/settings';
import { Lane, type LaneSize } from './lane';
import type { LaneName, Task, TasksByLane } from './task';

const SPARE_CORES = Math.min(4, Math.max(1, availableParallelism() - 1));

const SIZES: Record<LaneName, LaneSize> = {
  bots: { threads: 1, queue: 10_000 },
  // Starting a thread takes longer than a player should wait for a list.
  queries: { threads: Math.max(2, SPARE_CORES), keptWarm: 1, queue: 200 },
  analytics: { threads: Math.max(2, SPARE_CORES), queue: 200 },
  compute: { threads: SPARE_CORES, queue: 200 },
  // One answers the newest edit while the other gives up the last, and a designer must not wait for either to start.
  editor: { threads: 2, keptWarm: 2, queue: 50 },
  ingest: { threads: 2, queue: 50, youngHeapMb: 12 },
};

/** Runs tasks in worker threads, which start when first needed and end when idle. */
export class Workers implements OnApplicationShutdown {
  private readonly lanes = new Map<LaneName, Lane>();
  private closed = false;

  constructor(
    private readonly settings: Settings,
    private readonly tasks: TasksByLane,
  ) {}

  /** Once `signal` aborts, the task is not started, or ends at its next `stopIfAbandoned`. It may also just finish. */
  async run<Input, Output>(task: Task<Input, Output>, input: Input, signal?: AbortSignal): Promise<Output> {
    if (this.closed) throw shuttingDown();
    const name = (Object.keys(SIZES) as LaneName[]).find((each) => this.tasks[each].includes(task));
    if (!name) throw new Error('A task is in no list under threads/.');
    const lane = this.lanes.get(name) ?? new Lane(name, SIZES[name], this.settings);
    this.lanes.set(name, lane);
    const done = await lane.run({ index: this.tasks[name].indexOf(task), input }, signal);
    if ('output' in done) return done.output as Output;
    const { kind, code, message, retryAfterSeconds } = done.failure;
    throw new CodedError(kind, code, message, retryAfterSeconds);
  }

  async onApplicationShutdown(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.lanes.values()].map((lane) => lane.close()));
  }
}
