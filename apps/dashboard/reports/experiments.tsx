import { FlaskConical } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Experiment } from '#protocol/experiments';
import type { Option } from '@/ui/field';
import { Notice } from '@/ui/states';
import { pageHref } from './pages';
import { useScope } from './scope';

export function useRunningExperiment(): Experiment | undefined {
  return useScope().experiments.find(({ status }) => status === 'running');
}

export function useExperimentHref(): (id: string) => string {
  const { game, filter } = useScope();
  return (id) => pageHref(game, 'experiment', { id, population: filter.population });
}

export function ExperimentLink({ id, name }: Pick<Experiment, 'id' | 'name'>): ReactNode {
  return (
    <Link href={useExperimentHref()(id)} className="link wrap-anywhere">
      <bdi>{name}</bdi>
    </Link>
  );
}

export function RunningNotice(): ReactNode {
  const running = useRunningExperiment();
  if (!running) return null;
  return (
    <Notice tone="warn" icon={FlaskConical}>
      The experiment <ExperimentLink {...running} /> is running. Until it stops, you can preview changes, but not
      publish rules or the levels that it is about.
    </Notice>
  );
}

/** The published versions and then the arms, each the newest first. They share one series of numbers. */
export function versionOptions(current: number, experiments: readonly Experiment[]): Option<number>[] {
  const arms = experiments.flatMap((experiment) =>
    experiment.arms.map(({ name, rulesVersion }) => ({
      value: rulesVersion,
      label: `Arm “${name}” of “${experiment.name}”`,
    })),
  );
  const taken = new Set(arms.map(({ value }) => value));
  const published = Array.from({ length: current }, (_, index) => current - index).filter((each) => !taken.has(each));
  return [...published.map((value) => ({ value, label: `Version ${value}` })), ...arms];
}
