import type { Append } from '#game/append';
import type { ArmShipped, ExperimentStarted, StoredArm } from '#game/catalog';
import type { ChangedValue } from '#protocol/catalog';

export interface Arm extends StoredArm {
  /** Against what was published at the start. */
  readonly inForce: ChangedValue[];
  readonly differences: readonly { readonly id: string; readonly differences: string[] }[];
}

export interface Experiment
  extends Omit<ExperimentStarted, 'type'>, Pick<Append, 'actor' | 'at' | 'commandId' | 'digest'> {
  readonly arms: readonly Arm[];
  readonly baseVersion: number;
  /** How many changes of levels came before it. */
  readonly levelChangesBefore: number;
  readonly stoppedAt: number | null;
  readonly shipped: (Pick<ArmShipped, 'arm' | 'version'> & { readonly at: number }) | null;
}

interface Experiments {
  readonly experiments: readonly Experiment[];
}

export function runningExperiment({ experiments }: Experiments): Experiment | undefined {
  const last = experiments.at(-1);
  return last?.stoppedAt === null ? last : undefined;
}

export function armWithVersion({ experiments }: Experiments, version: number | undefined): Arm | undefined {
  return experiments.flatMap(({ arms }) => arms).find((arm) => arm.version === version);
}

/** The levels that an experiment measures, replaces or sets a rule for. */
export function levelsOf({ metric, arms }: Experiment): Set<string> {
  const own = arms.flatMap(({ levels, inForce }) => [
    ...levels.map(({ id }) => id),
    ...inForce.flatMap(({ rule }) => rule.slice(1, 2)),
  ]);
  const { kind, subject } = splitMetric(metric);
  return new Set(subject === undefined || kind === 'counter' ? own : [...own, subject]);
}

/** A metric's key is its kind, and for some kinds a colon and a level's id or a counter's name. */
export function splitMetric(key: string): { kind: string; subject: string | undefined } {
  const colon = key.indexOf(':');
  return colon < 0 ? { kind: key, subject: undefined } : { kind: key.slice(0, colon), subject: key.slice(colon + 1) };
}
