import { MAX_STARS } from './attempts';

export type Stars = 1 | 2 | 3;

export interface StarLimits<Par = number> {
  readonly par: Par;
  readonly twoStarSlack: number;
}

/** For a solve in `moves`, net of undo. A level without a par, which analytics give as 0, has nothing to fall short of. */
export function starsFor(moves: number, { par, twoStarSlack }: StarLimits<number | null>): Stars {
  if (!par || moves <= par) return MAX_STARS;
  return moves <= par + twoStarSlack ? 2 : 1;
}

/** What a trial of rules compares of an attempt. It has no stars unless it is solved. */
export function measureStars({ stars }: { readonly stars: number | null }): Record<string, number | boolean> {
  return { solvedShare: stars !== null, threeStarShare: stars === MAX_STARS, starsPerMatch: stars ?? 0 };
}
