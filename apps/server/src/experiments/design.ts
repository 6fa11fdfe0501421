import type { ExperimentStarted, StoredArm } from '#game/catalog';
import { UNNAMED_FILE } from '#game/editing';
import type { Game } from '#game/game';
import { quote } from '#game/issue-words';
import { isoTime } from '#game/time';
import { MAX_LEVELS_PER_ARM, type startExperiment } from '#protocol/experiments';
import type { InputOf } from '#protocol/route';
import { cardsOf } from '../analytics/analyst';
import { candidateRules, refuseStaleBase } from '../catalog/candidate';
import { withLevels, type GameCatalog, type Level } from '../catalog/game-catalog';
import { planRevision } from '../catalog/revision';
import { openSchedules } from '../catalog/schedule';
import { refuseDuringExperiment } from '../catalog/undisturbed';
import { CodedError } from '../errors';
import { chosenMetric } from './metrics';

export type Design = InputOf<typeof startExperiment>['body'];
type GivenArm = Design['arms'][number];

export function refuseReported({ reported, title }: Game): void {
  if (!reported) return;
  const detail = `${title} is played elsewhere, so Kibitz cannot give its players different rules.`;
  throw new CodedError('invalid', 'no-experiments', detail);
}

/** All that can be refused before any level is read. Gives the metric's key as it is stored. */
export function checkDesign(game: Game, catalog: GameCatalog, { baseVersion, metric, arms }: Design): string {
  refuseStaleBase(catalog, baseVersion);
  refuseDuringExperiment(catalog, 'a game runs one at a time');
  const [schedule] = openSchedules(catalog);
  if (schedule) {
    const when = isoTime(schedule.status === 'upcoming' ? schedule.startsAt : (schedule.endsAt ?? 0));
    const detail = `The rules are scheduled to change at ${when}, which would disturb an experiment. Cancel that, or wait for it.`;
    throw new CodedError('conflict', 'schedule-pending', detail);
  }
  const names = arms.map(({ name }) => name.toLowerCase());
  const twice = arms.find((_, index) => names.indexOf(names[index] ?? '') < index);
  if (twice) throw new CodedError('invalid', 'invalid-body', `arms: two are called ${quote(twice.name)}.`);
  return chosenMetric(game, metric, cardsOf(game, catalog.library)).key;
}

/** `levels` holds what was read of each arm's. */
export function startEvent(
  game: Game,
  catalog: GameCatalog,
  design: Design,
  levels: readonly (readonly Level[])[],
): ExperimentStarted {
  const metric = checkDesign(game, catalog, design);
  const { name, goal, plannedPlayers, share } = design;
  const arms = design.arms.map((arm, index) => {
    try {
      return storedArm(game, catalog, arm, levels[index] ?? [], catalog.history.length + 1 + index);
    } catch (error) {
      throw inArm(arm, error);
    }
  });
  const id = String(catalog.experiments.length + 1);
  return { type: 'ExperimentStarted', id, name, metric, goal, plannedPlayers, share, arms };
}

/** Its levels come first, as an upload would publish them, and then its changes to the rules. */
function storedArm(
  game: Game,
  catalog: GameCatalog,
  { name, weight, changes }: GivenArm,
  given: readonly Level[],
  version: number,
): StoredArm {
  if (given.length === 0) return { name, weight, version, rules: candidateRules(game, catalog, changes), levels: [] };
  if (given.length > MAX_LEVELS_PER_ARM) {
    throw new CodedError(
      'invalid',
      'too-many-levels',
      `it may replace ${MAX_LEVELS_PER_ARM} levels, not ${given.length}.`,
    );
  }
  const stranger = given.find(({ id }) => !catalog.levels.has(id));
  if (stranger) {
    throw new CodedError(
      'invalid',
      'unknown-level',
      `level ${stranger.id} is not in play, and an arm can only replace one that is.`,
    );
  }
  const { levels, rules } = planRevision(game, catalog, { kind: 'experiment', levels: given });
  const own = { ...withLevels(game, catalog, levels, {}), rules: rules ?? catalog.rules };
  return { name, weight, version, rules: candidateRules(game, own, changes), levels };
}

export function inArm({ name }: GivenArm, error: unknown): unknown {
  if (!(error instanceof CodedError) || error.isServerFault) return error;
  return new CodedError(error.kind, error.code, `In the arm ${quote(name)}: ${error.message}`);
}

/** An arm's levels as an upload would hold them; null for none. */
export function uploadOf({ levels = [] }: GivenArm): string | null {
  if (!Array.isArray(levels)) return JSON.stringify(levels);
  const files = levels.map((level) => ({ name: UNNAMED_FILE, text: JSON.stringify(level) }));
  return files.length > 0 ? JSON.stringify({ files }) : null;
}
