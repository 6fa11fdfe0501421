import { DAY } from '#game/time';
import type { MatchStep } from '../projections/projection';

/** A device that claims an older time than this more likely has a wrong clock. */
const OLDEST_CLAIM_MS = 30 * DAY;

/** When a step was played, for counting days of play. An offline step has its device's time, where that can be true. */
export function playedAt({ at, claimedAt }: Pick<MatchStep, 'at' | 'claimedAt'>): number {
  return typeof claimedAt === 'number' && claimedAt <= at && claimedAt >= at - OLDEST_CLAIM_MS ? claimedAt : at;
}

/** The UTC date of a time, in days since 1970. */
export function dayOf(time: number): number {
  return Math.floor(time / DAY);
}
