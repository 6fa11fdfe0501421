import type { Moments } from '#analytics/moments';
import type { ExperimentResults } from '#protocol/experiments';
import { dayOf } from '../analytics/played-at';
import type { Metric } from './metrics';
import { armAttemptSlice, armReturnedSlice } from './slices';

type Replays = ExperimentResults['arms'][number]['replays'];

export function outcomeSlice({ source }: Metric, version: number, until: number, did: 0 | 1): string | undefined {
  if (source.kind === 'retention') return armReturnedSlice.of({ version, day: source.day, before: dayOf(until), did });
  if (source.kind !== 'level') return undefined;
  return armAttemptSlice.of({ version, level: source.level, outcome: source.outcome, did });
}

/** Those who did what the metric counts, and those who had the chance and did not. `attempts` reached its level. */
export function outcomeReplays(
  metric: Metric,
  version: number,
  total: Moments,
  attempts: number,
  until: number,
): Replays {
  const { source } = metric;
  const group = (label: string, n: number, did: 0 | 1): Replays[number] => {
    return { label, n, slice: outcomeSlice(metric, version, until, did) ?? '' };
  };
  if (source.kind === 'retention')
    return [group('Came back', total.sum, 1), group('Did not come back', total.units - total.sum, 0)];
  if (source.kind !== 'level') return [];
  if (source.outcome === 'reached') return [group('Reached it', total.sum, 1)];
  const done = source.outcome === 'clean-solve' ? 'Solved it cleanly' : 'Got three stars';
  return [group(done, total.sum, 1), group('Tried, and did not', attempts - total.sum, 0)];
}
