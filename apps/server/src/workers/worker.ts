import { createRequire } from 'node:module';
import { workerData } from 'piscina';
import { CodedError } from '../errors';
import type { Settings } from '../settings/settings';
import { transientError } from '../store/transient';
import { yieldToPlay } from './priority';
import type { Done, Job, Task } from './task';

yieldToPlay();

const load = createRequire(__filename);

export async function runJob({ file, name, input }: Job): Promise<Done> {
  const task = (load(file) as Record<string, Task<unknown, unknown> | undefined>)[name];
  if (!task) throw new Error(`${file} exports no task called ${name}.`);
  try {
    return { output: await task.run(input, workerData as Settings) };
  } catch (error) {
    const problem = error instanceof CodedError ? error : transientError(error);
    if (!problem) throw error;
    const { kind, code, message, retryAfterSeconds } = problem;
    return { problem: { kind, code, message, retryAfterSeconds } };
  }
}
