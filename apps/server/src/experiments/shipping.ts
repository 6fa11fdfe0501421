import { isDeepStrictEqual } from 'node:util';
import type { CatalogEvent } from '#game/catalog';
import { quote } from '#game/issue-words';
import { levelAppends, rulesEvent } from '../catalog/catalog-writer';
import { levelsOf, runningExperiment, type Experiment } from '../catalog/experiment';
import type { GameCatalog } from '../catalog/game-catalog';
import { CodedError } from '../errors';

/** An arm holds whole rules and levels, so shipping it late would undo whatever came between. Null if nothing has. */
export function whyNotShippable(catalog: GameCatalog, experiment: Experiment): string | null {
  const { shipped, baseVersion, levelChangesBefore } = experiment;
  if (shipped) return `The arm ${quote(shipped.arm)} has been shipped.`;
  if (catalog.rulesVersion !== baseVersion) return `The rules have changed since, to version ${catalog.rulesVersion}.`;
  const tested = levelsOf(experiment);
  const changed = catalog.levelChanges.slice(levelChangesBefore).flatMap(({ levels }) => levels);
  const level = changed.find(({ id }) => tested.has(id));
  if (level) return `Level ${level.id} has changed since.`;
  const running = runningExperiment(catalog);
  return running && running.id !== experiment.id ? `The experiment ${quote(running.name)} is running now.` : null;
}

/** The appends that stop an experiment and ship an arm. None for what has been done already. */
export function stopAppends(
  catalog: GameCatalog,
  experiment: Experiment,
  ship: string | null,
  now: number,
): CatalogEvent[][] {
  const { id, name, arms, stoppedAt, shipped } = experiment;
  const stop: CatalogEvent[] = stoppedAt === null ? [{ type: 'ExperimentStopped', id }] : [];
  const arm = arms.find((each) => each.name === ship?.trim());
  if (ship !== null && !arm) {
    const names = arms.map((each) => quote(each.name)).join(', ');
    throw new CodedError(
      'invalid',
      'unknown-arm',
      `ship: there is no arm called ${quote(ship)}. The arms are ${names}.`,
    );
  }
  if (!arm || arm.name === shipped?.arm) return stop.length > 0 ? [stop] : [];
  const obstacle = whyNotShippable(catalog, experiment);
  if (obstacle)
    throw new CodedError('conflict', 'changed-since', `${obstacle} Publish the changes that you want instead.`);
  if (arm.levels.length === 0 && isDeepStrictEqual(arm.rules, catalog.rules)) {
    return [[...stop, { type: 'ArmShipped', id, arm: arm.name, version: catalog.rulesVersion }]];
  }
  const published = rulesEvent(catalog, arm.rules, `Shipped “${arm.name}” from the experiment “${name}”.`);
  const record: CatalogEvent = { type: 'ArmShipped', id, arm: arm.name, version: published.version };
  return levelAppends(arm.levels, { kind: 'experiment', now }, [...stop, published, record]);
}
