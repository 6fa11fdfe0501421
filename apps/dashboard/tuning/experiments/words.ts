import { MIN_PLAYERS, type Verdict } from '#analytics/confidence';
import type { Experiment, ExperimentResults, Metric } from '#protocol/experiments';
import { formatDifference } from '@/reports/format';
import { formatNumber, plural } from '@/ui/format';
import type { Tone } from '@/ui/inline';

export type Arm = ExperimentResults['arms'][number];
export type Difference = NonNullable<Arm['against']>;

export const unitsOf = (unit: Experiment['unit']): string => (unit === 'match' ? 'matches' : 'players');
export const countOf = (count: number, unit: Experiment['unit']): string => plural(count, unit, unitsOf(unit));

export const isLevelMetric = (key: string): boolean => key.includes(':') && !key.startsWith('counter:');
export const LEVEL_METRIC_NOTE = 'It is a share of everyone who entered, whether or not they reached the level.';

export function formatSigned(value: number, unit: Metric['unit']): string {
  return Math.abs(value) < 1e-9 ? '0' : formatDifference(value, unit);
}

/** "−0.7 to +12.7 pts". */
export function formatRange({ low, high }: Difference, unit: Metric['unit']): string {
  return `${formatSigned(low, unit).replace(' pts', '')} to ${formatSigned(high, unit)}`;
}

export const VERDICT_BADGES: Readonly<Record<Verdict, readonly [string, Tone]>> = {
  'too-few-players': ['Too few counted', 'neutral'],
  'sample-ratio-mismatch': ['No result', 'bad'],
  running: ['Too early to tell', 'info'],
  better: ['Better', 'good'],
  worse: ['Worse', 'warn'],
  'no-clear-difference': ['No clear difference', 'neutral'],
};

function findingOf({ measured, arms }: ExperimentResults, { against, name }: Arm): string {
  if (!against) return '';
  const { unit, label } = measured;
  const size = formatSigned(Math.abs(against.difference), unit).replace('+', '');
  const gap = size === '0' ? 'the same' : `${size} ${against.difference > 0 ? 'higher' : 'lower'}`;
  const compared = `${gap} in “${name}” ${size === '0' ? 'as' : 'than'} in “${arms[0]?.name}”`;
  return `${label}: ${compared}. The true difference is likely ${formatRange(against, unit)}.`;
}

export function verdictWords(results: ExperimentResults): { title: string; detail: string } {
  const { verdict, winner, unit, status, arms } = results;
  const [units, running, others] = [unitsOf(unit), status === 'running', arms.slice(1)];
  const only = others.length === 1 ? others[0] : undefined;
  const featured = only ?? others.find(({ name }) => name === winner);
  const finding = featured ? findingOf(results, featured) : '';
  switch (verdict) {
    case 'too-few-players':
      return {
        title: running ? `Too few ${units} so far` : `Too few ${units} to tell`,
        detail: `Arms are compared once each has ${MIN_PLAYERS} ${units} counted${running ? '.' : ', and it stopped before then.'}`,
      };
    case 'sample-ratio-mismatch':
      return {
        title: 'This result cannot be trusted',
        detail: `The arms differ in size by more than chance explains, so no result is shown. Something may keep one arm’s ${units} from starting, such as a level that does not load. Find that, then test again.`,
      };
    case 'running':
      return {
        title: 'Too early to tell',
        detail: `${finding} No arm is clearly better yet, so let it run. Looking often does no harm.`,
      };
    case 'better':
      return { title: `“${winner}” is better`, detail: finding };
    case 'worse':
      return {
        title: only ? `“${only.name}” is worse` : `Every other arm is worse than “${winner}”`,
        detail: finding || 'Each is clearly behind the control.',
      };
    case 'no-clear-difference':
      return {
        title: 'No clear difference',
        detail: `${finding} ${running ? 'It has reached its plan' : 'It stopped'} with no arm clearly better. A smaller effect may still be there.`,
      };
  }
}

/** Why fewer are counted than have entered; null when all are. */
export function uncountedWords({ players, counted, metric, unit, status }: ExperimentResults): string | null {
  if (counted >= players) return null;
  const lead = `${formatNumber(players - counted)} of the ${countOf(players, unit)} that entered ${players - counted === 1 ? 'is' : 'are'} not counted`;
  const day = /^retention-(\d+)$/.exec(metric)?.[1];
  if (!day) return `${lead}: a match counts once it has ended.`;
  return status === 'running'
    ? `${lead} yet: a player counts once day ${day} after entering is over.`
    : `${lead}: their day ${day} was not over when the experiment stopped.`;
}
