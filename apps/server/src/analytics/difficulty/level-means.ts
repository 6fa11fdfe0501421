import { clusteredMean, medianInterval, type Interval } from '#analytics/index';
import type { LevelCard } from '#game/attempts';
import { countWhere } from '../aggregates';
import { firstAttemptsOf, type AttemptContext, type LevelTally } from './difficulty';
import { inGroup } from './first-attempt-slice';

export type MeanKey = 'attemptsPerSolve' | 'medianSeconds' | 'movesOverOptimum' | 'missesPerWord' | 'hintsPerAttempt';

/** The interval of each of a level's averages, where enough players stand behind it. */
export async function meanIntervals(
  context: AttemptContext,
  card: LevelCard,
  { seconds }: LevelTally,
): Promise<Record<MeanKey, Partial<Interval>>> {
  const columns = ['attempts', 'solves', 'solved', 'moves', 'hints', 'misses', 'found'] as const;
  const kinds = await firstAttemptsOf({ ...context, levels: [card] })
    .select(({ fn }) => [
      ...columns,
      fn.countAll<number>().as('started'),
      countWhere(inGroup('counted', context.now)).as('counted'),
    ])
    .where('board', '=', card.board)
    .groupBy(columns)
    .execute();
  type Kind = (typeof kinds)[number];
  const interval = (
    among: 'started' | 'counted',
    ratioOf: (kind: Kind) => [sum: number, count: number],
  ): Partial<Interval> => {
    const { low, high } = clusteredMean(
      kinds.flatMap((kind) => {
        const [sum, count] = ratioOf(kind);
        return Array<{ sum: number; count: number }>(kind[among]).fill({ sum, count });
      }),
    );
    return { low, high };
  };
  const perSolve = interval('started', ({ attempts, solves }) => [attempts, solves]);
  return {
    // A solve takes at least one attempt.
    attemptsPerSolve: { ...perSolve, low: perSolve.low === undefined ? undefined : Math.max(1, perSolve.low) },
    medianSeconds: medianInterval(seconds) ?? {},
    movesOverOptimum: interval('started', ({ moves, solved }) =>
      solved && moves !== null ? [moves - (card.optimum ?? 0), 1] : [0, 0],
    ),
    missesPerWord: interval('counted', ({ misses, found }) => [misses, found]),
    hintsPerAttempt: interval('counted', ({ hints }) => [hints, 1]),
  };
}
