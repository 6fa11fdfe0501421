import { MINUTE } from '#game/time';

const LONGEST_THOUGHT_MS = 5 * MINUTE;

/** The time between two steps that counts as play. A longer gap is a break, and a night must not swamp a word's time. */
export function playedTime(from: number, to: number): number {
  return Math.min(to - from, LONGEST_THOUGHT_MS);
}
