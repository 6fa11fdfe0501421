import { getPriority, setPriority } from 'node:os';

const NICER_BY = 8;
const NICEST = 19;

/** Lets play have the processor first. Only Linux keeps a priority for each thread; elsewhere it would slow them all. */
export function yieldToPlay(): void {
  if (process.platform === 'linux') setPriority(Math.min(NICEST, getPriority() + NICER_BY));
}
