import { isDeepStrictEqual } from 'node:util';
import type { LevelChangeKind } from '#game/catalog';
import type { Game, GameTypes } from '#game/game';
import type { Preference, Reconciled } from '#game/levels';
import { applyPatch, patchBetween } from '#game/merge-patch';
import { CodedError, demand } from '../errors';
import { sameLevel, withLevels, type GameCatalog, type Level } from './game-catalog';
import { stateOf } from './level-changes';
import { outdatedLevel } from './schedule';

export interface Request {
  readonly kind: LevelChangeKind;
  readonly levels?: readonly Level[];
  readonly withdrawn?: readonly string[];
  readonly prefer?: Preference;
}

/** A change to levels as it would be stored: only what differs from the catalog that it was planned on. */
export interface Revision extends Reconciled<GameTypes> {
  readonly kind: LevelChangeKind;
  readonly levels: readonly Level[];
  readonly withdrawn: readonly string[];
  readonly rolledBack?: number;
}

export function planRevision(game: Game, catalog: GameCatalog, { kind, prefer, ...asked }: Request): Revision {
  const incoming = asked.levels ?? [];
  const levels = incoming.filter((level) => !sameLevel(game, catalog.levels.get(level.id), level));
  const withdrawn = (asked.withdrawn ?? []).filter((id) => catalog.levels.has(id));
  const next = withLevels(game, catalog, levels, { withdrawn });
  if (next.levels.size === 0) {
    throw new CodedError('conflict', 'last-level', `${game.title} would have no level left. Publish another first.`);
  }
  const reconciled = game.levels?.reconcile?.(catalog, incoming, next.library, prefer);
  const { rules, conflicts, report } = reconciled ? demand(reconciled) : { rules: null, conflicts: [], report: [] };
  const choices = conflicts.map(({ name, tuned, file, applies }) =>
    applies === 'tuned'
      ? `${name}: players keep the tuned ${tuned}, not the file's ${file}.`
      : `${name}: players get the file's ${file}, not the tuned ${tuned}.`,
  );
  const doomed = catalog.schedules.flatMap((schedule) => {
    const level = schedule.status === 'upcoming' ? outdatedLevel(game, schedule, next.library) : undefined;
    return level === undefined
      ? []
      : `A par is scheduled for the old ${level}, so that whole schedule will fail. Cancel it, and schedule it afresh.`;
  });
  return { kind, levels, withdrawn, rules, conflicts, report: [...doomed, ...choices, ...report] };
}

/** Rules that the change altered go back too, unless they have been tuned since. */
export function planRollback(game: Game, catalog: GameCatalog, number: number): Revision {
  const change = catalog.levelChanges[number - 1];
  if (!change)
    throw new CodedError('missing', 'change-not-found', `${game.title} has no level change with this number.`);
  const state = stateOf(game, catalog, change);
  if (state === 'undone') return planRevision(game, catalog, { kind: 'rollback' });
  if (state === 'superseded') {
    const { id } = change.levels.find(({ id, after }) => !sameLevel(game, catalog.levels.get(id), after)) ?? {};
    throw new CodedError(
      'conflict',
      'changed-since',
      `Level ${id} has changed since. Roll back the later change first.`,
    );
  }
  const levels = change.levels.flatMap(({ before }) => before ?? []);
  const withdrawn = change.levels.flatMap(({ id, before }) => (before ? [] : id));
  const revision = planRevision(game, catalog, { kind: 'rollback', levels, withdrawn, prefer: 'tuned' });
  const rulesAt = (version: number): object => catalog.history[version - 1]?.rules ?? game.defaultRules;
  const tunedSince = patchBetween(rulesAt(change.version), revision.rules ?? catalog.rules);
  const rules = applyPatch(rulesAt(change.versionBefore), tunedSince) as object;
  const takesVersion = revision.rules !== null || !isDeepStrictEqual(rules, catalog.rules);
  return { ...revision, rules: takesVersion ? rules : null, rolledBack: number };
}
