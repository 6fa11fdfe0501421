import { MIN_PLAYERS } from './confidence';
import type { Estimate } from './rates';

/** With fewer levels that `MIN_PLAYERS` have played, a score gives only a rank. */
export const MIN_CALIBRATION_LEVELS = 10;
/** The share of levels whose difficulty should fall within their range. */
export const RANGE_COVERAGE = 0.8;

export interface PlayedLevel {
  readonly score: number;
  readonly players: number;
  readonly difficulty: number;
}

/** The log-odds of difficulty, as a straight line in the score. */
interface Line {
  intercept: number;
  slope: number;
}

export interface Fit extends Line {
  /** Half a range's width, in log-odds. */
  margin: number;
}

/** Plain data, which is all that `placeScore` needs. */
export interface Calibration {
  /** Of the game's levels, from the lowest. */
  scores: number[];
  /** How many of those enough players have played. */
  played: number;
  fit: Fit | null;
}

export interface Placing {
  /** 1 for the easiest: one more than the number of the game's levels that score lower. */
  rank: number;
  /** With its range; null until the game is calibrated. */
  difficulty: Estimate | null;
}

/** Half a player is added to each side, so that a level that all or none fail has odds too. */
function logOdds({ difficulty, players }: PlayedLevel): number {
  return Math.log((difficulty * players + 0.5) / ((1 - difficulty) * players + 0.5));
}

const shareAt = (odds: number): number => 1 / (1 + Math.exp(-odds));

/** Least squares from the sums, which lets a point be left out at no cost. A higher score never means easier. */
function lineFrom(n: number, x: number, y: number, xx: number, xy: number): Line {
  const spread = xx - (x * x) / n;
  const slope = spread > 1e-9 ? Math.max(0, (xy - (x * y) / n) / spread) : 0;
  return { intercept: (y - slope * x) / n, slope };
}

function fitTo(levels: readonly PlayedLevel[]): Fit {
  const points = levels.map((level) => ({ x: level.score, y: logOdds(level) }));
  const n = points.length;
  let [sx, sy, sxx, sxy] = [0, 0, 0, 0];
  for (const { x, y } of points) [sx, sy, sxx, sxy] = [sx + x, sy + y, sxx + x * x, sxy + x * y];
  const errors = Float64Array.from(points, ({ x, y }) => {
    const { intercept, slope } = lineFrom(n - 1, sx - x, sy - y, sxx - x * x, sxy - x * y);
    return Math.abs(y - intercept - slope * x);
  }).sort();
  // A new level's error is as likely to take any of the n + 1 places among these.
  return { ...lineFrom(n, sx, sy, sxx, sxy), margin: errors[Math.ceil(RANGE_COVERAGE * (n + 1)) - 1] as number };
}

/** Takes every level that has a score, played or not. */
export function calibrate(levels: readonly PlayedLevel[]): Calibration {
  const played = levels.filter(({ players }) => players >= MIN_PLAYERS);
  return {
    scores: levels.map(({ score }) => score).sort((one, other) => one - other),
    played: played.length,
    fit: played.length >= MIN_CALIBRATION_LEVELS ? fitTo(played) : null,
  };
}

/** Where a level with this score, such as a draft, stands among a game's levels. */
export function placeScore({ scores, fit }: Calibration, score: number): Placing {
  const lower = scores.findIndex((other) => other >= score);
  const rank = 1 + (lower < 0 ? scores.length : lower);
  if (!fit) return { rank, difficulty: null };
  const odds = fit.intercept + fit.slope * score;
  return {
    rank,
    difficulty: { value: shareAt(odds), low: shareAt(odds - fit.margin), high: shareAt(odds + fit.margin) },
  };
}
