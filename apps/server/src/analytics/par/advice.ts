import { sql, type Kysely } from 'kysely';
import { recommendPar, type MoveCount, type ParRecommendation } from '#analytics/index';
import type { LevelCard } from '#game/attempts';
import { parsUnder } from '#game/rules';
import type { Concern } from '#protocol/analytics';
import type { Chart } from '#protocol/figures';
import { query } from '../../projections/query';
import { counted, type AttemptTables } from '../difficulty/attempts';
import { firstAttemptsOf, type AttemptContext } from '../difficulty/difficulty';
import { firstAttemptSlice } from '../difficulty/first-attempt-slice';
import { cardOf, contextOf, type Question } from '../question';
import { parDeclaredBy } from './scorer';

/** Longer solves share the histogram's last bar, unless the par is out there too. */
const BARS_FROM_OPTIMUM = 20;

export type Advice = Omit<ParRecommendation, 'optimum'> & { level: string; title: string; optimum: number | null };

/** How many counted first attempts took each number of moves, for the context's levels. */
export async function moveCounts(context: AttemptContext): Promise<(card: LevelCard) => MoveCount[]> {
  const rows = await firstAttemptsOf(context)
    .select(({ fn }) => [
      'level',
      'board',
      'solved',
      sql<number>`moves * solved`.as('taken'),
      fn.countAll<number>().as('attempts'),
    ])
    .where(counted(context.now))
    .groupBy(['level', 'board', 'solved', 'taken'])
    .execute();
  return (card) =>
    rows
      .filter(({ level, board }) => level === card.level && board === card.board)
      .map(({ solved, taken, attempts }) => ({ moves: solved ? taken : null, attempts }));
}

/** A level that has no par, which is given as 0, awards three stars for any solve. */
export function threeStarLimit(par: number): number {
  return par || Number.MAX_SAFE_INTEGER;
}

/** Where curves and charts start: at the optimum, or where that is unknown or not to be told, at the fewest moves seen. */
function fewestMoves({ designer }: AttemptContext, card: LevelCard, par: number, counts: readonly MoveCount[]): number {
  if (designer && card.optimum !== undefined) return card.optimum;
  const seen = [par || null, ...counts.map(({ moves }) => moves)].filter((moves) => moves !== null);
  return seen.length > 0 ? Math.min(...seen) : 1;
}

export async function advisePars(context: AttemptContext, target: number): Promise<Advice[]> {
  const [countsOf, parOf] = [await moveCounts(context), parsUnder(context.game, context.rules)];
  return context.levels.map((card) => {
    const { level, title } = card;
    const [counts, currentPar] = [countsOf(card), parOf(card)];
    const optimum = fewestMoves(context, card, currentPar, counts);
    const advice = recommendPar({ counts, optimum, currentPar: threeStarLimit(currentPar), target });
    const showsOptimum = context.designer && card.optimum !== undefined;
    return {
      level,
      title,
      ...advice,
      currentPar,
      ...(!showsOptimum && { optimum: null, optimumExceedsTarget: false }),
    };
  });
}

export async function parConcerns(context: AttemptContext, target: number): Promise<Concern[]> {
  return (await advisePars(context, target)).flatMap((advice): Concern[] => {
    const { level, title, players, confidence, currentPar, par, verdict } = advice;
    const about = { level, title, players, confidence, currentPar, par, expected: advice.achieved ?? target };
    if (verdict === 'change') {
      return [{ kind: 'par', ...about, value: advice.current ?? 0, low: advice.currentLow, high: advice.currentHigh }];
    }
    const ceiling = advice.curve.at(-1);
    if (verdict !== 'unreachable' || !ceiling) return [];
    return [{ kind: 'unreachable', ...about, value: ceiling.share, low: ceiling.low, high: ceiling.high }];
  });
}

export function attemptsWhere(counts: readonly MoveCount[], holds: (moves: number | null) => boolean): number {
  return counts.reduce((sum, { moves, attempts }) => (holds(moves) ? sum + attempts : sum), 0);
}

export async function movesChart(context: AttemptContext, card: LevelCard): Promise<Chart> {
  const { level, board } = card;
  const counts = (await moveCounts({ ...context, levels: [card] }))(card);
  const par = parsUnder(context.game, context.rules)(card);
  const first = fewestMoves(context, card, par, counts);
  const longest = Math.max(par + 1, ...counts.map(({ moves }) => moves ?? 0));
  const last = Math.min(longest, Math.max(par + 1, first + BARS_FROM_OPTIMUM));
  const bars = Array.from({ length: last - first + 1 }, (_, extra) => {
    const minMoves = first + extra;
    const maxMoves = minMoves === last ? longest : minMoves;
    return {
      label: maxMoves > minMoves ? `${minMoves}+` : String(minMoves),
      value: attemptsWhere(counts, (moves) => moves !== null && moves >= minMoves && moves <= maxMoves),
      slice: firstAttemptSlice.of({ level, board, group: 'solved', minMoves, maxMoves }),
    };
  });
  const unsolved = {
    label: 'Did not solve',
    value: attemptsWhere(counts, (moves) => moves === null),
    slice: firstAttemptSlice.of({ level, board, group: 'unsolved' }),
  };
  return {
    key: 'moves',
    label: 'Moves on the first attempt',
    description: 'Net of undo. Those who quit, restarted or went idle are the last bar.',
    unit: 'count',
    of: 'first attempts',
    xLabel: 'Moves',
    yLabel: 'First attempts',
    n: attemptsWhere(counts, () => true),
    layout: 'columns',
    bars: [...bars, unsolved],
  };
}

/** Of one level when `level` is given. */
export const parsQuery = query(
  async (db: Kysely<AttemptTables>, asked: Question & { target: number; level?: string }) => {
    const context = contextOf(db, asked);
    parDeclaredBy(context.game);
    const levels = asked.level === undefined ? asked.levels : [cardOf(context, asked.level)];
    return { target: asked.target, items: await advisePars({ ...context, levels }, asked.target) };
  },
);
