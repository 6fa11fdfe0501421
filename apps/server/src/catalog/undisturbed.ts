import type { CatalogEvent } from '#game/catalog';
import { quote } from '#game/issue-words';
import { CodedError } from '../errors';
import { levelsOf, runningExperiment } from './experiment';
import type { GameCatalog } from './game-catalog';

/** Throws while an experiment runs. `why` says what harm the change would do to it. */
export function refuseDuringExperiment(catalog: GameCatalog, why: string): void {
  const experiment = runningExperiment(catalog);
  if (!experiment) return;
  const detail = `The experiment ${quote(experiment.name)} is running, and ${why}. Stop it first, or ship an arm.`;
  throw new CodedError('conflict', 'experiment-running', detail);
}

export const ARMS_KEEP_RULES = 'its arms keep the rules that they began with, so new rules would miss their players';

/** Lets through only changes that reach every arm alike: those to levels that the experiment is not about. */
export function refuseDisturbance(catalog: GameCatalog, events: readonly CatalogEvent[]): void {
  const experiment = runningExperiment(catalog);
  if (!experiment || events.some(({ type }) => type === 'ExperimentStopped')) return;
  const tested = levelsOf(experiment);
  const levels = events.flatMap((event) => {
    if (event.type === 'LevelsStaged') return event.levels.map(({ id }) => id);
    return event.type === 'LevelsPublished' ? (event.withdrawn ?? []) : [];
  });
  const level = levels.find((id) => tested.has(id));
  if (level !== undefined) refuseDuringExperiment(catalog, `this would change level ${level}, which it is about`);
  if (!events.some(({ type }) => type === 'RulesPublished' || type === 'RulesScheduled')) return;
  refuseDuringExperiment(
    catalog,
    levels.length > 0 ? `these levels need new rules, but ${ARMS_KEEP_RULES}` : ARMS_KEEP_RULES,
  );
}
