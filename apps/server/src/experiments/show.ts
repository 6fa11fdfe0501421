import type { Game } from '#game/game';
import { patchBetween } from '#game/merge-patch';
import { isoTime, isoTimeOrNull } from '#game/time';
import type { Experiment as ShownExperiment, ExperimentResults } from '#protocol/experiments';
import { cardsOf } from '../analytics/analyst';
import type { Experiment } from '../catalog/experiment';
import type { GameCatalog } from '../catalog/game-catalog';
import type { AuthorOf } from '../staff/staff';
import { findMetric, unitOf } from './metrics';
import { whyNotShippable } from './shipping';

export function showExperiment(
  game: Game,
  catalog: GameCatalog,
  experiment: Experiment,
  authorOf: AuthorOf,
): ShownExperiment {
  const { id, name, baseVersion, metric, goal, plannedPlayers, share, at, stoppedAt, shipped } = experiment;
  const base = catalog.history[baseVersion - 1]?.rules ?? {};
  return {
    id,
    name,
    status: stoppedAt === null ? 'running' : 'stopped',
    baseVersion,
    metric,
    metricLabel: findMetric(game, metric, cardsOf(game, catalog.library))?.label ?? metric,
    goal,
    unit: unitOf(game),
    plannedPlayers,
    share,
    startedAt: isoTime(at),
    author: authorOf(experiment.actor),
    stoppedAt: isoTimeOrNull(stoppedAt),
    shipped: shipped && { arm: shipped.arm, rulesVersion: shipped.version, at: isoTime(shipped.at) },
    shippable: whyNotShippable(catalog, experiment) === null,
    arms: experiment.arms.map(({ name, version, weight, rules, inForce, differences }) => {
      return {
        name,
        rulesVersion: version,
        weight,
        changes: patchBetween(base, rules),
        inForce,
        levels: [...differences],
      };
    }),
  };
}

/** A row for each arm under each metric, the named one first, and then for each point of each timeline. */
export function resultRows({ measured, arms, context }: ExperimentResults): object[] {
  const row = (section: string, { label, unit, of }: ExperimentResults['measured'], index: number): object => {
    return { section, metric: label, unit, of, arm: arms[index]?.name, armVersion: arms[index]?.rulesVersion };
  };
  const cells = ({
    result: { value, low, high, n },
    against,
  }: ExperimentResults['context'][number]['arms'][number]): object => {
    return {
      value,
      low,
      high,
      n,
      difference: against?.difference,
      differenceLow: against?.low,
      differenceHigh: against?.high,
    };
  };
  return [
    ...arms.map((arm, index) => ({
      ...row('Result', measured, index),
      players: arm.players,
      ...cells(arm),
      verdict: arm.verdict,
    })),
    ...context.flatMap((metric) =>
      metric.arms.map((arm, index) => ({ ...row('Context', metric, index), ...cells(arm) })),
    ),
    ...arms.flatMap(({ timeline }, index) =>
      timeline.map(({ at, players, difference, low, high }) => {
        return {
          ...row('Over time', measured, index),
          at,
          players,
          difference,
          differenceLow: low,
          differenceHigh: high,
        };
      }),
    ),
  ];
}
