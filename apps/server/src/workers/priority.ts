import { readdirSync } from 'node:fs';
import { getPriority, setPriority } from 'node:os';

const NICER_BY = 8;
const NICEST = 19;
const CALLING_THREAD = 0;

/** Lets play have the processor first. Only Linux keeps a priority for each thread; elsewhere it would slow them all. */
export function yieldToPlay(thread = CALLING_THREAD): void {
  if (process.platform === 'linux') setPriority(thread, Math.min(NICEST, getPriority() + NICER_BY));
}

/** For the threads in which Node compiles and collects garbage. Call it before Kibitz starts any of its own. */
export function makeHelpersYieldToPlay(): void {
  try {
    for (const thread of readdirSync('/proc/self/task').map(Number)) if (thread !== process.pid) yieldToPlay(thread);
  } catch {
    // Without Linux's list of threads they keep their priority.
  }
}
