import { isMainThread } from 'node:worker_threads';
import { abandoned, CodedError } from '../errors';
import { threadInput } from '../runtime/thread';
import type { Settings } from '../settings/settings';
import { transientError } from '../store/failures';
import { yieldToPlay } from './priority';

/**
 * Work that must not run on the thread that plays. Input and output are cloned between threads, and a `CodedError`
 * that it throws reaches the caller as one. Each is listed in its lane's file under `threads/`.
 */
export type Task<Input = never, Output = unknown> = (input: Input, settings: Settings) => Output | Promise<Output>;

/** Each lane has threads of its own, so that a bot's move or a player's list never queues behind a preview or a solver. */
export type LaneName = 'bots' | 'queries' | 'analytics' | 'compute' | 'editor' | 'ingest';
export type TasksByLane = Readonly<Record<LaneName, readonly Task[]>>;

export interface Job {
  /** The task's place in its lane's list, which both threads import. */
  readonly index: number;
  readonly input: unknown;
  /** Shared memory, which a busy thread can read: 1 once nobody waits for the output. */
  readonly abandoned?: Int32Array;
}

/** Errors lose their class between threads, so a failure travels as a value. */
export type Done =
  | { readonly output: unknown }
  | { readonly failure: Pick<CodedError, 'kind' | 'code' | 'message' | 'retryAfterSeconds'> };

/** A thread runs one job at a time. */
let current: Job | undefined;

/** Ends the running task if nobody waits for it. Call it between the steps of long work. */
export function stopIfAbandoned(): void {
  if (current?.abandoned && Atomics.load(current.abandoned, 0) === 1) throw abandoned();
}

/** What a lane's file exports as `run`, for its threads to call. */
export function runnerOf(tasks: readonly Task[]): (job: Job) => Promise<Done> {
  if (!isMainThread) yieldToPlay();
  return async (job) => {
    current = job;
    try {
      return { output: await tasks[job.index]?.(job.input as never, threadInput<Settings>()) };
    } catch (error) {
      const failure = error instanceof CodedError ? error : transientError(error);
      if (!failure) throw error;
      const { kind, code, message, retryAfterSeconds } = failure;
      return { failure: { kind, code, message, retryAfterSeconds } };
    } finally {
      current = undefined;
    }
  };
}
