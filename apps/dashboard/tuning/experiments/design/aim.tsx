import type { ReactNode } from 'react';
import type { Experiment, listExperiments } from '#protocol/experiments';
import type { ResponseOf } from '#protocol/route';
import { levelName } from '@/reports/level-link';
import { Select } from '@/ui/field';
import { sentenceCase } from '@/ui/format';
import { useLevelsInPlay } from '../../levels/levels-in-play';
import { LEVEL_METRIC_NOTE } from '../words';
import type { Subject } from './arms';

export type OfferedMetric = ResponseOf<typeof listExperiments>['metrics'][number];

/** What an experiment is judged by. */
export interface Aim {
  readonly metric: OfferedMetric;
  /** Empty until one is chosen. */
  readonly level: string;
  readonly goal: Experiment['goal'];
}

const GOALS = [
  { value: 'increase', label: 'Higher' },
  { value: 'decrease', label: 'Lower' },
];

/** Null while it lacks its level. */
export function metricKeyOf({ metric, level }: Aim): string | null {
  if (!metric.perLevel) return metric.key;
  return level ? `${metric.key}:${level}` : null;
}

const wordsIn = (name: string): string[] =>
  sentenceCase(name)
    .toLowerCase()
    .split(/\W+/)
    .map((word) => word.replace(/s$/, ''));

/** One level's stars for its par, its solves for its board, else retention, else the counter named most like the rule. */
export function suggestedAim(
  { differences, levels }: Subject,
  metrics: readonly OfferedMetric[],
  parRule?: string,
): Aim | null {
  const offered = (key: string): OfferedMetric | undefined => metrics.find((metric) => metric.key === key);
  const [first] = differences;
  const par = first && first.path[0] === parRule ? first : undefined;
  const level = levels?.ids[0] ?? par?.path[1] ?? '';
  const stars = par && differences.length === 1 && offered('three-stars');
  if (stars) return { metric: stars, level, goal: Number(par.after) < Number(par.before) ? 'decrease' : 'increase' };
  const changed = new Set(differences.flatMap(({ path }) => path.flatMap(wordsIn)));
  const likeness = ({ label }: OfferedMetric): number => wordsIn(label).filter((word) => changed.has(word)).length;
  const metric =
    (levels?.ids.length === 1 ? offered('clean-solve') : undefined) ??
    offered('retention-1') ??
    metrics.toSorted((one, other) => likeness(other) - likeness(one))[0];
  return metric ? { metric, level, goal: 'increase' } : null;
}

interface AimFieldsProps {
  aim: Aim;
  suggested: OfferedMetric;
  metrics: readonly OfferedMetric[];
  onChange: (aim: Aim) => void;
}

export function AimFields({ aim, suggested, metrics, onChange }: AimFieldsProps): ReactNode {
  const { metric, level, goal } = aim;
  const levels = useLevelsInPlay(metric.perLevel) ?? (level ? [{ level, title: level }] : []);
  return (
    <>
      <Select
        label="Metric"
        className={metric.perLevel ? 'sm:col-span-4' : 'sm:col-span-6'}
        hint={`${metric.key === suggested.key ? 'Suggested for this change.' : 'It alone decides.'} ${metric.perLevel ? LEVEL_METRIC_NOTE : 'The others are shown as context.'}`}
        value={metric.key}
        options={metrics.map(({ key, label }) => ({ value: key, label }))}
        onChange={(chosen) => onChange({ ...aim, metric: metrics.find(({ key }) => key === chosen) ?? metric })}
      />
      {metric.perLevel && (
        <Select
          label="Level"
          className="sm:col-span-2"
          none={level ? undefined : 'Choose one'}
          value={level}
          options={levels.map((each) => ({ value: each.level, label: levelName(each) }))}
          onChange={(chosen) => onChange({ ...aim, level: chosen })}
        />
      )}
      <Select
        label="Better is"
        className="sm:col-span-2"
        value={goal}
        options={GOALS}
        onChange={(chosen) => onChange({ ...aim, goal: chosen as Aim['goal'] })}
      />
    </>
  );
}
