import type { MoveCount } from '#analytics/index';
import type { LevelCard } from '#game/attempts';
import { parsUnder } from '#game/rules';
import type { Bar, Chart } from '#protocol/figures';
import type { AttemptContext } from '../difficulty/difficulty';
import { firstAttemptSlice, type Group } from '../difficulty/first-attempt-slice';
import { fewestMoves } from './advice';
import { attemptsWhere, moveCounts } from './move-counts';

/** Longer solves share the histogram's last bar, unless the par is out there too. */
const BARS_FROM_OPTIMUM = 20;
const WIDTHS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
const SHARE_SPANNED = 0.95;

/** A reported game's solves may spread over hundreds of moves, so its bars widen until they span nearly all. */
function barWidth(counts: readonly MoveCount[], first: number, par: number): number {
  const solves = attemptsWhere(counts, (moves) => moves !== null);
  const spans = (width: number): boolean => {
    const end = first + width * BARS_FROM_OPTIMUM;
    return par <= end && attemptsWhere(counts, (moves) => moves !== null && moves <= end) >= SHARE_SPANNED * solves;
  };
  return WIDTHS.find(spans) ?? Math.max(...WIDTHS);
}

export async function movesChart(context: AttemptContext, card: LevelCard): Promise<Chart> {
  const { level, board } = card;
  const { reported } = context.game;
  const { known: counts, unknown } = (await moveCounts({ ...context, levels: [card] }))(card);
  const par = parsUnder(context.game, context.rules)(card);
  const fewest = fewestMoves(context, card, par, counts);
  const width = reported ? barWidth(counts, fewest, par) : 1;
  const first = fewest - (fewest % width);
  const longest = counts.reduce((most, { moves }) => Math.max(most, moves ?? 0), Math.max(first, par + 1));
  const last = Math.min(longest, Math.max(par + 1, fewest + width * BARS_FROM_OPTIMUM));
  const bars = Array.from({ length: Math.floor((last - first) / width) + 1 }, (_, index): Bar => {
    const minMoves = first + index * width;
    const end = minMoves + width - 1;
    const maxMoves = end >= last ? Math.max(end, longest) : end;
    return {
      label: maxMoves > end ? `${minMoves}+` : width > 1 ? `${minMoves}–${end}` : String(minMoves),
      value: attemptsWhere(counts, (moves) => moves !== null && moves >= minMoves && moves <= maxMoves),
      slice: firstAttemptSlice.of({ level, board, group: 'solved', minMoves, maxMoves }),
    };
  });
  const barOf = (label: string, value: number, group: Group): Bar => {
    return { label, value, slice: firstAttemptSlice.of({ level, board, group }) };
  };
  const unsolved = attemptsWhere(counts, (moves) => moves === null);
  const n = attemptsWhere(counts, () => true) + unknown;
  return {
    key: 'moves',
    label: 'Moves on the first attempt',
    description: reported
      ? 'As reported. Those who did not win are the last bar.'
      : 'Net of undo. Those who quit, restarted or went idle are the last bar.',
    unit: 'count',
    of: 'first attempts',
    xLabel: 'Moves',
    yLabel: 'First attempts',
    n,
    layout: 'columns',
    bars: [
      ...bars,
      ...(unknown > 0 ? [barOf('Moves not reported', unknown, 'without-moves')] : []),
      barOf('Did not solve', unsolved, 'unsolved'),
    ],
    ...(unknown > 0 && unknown + unsolved === n && { missing: 'moves' }),
  };
}
