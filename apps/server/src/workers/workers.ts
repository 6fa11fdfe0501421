import { availableParallelism } from 'node:os';
import { join, relative } from 'node:path';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Piscina } from 'piscina';
import { CodedError, shuttingDown } from '../errors';
import { builtFile, PACKAGE_ROOT } from '../runtime/package';
import { Settings } from '../settings/settings';
import type { Done, Job, Lane, Task } from './task';

const SPARE_CORES = Math.min(4, Math.max(1, availableParallelism() - 1));
const IDLE_THREAD_MS = 60_000;
const THREAD_HEAP_MB = 1024;

const LANES: Record<Lane, { threads: number; queue: number }> = {
  bots: { threads: 1, queue: 10_000 },
  queries: { threads: Math.max(2, SPARE_CORES), queue: 200 },
  compute: { threads: SPARE_CORES, queue: 200 },
};

/** Runs tasks in worker threads, which start when first needed and end when idle. */
@Injectable()
export class Workers implements OnApplicationShutdown {
  private readonly pools = new Map<Lane, Piscina<Job, Done>>();
  private closed = false;

  constructor(private readonly settings: Settings) {}

  async run<Input, Output>(task: Task<Input, Output>, input: Input): Promise<Output> {
    if (this.closed) throw shuttingDown();
    const pool = this.pool(task.lane);
    if (pool.queueSize >= LANES[task.lane].queue) {
      throw new CodedError(
        'unavailable',
        'busy',
        'The server has too much of this work waiting. Try again in a moment.',
      );
    }
    const done = await pool.run({ file: built(task.file), name: task.name, input }, { name: 'runJob' });
    if ('output' in done) return done.output as Output;
    const { kind, code, message, retryAfterSeconds } = done.problem;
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
        filename: builtFile('workers/worker'),
        name: 'runJob',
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

/** Under test, tasks are loaded from source. */
function built(file: string): string {
  return file.endsWith('.ts') ? join(PACKAGE_ROOT, 'dist', relative(PACKAGE_ROOT, file)).replace(/ts$/, 'js') : file;
}
