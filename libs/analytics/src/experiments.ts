import { chisquare, normal } from 'jstat';
import { checkTally } from './check-tally';
import { MIN_PLAYERS, type Verdict } from './confidence';
import type { Interval, Tally } from './rates';

const ALPHA = 0.05;
const POWER = 0.8;
/** Under this, the arms' sizes are taken to show a fault in assignment or counting. */
export const SAMPLE_RATIO_P = 0.001;

/** The chi-squared test of whether arms of these sizes could have come from these weights, by default equal ones. */
export function sampleRatio(
  counts: readonly number[],
  weights: readonly number[] = counts.map(() => 1),
): { p: number } {
  if (counts.length < 2 || weights.length !== counts.length) {
    throw new RangeError('Expected two counts or more, and a weight for each.');
  }
  if (
    !counts.every((count) => count >= 0 && count < Infinity) ||
    !weights.every((each) => each > 0 && each < Infinity)
  ) {
    throw new RangeError('Expected counts from 0 up, and weights above 0.');
  }
  const perWeight = sum(counts) / sum(weights);
  if (perWeight === 0) return { p: 1 };
  const expected = weights.map((weight) => weight * perWeight);
  const statistic = sum(expected.map((size, arm) => ((counts[arm] as number) - size) ** 2 / size));
  return { p: Math.max(0, 1 - chisquare.cdf(statistic, counts.length - 1)) };
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** An arm's value of a metric. `players` are its independent units. */
export interface ArmEstimate {
  readonly value: number;
  readonly standardError: number;
  readonly players: number;
}

export interface Plan {
  /** In the two arms together. The interval is tightest near this size, and valid at any. */
  readonly plannedPlayers: number;
  /** How many arms are compared with the control. They share the 5% chance of a false winner. */
  readonly comparisons?: number;
}

export interface Difference extends Interval {
  difference: number;
}

/** How many standard errors the asymptotic confidence sequence of Waudby-Smith and others reaches to each side. */
function sequenceReach(players: number, { plannedPlayers, comparisons = 1 }: Plan): number {
  if (!(plannedPlayers > 0 && plannedPlayers < Infinity && comparisons >= 1)) {
    throw new RangeError('Expected plannedPlayers above 0, and at least one comparison.');
  }
  const alpha = ALPHA / comparisons;
  const tuned = (players * (-2 * Math.log(alpha) + Math.log(1 - 2 * Math.log(alpha)))) / plannedPlayers;
  return Math.sqrt(((2 * (tuned + 1)) / tuned) * Math.log(Math.sqrt(tuned + 1) / alpha));
}

/** The second less the first, with an interval that holds however often it is looked at. */
export function compareEstimates(first: ArmEstimate, second: ArmEstimate, plan: Plan): Difference {
  const difference = second.value - first.value;
  const error =
    Math.hypot(first.standardError, second.standardError) || Math.hypot(leastError(first), leastError(second));
  const reach = error * sequenceReach(first.players + second.players, plan);
  return { difference, low: difference - reach, high: difference + reach };
}

/** Where nobody has differed from the rest, the next player still may. This is the error had half of one done so. */
function leastError({ players }: ArmEstimate): number {
  const rate = 0.5 / (players + 1);
  return Math.sqrt((rate * (1 - rate)) / players);
}

/** Two rates differ by at most 1. */
export function betweenRates({ difference, low, high }: Difference): Difference {
  return { difference, low: Math.max(-1, low), high: Math.min(1, high) };
}

function rateEstimate({ successes, trials }: Tally): ArmEstimate {
  const value = successes / trials;
  return { value, standardError: Math.sqrt((value * (1 - value)) / trials), players: trials };
}

/** `compareEstimates` for two rates. With an empty arm, the interval is all of −1 to 1. */
export function compareArms(first: Tally, second: Tally, plan: Plan): Difference {
  for (const { successes, trials } of [first, second]) checkTally(successes, trials);
  if (first.trials === 0 || second.trials === 0) return { difference: 0, low: -1, high: 1 };
  return betweenRates(compareEstimates(rateEstimate(first), rateEstimate(second), plan));
}

export interface Effect {
  /** The smallest difference that is worth finding. */
  readonly difference: number;
  /** Of one player's value in each of the two arms: p(1 − p) for a rate. */
  readonly variances: readonly [number, number];
  readonly comparisons?: number;
}

/** The players that each arm needs to find an effect four times in five: looking once at the end, or at any time. */
export function playersPerArm({ difference, variances, comparisons = 1 }: Effect): {
  fixed: number;
  sequential: number;
} {
  const needs = (reach: number): number =>
    Math.ceil(((reach + normal.inv(POWER, 0, 1)) ** 2 * sum(variances)) / difference ** 2);
  return {
    fixed: needs(normal.inv(1 - ALPHA / comparisons / 2, 0, 1)),
    sequential: needs(sequenceReach(1, { plannedPlayers: 1, comparisons })),
  };
}

export interface Standing {
  /** The `p` of `sampleRatio`. */
  readonly ratio: number;
  /** Those counted in the smaller of the two arms. */
  readonly players: number;
  /** Turned so that above 0 is better. */
  readonly interval: Interval;
  /** It has stopped, or has its planned players. */
  readonly complete: boolean;
}

export function verdictOf({ ratio, players, interval, complete }: Standing): Verdict {
  if (ratio < SAMPLE_RATIO_P) return 'sample-ratio-mismatch';
  if (players < MIN_PLAYERS) return 'too-few-players';
  if (interval.low > 0) return 'better';
  if (interval.high < 0) return 'worse';
  return complete ? 'no-clear-difference' : 'running';
}
