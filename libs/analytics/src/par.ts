import { MIN_PLAYERS, sampleConfidence, type Confidence } from './confidence';
import { share, wilson, type Interval } from './rates';

export const DEFAULT_PAR_TARGET = 0.5;

/** Beyond this many moves over the optimum, the curve has a point only where it rises. */
const EVERY_PAR_FOR = 1000;

export const PAR_VERDICTS = ['too-few-players', 'unreachable', 'keep', 'change'] as const;
export type ParVerdict = (typeof PAR_VERDICTS)[number];

/** How many first attempts solved a level in this many moves; `moves` is null for those that did not solve it. */
export interface MoveCount {
  readonly moves: number | null;
  readonly attempts: number;
}

export interface ParQuestion {
  readonly counts: readonly MoveCount[];
  readonly optimum: number;
  readonly currentPar: number;
  /** The share of all first attempts that should earn three stars. 0.5 by default. */
  readonly target?: number;
  /** The sample floor. 30 by default. */
  readonly minPlayers?: number;
}

export interface ParPoint extends Interval {
  par: number;
  share: number;
}

export interface ParRecommendation {
  verdict: ParVerdict;
  par: number | null;
  achieved: number | null;
  achievedLow: number | null;
  achievedHigh: number | null;
  players: number;
  confidence: Confidence;
  rangeLow: number | null;
  /** Null when the range is open above. */
  rangeHigh: number | null;
  optimum: number;
  optimumExceedsTarget: boolean;
  currentPar: number;
  current: number | null;
  currentLow: number;
  currentHigh: number;
  solved: number | null;
  curve: ParPoint[];
}

function attemptsOf(counts: readonly MoveCount[]): number {
  return counts.reduce((sum, { attempts }) => sum + attempts, 0);
}

function solvedWithin(counts: readonly MoveCount[], par: number): number {
  return attemptsOf(counts.filter(({ moves }) => moves !== null && moves <= par));
}

/** Quitters stay in the denominator: leaving them out gives a par that is too tight. */
function parCurve(counts: readonly MoveCount[], optimum: number, players: number): ParPoint[] {
  if (players === 0) return [];
  const solves = new Map<number, number>();
  let longest = optimum;
  for (const { moves, attempts } of counts) {
    if (moves === null) continue;
    const par = Math.max(moves, optimum);
    solves.set(par, (solves.get(par) ?? 0) + attempts);
    longest = Math.max(longest, par);
  }
  const near = Array.from({ length: Math.min(longest - optimum + 1, EVERY_PAR_FOR) }, (_, extra) => optimum + extra);
  const far = [...solves.keys()].filter((par) => par >= optimum + EVERY_PAR_FOR).sort((one, other) => one - other);
  let within = 0;
  return [...near, ...far].map((par) => {
    within += solves.get(par) ?? 0;
    return { par, share: within / players, ...wilson(within, players) };
  });
}

/** The smallest whole par, not below the optimum, within which the target share of first attempts solved. */
export function recommendPar(question: ParQuestion): ParRecommendation {
  const { counts, optimum, currentPar, target = DEFAULT_PAR_TARGET, minPlayers = MIN_PLAYERS } = question;
  if (!(target >= 0 && target <= 1)) throw new RangeError(`Expected a target from 0 to 1, got ${target}.`);
  const players = attemptsOf(counts);
  const enough = players > 0 && players >= minPlayers;
  const curve = parCurve(counts, optimum, players);
  const firstToReach = (key: keyof ParPoint): ParPoint | undefined =>
    enough ? curve.find((point) => point[key] >= target) : undefined;

  const best = firstToReach('share');
  const rangeLow = best ? (firstToReach('high')?.par ?? null) : null;
  const rangeHigh = firstToReach('low')?.par ?? null;
  const inRange = rangeLow !== null && currentPar >= rangeLow && currentPar <= (rangeHigh ?? Infinity);
  const current = share(solvedWithin(counts, currentPar), players);
  return {
    verdict: !enough ? 'too-few-players' : !best ? 'unreachable' : inRange ? 'keep' : 'change',
    par: best?.par ?? null,
    achieved: best?.share ?? null,
    achievedLow: best?.low ?? null,
    achievedHigh: best?.high ?? null,
    players,
    confidence: sampleConfidence(players),
    rangeLow,
    rangeHigh,
    optimum,
    optimumExceedsTarget: best?.par === optimum && best.share > target,
    currentPar,
    current: current.value,
    currentLow: current.low,
    currentHigh: current.high,
    solved: curve.at(-1)?.share ?? null,
    curve,
  };
}
