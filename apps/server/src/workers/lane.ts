import { Piscina } from 'piscina';
import { CodedError, shuttingDown } from '../errors';
import { Launch } from '../runtime/thread';
import type { Settings } from '../settings/settings';
import type { Done, Job, LaneName } from './task';

const IDLE_THREAD_MS = 60_000;
const THREAD_HEAP_MB = 1024;

export interface LaneSize {
  readonly threads: number;
  /** How many of them stay when idle, once the lane has been used. */
  readonly keptWarm?: number;
  readonly queue: number;
  /** V8 lets a thread that allocates much take 48 MB for new objects. */
  readonly youngHeapMb?: number;
}

/**
 * Threads, and the jobs that wait for them. The queue is ours because Piscina aborts a job by ending its thread, which
 * would cost the next job a new one, and can take the process with it in the middle of a call to SQLite.
 */
export class Lane {
  private readonly launch: Launch;
  private readonly pool: Piscina<Job, Done>;
  /** In order of arrival. Each is called with a reason to give up, or with none when its turn has come. */
  private readonly waiting = new Set<(refusal?: Error) => void>();
  private running = 0;
  private closed = false;

  constructor(
    name: LaneName,
    private readonly size: LaneSize,
    settings: Settings,
  ) {
    this.launch = new Launch(`threads/${name}`, settings);
    this.pool = new Piscina<Job, Done>({
      filename: this.launch.filename,
      name: 'run',
      workerData: this.launch.workerData,
      minThreads: size.keptWarm ?? 0,
      maxThreads: size.threads,
      // Piscina ends these threads by itself, which is safe: they have loaded, and run nothing.
      idleTimeout: IDLE_THREAD_MS,
      resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MB, maxYoungGenerationSizeMb: size.youngHeapMb },
      // Blocking between tasks would freeze a task's own sockets and timers.
      atomics: 'disabled',
    });
  }

  /** On `signal`, a job that waits leaves the queue, and one that runs is asked to stop. */
  async run(job: Omit<Job, 'abandoned'>, signal?: AbortSignal): Promise<Done> {
    signal?.throwIfAborted();
    if (this.running < this.size.threads) this.running += 1;
    else await this.turn(signal);
    const abandoned = signal && new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const abandon = (): unknown => abandoned && Atomics.store(abandoned, 0, 1);
    signal?.addEventListener('abort', abandon);
    try {
      signal?.throwIfAborted();
      return await this.pool.run({ ...job, abandoned });
    } catch (error) {
      throw this.closed ? shuttingDown() : error;
    } finally {
      signal?.removeEventListener('abort', abandon);
      const [next] = this.waiting;
      if (next) next();
      else this.running -= 1;
    }
  }

  close(): Promise<void> {
    this.closed = true;
    for (const settle of this.waiting) settle(shuttingDown());
    return this.launch.end(() => this.pool.destroy());
  }

  private turn(signal?: AbortSignal): Promise<void> {
    if (this.waiting.size >= this.size.queue) {
      const detail = 'The server has too much of this work waiting. Try again in a moment.';
      throw new CodedError('unavailable', 'busy', detail);
    }
    return new Promise((resolve, reject) => {
      const leave = (): void => settle(signal?.reason as Error);
      const settle = (refusal?: Error): void => {
        this.waiting.delete(settle);
        signal?.removeEventListener('abort', leave);
        if (refusal) reject(refusal);
        else resolve();
      };
      this.waiting.add(settle);
      signal?.addEventListener('abort', leave);
    });
  }
}
