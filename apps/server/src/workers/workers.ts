import { availableParallelism } from 'node:os';
import type { OnApplicationShutdown } from '@nestjs/common';
import { Piscina } from 'piscina';
import { CodedError, shuttingDown } from '../errors';
import { builtFile } from '../runtime/package';
import type { Settings } from '../settings/settings';
import type { Done, Job, Lane, Task, TasksByLane } from './task';

const SPARE_CORES = Math.min(4, Math.max(1, availableParallelism() - 1));
const IDLE_THREAD_MS = 60_000;
const THREAD_HEAP_MB = 1024;

const LANES: Record<Lane, { threads: number; queue: number }> = {
  bots: { threads: 1, queue: 10_000 },
  queries: { threads: Math.max(2, SPARE_CORES), queue: 200 },
  compute: { threads: SPARE_CORES, queue: 200 },
};

/** Runs tasks in worker threads, which start when first needed and end when idle. */
export class Workers implements OnApplicationShutdown {
  private readonly pools = new Map<Lane, Piscina<Job, Done>>();
  private closed = false;

  constructor(
    private readonly settings: Settings,
    private readonly tasks: TasksByLane,
  ) {}

  async run<Input, Output>(task: Task<Input, Output>, input: Input): Promise<Output> {
    if (this.closed) throw shuttingDown();
    const lane = (Object.keys(LANES) as Lane[]).find((each) => this.tasks[each].includes(task));
    if (!lane) throw new Error('A task is in no list under threads/.');
    const pool = this.pool(lane);
    if (pool.queueSize >= LANES[lane].queue) {
      throw new CodedError(
        'unavailable',
        'busy',
        'The server has too much of this work waiting. Try again in a moment.',
      );
    }
    const done = await pool.run({ index: this.tasks[lane].indexOf(task), input });
    if ('output' in done) return done.output as Output;
    const { kind, code, message, retryAfterSeconds } = done.failure;
    throw new CodedError(kind, code, message, retryAfterSeconds);
  }

  async onApplicationShutdown(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.pools.values()].map((pool) => pool.destroy()));
  }

  private pool(lane: Lane): Piscina<Job, Done> {
    const pool =
      this.pools.get(lane) ??
      new Piscina<Job, Done>({
        filename: builtFile(`threads/${lane}`),
        name: 'run',
        workerData: this.settings,
        minThreads: 0,
        maxThreads: LANES[lane].threads,
        idleTimeout: IDLE_THREAD_MS,
        resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MB },
        // Blocking between tasks would freeze a task's own sockets and timers.
        atomics: 'disabled',
      });
    this.pools.set(lane, pool);
    return pool;
  }
}
