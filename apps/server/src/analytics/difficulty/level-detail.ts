import { share, type Interval } from '#analytics/index';
import type { LevelCard } from '#game/attempts';
import type { Game } from '#game/game';
import type { LevelDifficulty } from '#protocol/analytics';
import type { Bar, Chart, Figure, MissingField } from '#protocol/figures';
import type { AttemptContext, LevelTally } from './difficulty';
import { firstAttemptSlice, type Group } from './first-attempt-slice';
import { meanIntervals, type MeanKey } from './level-means';

const FIRST_ATTEMPTS = 'first attempts';
const SOLVES = 'solved first attempts';

/** Each bin of solving time, by its label, ends before this many seconds. */
const TIME_BINS: readonly (readonly [string, number])[] = [
  ['Under 15 s', 15],
  ['15–30 s', 30],
  ['30–60 s', 60],
  ['1–2 min', 120],
  ['2–4 min', 240],
  ['4–8 min', 480],
  ['8 min or more', Infinity],
];

/** The figures and charts that a level of any game has. */
export async function commonDetail(
  context: AttemptContext,
  card: LevelCard,
  tally: LevelTally,
  summary: LevelDifficulty,
): Promise<{ figures: Figure[]; charts: Chart[] }> {
  const figures = figuresOf(context, card, tally, summary, await meanIntervals(context, card, tally));
  return {
    figures,
    charts: [endingsChart(context.game, card, tally), timeChart(context.game, card, tally)],
  };
}

function sliceOf({ level, board }: LevelCard, group: Group): string {
  return firstAttemptSlice.of({ level, board, group });
}

function figuresOf(
  { game, designer }: AttemptContext,
  card: LevelCard,
  tally: LevelTally,
  summary: LevelDifficulty,
  intervals: Record<MeanKey, Partial<Interval>>,
): Figure[] {
  const { players, clean, solved, reached, cleared, left, solves, found, withMoves, seconds } = tally;
  const rate = (key: string, label: string, of: string, count: number, n: number, group: Group): Figure => {
    return { key, label, unit: 'share', of, ...share(count, n), slice: sliceOf(card, group) };
  };
  const mean = (key: MeanKey, label: string, of: string, n: number, group: Group): Figure => {
    const unit = key === 'medianSeconds' ? 'seconds' : 'number';
    return { key, label, unit, of, n, value: summary[key], ...intervals[key], slice: sliceOf(card, group) };
  };
  const thing = game.attempts?.missesPer;
  const needing = (missing: MissingField, figure: Figure): Figure =>
    figure.n === 0 && solved > 0 ? { ...figure, missing } : figure;
  const showsOptimum = designer && (card.optimum !== undefined || game.reported);
  const overOptimum = `Moves over the ${game.reported ? 'fewest seen' : 'optimum'}`;
  const lost = game.reported ? 'Not solved at first' : 'Not solved cleanly at first';
  return [
    rate('difficulty', lost, FIRST_ATTEMPTS, players - clean, players, 'unclean'),
    rate('cleared', 'Solved in the end', 'players', cleared, reached, 'cleared'),
    rate('left', 'Left without solving', 'players', left, reached, 'left'),
    mean('attemptsPerSolve', 'Attempts per solve', 'solves', solves, 'cleared'),
    needing('seconds', mean('medianSeconds', 'Median time to solve', SOLVES, seconds.length, 'solved')),
    thing ? mean('missesPerWord', `Misses per ${thing}`, `${thing}s`, found, 'counted') : [],
    showsOptimum ? needing('moves', mean('movesOverOptimum', overOptimum, SOLVES, withMoves, 'solved')) : [],
    game.reported ? [] : mean('hintsPerAttempt', 'Hints per attempt', FIRST_ATTEMPTS, players, 'counted'),
  ].flat();
}

function endingsChart({ reported }: Game, card: LevelCard, { started, players, clean, solved }: LevelTally): Chart {
  const endings: [string, number, Group][] = reported
    ? [
        ['Solved', solved, 'solved'],
        ['Did not solve', players - solved, 'unsolved'],
      ]
    : [
        ['Solved cleanly', clean, 'clean'],
        ['Solved with help', solved - clean, 'helped'],
        ['Did not solve', players - solved, 'unsolved'],
        ['Still playing', started - players, 'pending'],
      ];
  return {
    key: 'endings',
    label: 'How first attempts ended',
    description: reported
      ? undefined
      : 'Help is a hint or an undo. An attempt left idle for 30 minutes counts as not solved.',
    unit: 'count',
    of: FIRST_ATTEMPTS,
    xLabel: 'Ending',
    yLabel: 'First attempts',
    n: started,
    layout: 'rows',
    bars: endings.map(([label, value, group]) => ({ label, value, slice: sliceOf(card, group) })),
  };
}

function timeChart({ reported }: Game, card: LevelCard, { players, solved, seconds }: LevelTally): Chart {
  const { level, board } = card;
  const bars = TIME_BINS.map(([label, end], index): Bar => {
    const minSeconds = TIME_BINS[index - 1]?.[1] ?? 0;
    const maxSeconds = end === Infinity ? undefined : end - 1;
    const value = seconds.filter((taken) => taken >= minSeconds && taken < end).length;
    return { label, value, slice: firstAttemptSlice.of({ level, board, group: 'solved', minSeconds, maxSeconds }) };
  });
  const untimed = solved - seconds.length;
  if (untimed > 0) bars.push({ label: 'Time not reported', value: untimed, slice: sliceOf(card, 'without-seconds') });
  return {
    key: 'time',
    label: 'Time to solve',
    description: reported ? undefined : 'Breaks of 30 minutes or more are left out.',
    unit: 'count',
    of: FIRST_ATTEMPTS,
    xLabel: 'Time played',
    yLabel: 'First attempts',
    n: players,
    layout: 'columns',
    bars: [...bars, { label: 'Did not solve', value: players - solved, slice: sliceOf(card, 'unsolved') }],
    ...(untimed > 0 && untimed === solved && { missing: 'seconds' }),
  };
}
