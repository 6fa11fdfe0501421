import { createRequire } from 'node:module';
import { workerData } from 'piscina';
import { passingProblem } from '../http/passing-problem';
import { ProblemError } from '../http/problem';
import type { Settings } from '../settings/settings';
import type { Done, Job, Task } from './task';
import { yieldToPlay } from './priority';

yieldToPlay();

const load = createRequire(__filename);

export async function runJob({ file, name, input }: Job): Promise<Done> {
  const task = (load(file) as Record<string, Task<unknown, unknown> | undefined>)[name];
  if (!task) throw new Error(`${file} exports no task called ${name}.`);
  try {
    return { output: await task.run(input, workerData as Settings) };
  } catch (error) {
    const problem = error instanceof ProblemError ? error : passingProblem(error);
    if (!problem) throw error;
    const { status, code, message, retryAfterSeconds } = problem;
    return { problem: { status, code, message, retryAfterSeconds } };
  }
}
