import { sql } from 'kysely';
import { clusteredMean, share } from '#analytics/rates';
import { MAX_STARS, type LevelCard } from '#game/attempts';
import { parsUnder } from '#game/rules';
import type { Comparison, Measure } from '#protocol/figures';
import { countWhere } from '../aggregates';
import { counted } from '../difficulty/attempts';
import { firstAttemptsOf, type AttemptContext } from '../difficulty/difficulty';
import { firstAttemptSlice } from '../difficulty/first-attempt-slice';
import { MAX_CHANGED_SHOWN, type ChangedMatch, type PartPreview } from '../part';
import { attemptsWhere, moveCounts, sampleOf, threeStarLimit } from './move-counts';
import { packResult, resultsByPlayer, resultsWithin, unpackResults, type ParContext, type ParResult } from './results';
import { asAwarded, scorer, type Scorer } from './scorer';

/** Bounds one statement. Each result has an attempt, so far fewer would fill the list of changed matches. */
const RESULTS_NAMED = 1000;

const MEAN_STARS = { key: 'mean-stars', label: 'Stars per solve', unit: 'number', of: 'solves' } as const;

const threeStarsKey = (level: string): string => `three-stars:${level}`;

export async function previewStars(context: ParContext, candidate: object): Promise<PartPreview> {
  const [before, after] = [scorer(context, context.rules), scorer(context, candidate)];
  const players = await resultsByPlayer(context);
  const results = players.flat();
  const differs = (result: ParResult): boolean => before(result) !== after(result);
  const changed = results.filter(differs);
  return {
    figures: await threeStarRates(context, candidate),
    minorFigures: [
      { ...MEAN_STARS, exact: true, before: meanStars(players, before), after: meanStars(players, after) },
    ],
    rescored: {
      matches: results.length,
      players: players.length,
      changedMatches: changed.length,
      before: totals(results, before),
      after: totals(results, after),
      changed: await newestChanged(context, changed, before, after),
      changedLabel: 'Stars',
      async changedIds() {
        const rows = await resultsWithin(context).select(['match_id', 'result']).execute();
        return rows.flatMap(({ match_id, result }) => (unpackResults(result).some(differs) ? match_id : []));
      },
    },
  };
}

function totals(results: readonly ParResult[], score: Scorer): Record<string, number> {
  const stars = results.map(score);
  const [oneStar = 0, twoStars = 0, threeStars = 0] = [1, 2, 3].map((n) => stars.filter((each) => each === n).length);
  return { stars: oneStar + 2 * twoStars + 3 * threeStars, threeStars, twoStars, oneStar };
}

function meanStars(players: readonly ParResult[][], score: Scorer): Measure {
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
export async function threeStarRates(context: AttemptContext, candidate: object): Promise<Comparison[]> {
  const [before, after] = [parsUnder(context.game, context.rules), parsUnder(context.game, candidate)];
  const levels = context.levels.filter((card) => before(card) !== after(card));
  if (levels.length === 0) return [];
  const countsOf = await moveCounts({ ...context, levels });
  return levels.map((card) => {
    const { level, board, title } = card;
    const counts = sampleOf(countsOf(card));
    const attempts = attemptsWhere(counts, () => true);
    const under = (par: number): Measure => {
      const maxMoves = threeStarLimit(par);
      const earned = attemptsWhere(counts, (moves) => moves !== null && moves <= maxMoves);
      return { ...share(earned, attempts), slice: firstAttemptSlice.of({ level, board, group: 'solved', maxMoves }) };
    };
    const named = {
      key: threeStarsKey(level),
      label: context.game.reported ? `Within par on ${title}` : `Three stars on ${title} (${level})`,
      of: 'first attempts',
    };
    return { ...named, unit: 'share', before: under(before(card)), after: under(after(card)), exact: true };
  });
}

async function newestChanged(
  context: ParContext,
  changed: readonly ParResult[],
  before: Scorer,
  after: Scorer,
): Promise<ChangedMatch[]> {
  if (changed.length === 0) return [];
  const rows = await resultsWithin(context)
    .select(['match_id', 'result'])
    .where('result', 'in', [...new Set(changed.map(packResult))].sort().slice(0, RESULTS_NAMED))
    .orderBy('started_at', 'desc')
    .orderBy('match_id')
    .limit(MAX_CHANGED_SHOWN)
    .execute();
  return rows.flatMap(({ match_id: id, result: packed }) =>
    unpackResults(packed).map((result) => ({ id, level: result.level, before: before(result), after: after(result) })),
  );
}

/** From the stars as they were awarded, so that a later upload of a level cannot alter them. */
export async function observeStars(context: ParContext, keys: readonly string[]): Promise<Record<string, Measure>> {
  const measures: Record<string, Measure> = { [MEAN_STARS.key]: meanStars(await resultsByPlayer(context), asAwarded) };
  for (const card of context.levels) {
    const key = threeStarsKey(card.level);
    if (keys.includes(key)) measures[key] = await observeThreeStars(context, card);
  }
  return measures;
}

async function observeThreeStars(context: ParContext, card: LevelCard): Promise<Measure> {
  const { level, board } = card;
  const best = resultsWithin(context).select('match_id').where('level', '=', level).where('stars', '=', MAX_STARS);
  const starred = sql<boolean>`match_id in ${best}`;
  const { attempts, earned, maxMoves } = await firstAttemptsOf({ ...context, levels: [card] })
    .select([
      sql<number>`count(*)`.as('attempts'),
      countWhere(starred).as('earned'),
      sql<number>`coalesce(max(moves) filter (where ${starred}), 0)`.as('maxMoves'),
    ])
    .where('board', '=', board)
    .where(counted(context.now))
    .executeTakeFirstOrThrow();
  return { ...share(earned, attempts), slice: firstAttemptSlice.of({ level, board, group: 'solved', maxMoves }) };
}
