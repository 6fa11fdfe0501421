import { clusteredMean, share } from '#analytics/index';
import { parOf, scoringOf, type Rules } from '#engines/collapse/rules';
import { MAX_STARS, starsFor } from '#engines/collapse/stars';
import type { Comparison, Measure } from '#protocol/figures';
import { firstAttemptSlice } from '../../analytics/difficulty/first-attempt-slice';
import { within } from '../../analytics/filter';
import { MAX_CHANGED_SHOWN, type Preview } from '../../analytics/game-analytics';
import { approaches, careers, gatesOf, heldShare, resultsByPlayer, type Gate } from './gates';
import { attemptsWhere, moveCounts } from './par';
import { decodeResult, encodeResult, type Result } from './result';
import type { CollapseCard, CollapseInquiry } from './tables';

const GATE_ASSUMPTION =
  'Stars are exact. The share held at a gate assumes that everyone plays the same attempts, though a player who is held would try again, and one who is let through might stop sooner.';

/** Bounds one statement. Each result has an attempt, so far fewer would fill the list of changed matches. */
const RESULTS_NAMED = 1000;

export const MEAN_STARS = { key: 'mean-stars', label: 'Stars per solve', unit: 'number', of: 'solves' } as const;

export function threeStarsKey(level: string): string {
  return `three-stars:${level}`;
}

type Counted = Result & { readonly attempts: number };
type Scorer = (result: Result) => number;

/** A par belongs to its board, so an attempt at a board since replaced keeps the par that it had. */
function scorer(cards: readonly CollapseCard[], rules: Rules): Scorer {
  const byLevel = new Map(cards.map((card) => [card.level, card]));
  return ({ level, board, par, moves }) => {
    if (moves === null) return 0;
    const card = byLevel.get(level);
    return starsFor(moves, card?.board === board ? scoringOf(card.content, rules) : { ...rules, par });
  };
}

export async function previewCollapse(inquiry: CollapseInquiry, candidate: Rules): Promise<Preview> {
  const { levels, rules } = inquiry;
  const [before, after] = [scorer(levels, rules), scorer(levels, candidate)];
  const players = await resultsByPlayer(inquiry);
  const results = distinct(players);
  const changed = results.filter((result) => before(result) !== after(result));

  const pars = await threeStarRates(inquiry, candidate);
  const { moved, others } = await gateShares(inquiry, candidate, before, after);
  return {
    matches: count(results),
    players: players.length,
    changedMatches: count(changed),
    before: totals(results, before),
    after: totals(results, after),
    figures: [
      ...pars,
      ...moved,
      { ...MEAN_STARS, exact: true, before: meanStars(players, before), after: meanStars(players, after) },
      ...others,
    ],
    assumption: moved.length + others.length > 0 ? GATE_ASSUMPTION : null,
    changed: await changedMatches(inquiry, changed, before, after),
    changedLabel: 'Stars',
  };
}

function distinct(players: readonly Result[][]): Counted[] {
  const attempts = new Map<Result, number>();
  for (const results of players) for (const result of results) attempts.set(result, (attempts.get(result) ?? 0) + 1);
  return Array.from(attempts, ([result, times]) => ({ ...result, attempts: times }));
}

function count(results: readonly Counted[]): number {
  return results.reduce((sum, { attempts }) => sum + attempts, 0);
}

function totals(
  results: readonly Counted[],
  score: Scorer,
): Record<'stars' | 'threeStars' | 'twoStars' | 'oneStar', number> {
  const earning = (stars: number): number => count(results.filter((result) => score(result) === stars));
  const [oneStar, twoStars, threeStars] = [earning(1), earning(2), earning(3)];
  return { stars: oneStar + 2 * twoStars + 3 * threeStars, threeStars, twoStars, oneStar };
}

export function meanStars(players: readonly Result[][], score: Scorer): Measure {
  const mean = clusteredMean(
    players.map((results) => {
      const solves = results.filter(({ moves }) => moves !== null);
      return { sum: solves.reduce((stars, result) => stars + score(result), 0), count: solves.length };
    }),
  );
  const { low, high } = mean;
  return low === undefined || high === undefined
    ? mean
    : { ...mean, low: Math.max(1, low), high: Math.min(MAX_STARS, high) };
}

/** For each level whose par changes, on first attempts as the recommendation is. */
async function threeStarRates(inquiry: CollapseInquiry, candidate: Rules): Promise<Comparison[]> {
  const levels = inquiry.levels.filter(({ content }) => parOf(content, inquiry.rules) !== parOf(content, candidate));
  if (levels.length === 0) return [];
  const countsOf = await moveCounts({ ...inquiry, levels });
  return levels.map((card) => {
    const { level, board, title, content } = card;
    const counts = countsOf(card);
    const under = (rules: Rules): Measure => {
      const scoring = scoringOf(content, rules);
      const earned = attemptsWhere(counts, (moves) => moves !== null && starsFor(moves, scoring) === MAX_STARS);
      const slice = firstAttemptSlice.of({ level, board, group: 'solved', maxMoves: scoring.par });
      return {
        ...share(
          earned,
          attemptsWhere(counts, () => true),
        ),
        slice,
      };
    };
    const named = { key: threeStarsKey(level), label: `Three stars on ${title} (${level})`, of: 'first attempts' };
    return { ...named, unit: 'share', before: under(inquiry.rules), after: under(candidate), exact: true };
  });
}

/** `moved` are the gates whose own number changes. */
async function gateShares(
  inquiry: CollapseInquiry,
  candidate: Rules,
  before: Scorer,
  after: Scorer,
): Promise<{ moved: Comparison[]; others: Comparison[] }> {
  const players = await careers(inquiry);
  const held = (gate: Gate, score: Scorer): Measure => heldShare(approaches(players, gate, score), gate);
  const shares = { moved: [] as Comparison[], others: [] as Comparison[] };
  const next = gatesOf(inquiry.levels, candidate);
  for (const [index, gate] of gatesOf(inquiry.levels, inquiry.rules).entries()) {
    const changed = next[index] ?? gate;
    if (gate.needs === 0 && changed.needs === 0) continue;
    const named = { key: gate.key, label: `Held at ${gate.name}`, unit: 'share', of: 'players', exact: false } as const;
    const comparison = { ...named, before: held(gate, before), after: held(changed, after) };
    shares[gate.needs === changed.needs ? 'others' : 'moved'].push(comparison);
  }
  return shares;
}

async function changedMatches(
  { db, filter }: CollapseInquiry,
  changed: readonly Result[],
  before: Scorer,
  after: Scorer,
): Promise<Preview['changed']> {
  if (changed.length === 0) return [];
  const rows = await db
    .selectFrom('collapse_attempts')
    .select(['match_id', 'result'])
    .where(within(filter))
    .where('result', 'in', changed.map(encodeResult).sort().slice(0, RESULTS_NAMED))
    .orderBy('started_at', 'desc')
    .orderBy('match_id')
    .limit(MAX_CHANGED_SHOWN)
    .execute();
  return rows.map((row) => {
    const result = decodeResult(row.result);
    return { id: row.match_id, level: result.level, before: before(result), after: after(result) };
  });
}
