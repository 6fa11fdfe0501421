import { isDeepStrictEqual } from 'node:util';
import type { INestApplication } from '@nestjs/common';
import { SYSTEM, type Game, type GameTypes } from '#game/game';
import type { ReadLevels, TextFile } from '#game/levels';
import { accept, type Result } from '#game/refusal';
import type { DevError } from '#protocol/dev';
import { Catalog } from '../catalog/catalog';
import { CatalogWriter, rulesEvent } from '../catalog/catalog-writer';
import { runningExperiment } from '../catalog/experiment';
import { LevelPublisher } from '../catalog/level-publisher';
import { readLevels } from '../catalog/read-levels';
import { contentOf, shippedFiles, shippedLevels } from '../catalog/shipped';
import { CodedError, StartupError } from '../errors';
import { sourceOf } from '../runtime/games';
import { Workers } from '../workers/workers';
import { errorAt, errorFrom, placeInLevels } from './errors';
import type { Notes } from './notes';

const TITLE = 'The levels were not published';

type Read = Result<ReadLevels<GameTypes>>;

/** A default that has changed overrides what was tuned, as does one whose tuned value the schema no longer admits. */
export async function publishDefaults(nest: INestApplication, game: Game, notes: Notes): Promise<void> {
  const { defaults } = notes.noted;
  const before = new Map(Object.entries(defaults[game.id] ?? {}));
  await nest.get(CatalogWriter).write(game, { actor: SYSTEM.id, at: Date.now() }, (catalog) => {
    const unfit = game.schemas.rules.safeParse(catalog.rules).error?.issues.map(({ path }) => path[0]) ?? [];
    const changed = Object.entries(game.defaultRules).filter(
      ([name, value]) => unfit.includes(name) || !isDeepStrictEqual(value, before.get(name)),
    );
    const rules = { ...catalog.rules, ...Object.fromEntries(changed) };
    if (catalog.rulesVersion > 0 && isDeepStrictEqual(rules, catalog.rules)) return [];
    // The saved file wins over an experiment, which new rules would disturb.
    const running = runningExperiment(catalog);
    const stop = running ? [{ type: 'ExperimentStopped', id: running.id } as const] : [];
    return [[...stop, rulesEvent(catalog, rules, "The defaults in the game's file.")]];
  });
  if (!isDeepStrictEqual(defaults[game.id], game.defaultRules)) {
    notes.note({ defaults: { ...defaults, [game.id]: game.defaultRules } });
  }
}

/** Differs whenever `publishLevels` might do something else with the same code. */
export function levelsAsText(game: Game): string {
  try {
    return JSON.stringify(shippedFiles(game));
  } catch (error) {
    return String(error);
  }
}

/** Solves only the levels that have changed, and on this thread, since a new one takes most of a second to start. */
export function publishLevels(nest: INestApplication, game: Game): Promise<DevError[]> {
  return publish(nest, game, (files) => {
    if (!game.levels?.shipped) return game.levels?.read(files, [...nest.get(Catalog).current(game).levels.values()]);
    return accept({ levels: shippedLevels(game), report: [] });
  });
}

/** New rules may give any level another optimum. This solves them all in a worker, and gives the way to publish that. */
export async function solveLevels(nest: INestApplication, game: Game): Promise<() => Promise<DevError[]>> {
  const upload = JSON.stringify({ files: shippedFiles(game) });
  const published = [...nest.get(Catalog).current(game).levels.values()];
  const solving = nest.get(Workers).run(readLevels, { game: game.id, upload, published, afresh: true });
  await Promise.allSettled([solving]);
  return () => publish(nest, game, () => solving);
}

async function publish(
  nest: INestApplication,
  game: Game,
  read: (files: readonly TextFile[]) => Read | Promise<Read> | undefined,
): Promise<DevError[]> {
  const [content, inline] = [contentOf(game), typeof game.files?.levels === 'object'];
  try {
    const files = shippedFiles(game);
    const result = await read(files);
    if (!result) return [];
    if (!result.ok) {
      const faults = result.detail.split('\n');
      return faults.map((fault) => errorAt(TITLE, placeInLevels(fault, content, files, inline), fault));
    }
    if (result.value.levels.length === 0) {
      return [errorAt(`${game.title} has no levels`, { file: content }, 'Add a level here.')];
    }
    await nest.get(LevelPublisher).replace(game, result.value.levels);
    return [];
  } catch (error) {
    const worded = error instanceof CodedError || error instanceof StartupError;
    return [worded ? errorAt(TITLE, { file: content }, error.message) : errorFrom(TITLE, error, sourceOf(game))];
  }
}
