import type { CodedError } from '../errors';
import type { Settings } from '../settings/settings';

/** Each lane has threads of its own, so that a bot's move or a chart never queues behind a solver. */
export type Lane = 'bots' | 'queries' | 'compute';

/**
 * Work that must not run on the thread that plays. Input and output are cloned between threads.
 * The worker finds a task by `file` and `name`, so it loads only the code that it is asked to run.
 */
export interface Task<Input, Output> {
  readonly lane: Lane;
  /** The `__filename` of the module that exports the task. */
  readonly file: string;
  /** The name under which it is exported. */
  readonly name: string;
  /** A `CodedError` that it throws reaches the caller as one. */
  run(input: Input, settings: Settings): Output | Promise<Output>;
}

export interface Job {
  readonly file: string;
  readonly name: string;
  readonly input: unknown;
}

/** Errors lose their class between threads, so a problem travels as a value. */
export type Done =
  | { readonly output: unknown }
  | { readonly problem: Pick<CodedError, 'kind' | 'code' | 'message' | 'retryAfterSeconds'> };
