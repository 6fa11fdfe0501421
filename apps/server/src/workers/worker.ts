import { createRequire } from 'node:module';
import { workerData } from 'piscina';
import type { Settings } from '../settings/settings';
import type { Job, Task } from './task';
import { yieldToPlay } from './priority';

yieldToPlay();

const load = createRequire(__filename);

export function runJob({ file, name, input }: Job): unknown {
  const task = (load(file) as Record<string, Task<unknown, unknown> | undefined>)[name];
  if (!task) throw new Error(`${file} exports no task called ${name}.`);
  return task.run(input, workerData as Settings);
}
