import { sql } from 'kysely';
import { recommendPar, type MoveCount, type ParRecommendation } from '#analytics/index';
import { parOf } from '#engines/collapse/rules';
import type { Concern } from '#protocol/analytics';
import type { Chart } from '#protocol/figures';
import { counted } from '../../analytics/difficulty/attempts';
import { firstAttemptsOf } from '../../analytics/difficulty/difficulty';
import { firstAttemptSlice } from '../../analytics/difficulty/first-attempt-slice';
import type { CollapseCard, CollapseInquiry } from './tables';

/** Longer solves share the histogram's last bar, unless the par is out there too. */
const BARS_FROM_OPTIMUM = 20;

export type Advice = Omit<ParRecommendation, 'optimum'> & { level: string; title: string; optimum: number | null };

/** How many counted first attempts took each number of moves, for the inquiry's levels. */
export async function moveCounts(inquiry: CollapseInquiry): Promise<(card: CollapseCard) => MoveCount[]> {
  const rows = await firstAttemptsOf(inquiry)
    .select(({ fn }) => [
      'level',
      'board',
      'solved',
      sql<number>`moves * solved`.as('taken'),
      fn.countAll<number>().as('attempts'),
    ])
    .where(counted(inquiry.now))
    .groupBy(['level', 'board', 'solved', 'taken'])
    .execute();
  return (card) =>
    rows
      .filter(({ level, board }) => level === card.level && board === card.board)
      .map(({ solved, taken, attempts }) => ({ moves: solved ? taken : null, attempts }));
}

/** Where curves and charts start: at the optimum, or for a visitor, who is not told it, at the fewest moves seen. */
function fewestMoves({ designer, rules }: CollapseInquiry, card: CollapseCard, counts: readonly MoveCount[]): number {
  if (designer) return card.optimum;
  return Math.min(parOf(card.content, rules), ...counts.map(({ moves }) => moves ?? Infinity));
}

export async function advisePars(inquiry: CollapseInquiry, target: number): Promise<Advice[]> {
  const countsOf = await moveCounts(inquiry);
  return inquiry.levels.map((card) => {
    const { level, title, content } = card;
    const [counts, currentPar] = [countsOf(card), parOf(content, inquiry.rules)];
    const advice = recommendPar({ counts, optimum: fewestMoves(inquiry, card, counts), currentPar, target });
    return { level, title, ...advice, ...(!inquiry.designer && { optimum: null, optimumExceedsTarget: false }) };
  });
}

export async function parConcerns(inquiry: CollapseInquiry, target: number): Promise<Concern[]> {
  return (await advisePars(inquiry, target)).flatMap((advice): Concern[] => {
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

export async function movesChart(inquiry: CollapseInquiry, card: CollapseCard): Promise<Chart> {
  const { level, board, content } = card;
  const counts = (await moveCounts({ ...inquiry, levels: [card] }))(card);
  const [first, par] = [fewestMoves(inquiry, card, counts), parOf(content, inquiry.rules)];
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
