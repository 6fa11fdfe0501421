import { revisionAfter, type Append } from '#game/append';
import type { CatalogEvent, ExperimentStarted, LevelsPublished, RulesPublished } from '#game/catalog';
import { SYSTEM, type Game } from '#game/game';
import type { Arm } from './experiment';
import {
  contentKey,
  withLevels,
  type GameCatalog,
  type Level,
  type PublishedLevels,
  type PublishedRules,
} from './game-catalog';
import { changesInForce } from './in-force';

export function foldCatalog(game: Game, before: GameCatalog, append: Append): GameCatalog {
  let catalog = before;
  for (const { event } of append.events) {
    catalog = { ...catalog, ...foldEvent(game, before, catalog, event as CatalogEvent, append) };
  }
  return { ...catalog, revision: revisionAfter(append), at: append.at };
}

/** `before` is the catalog before the whole append. */
function foldEvent(
  game: Game,
  before: GameCatalog,
  catalog: GameCatalog,
  event: CatalogEvent,
  append: Append,
): Partial<GameCatalog> {
  const { actor, at, commandId, digest } = append;
  const { history, experiments, schedules } = catalog;
  const staged = 'batch' in event && catalog.staged?.batch === event.batch ? catalog.staged : null;
  const { levels = [], predictions = [] } = staged ?? {};
  // What falls due is the doing of whoever scheduled it.
  const behind = (scheduleId: string): string =>
    (actor === SYSTEM.id ? schedules.find(({ id }) => id === scheduleId)?.actor : undefined) ?? actor;
  switch (event.type) {
    case 'LevelsStaged':
      return {
        staged: {
          batch: event.batch,
          levels: [...levels, ...event.levels],
          predictions: [...predictions, ...(event.predictions ?? [])],
        },
      };
    case 'LevelsPublished': {
      const made = predictions.map((each) => [contentKey(each), { ...each, at }] as const);
      // The first that was made for a content stands.
      const all = made.length > 0 ? new Map([...made, ...catalog.predictions]) : catalog.predictions;
      return { ...publishLevels(game, catalog, levels, event, append), predictions: all };
    }
    case 'RulesPublished': {
      const published = versionOf(game, before, catalog, event, append);
      return { rules: published.rules, rulesVersion: event.version, history: [...history, published] };
    }
    case 'ExperimentStarted':
      return startExperiment(game, catalog, event, append);
    case 'ExperimentStopped':
      return { experiments: amended(experiments, event.id, { stoppedAt: at }) };
    case 'ArmShipped': {
      const { id, arm, version } = event;
      const shipped = version === before.rulesVersion ? {} : { shipped: { experiment: id, name: arm } };
      return {
        experiments: amended(experiments, id, { shipped: { arm, version, at } }),
        history: withOrigin(history, version, shipped),
      };
    }
    case 'RulesScheduled': {
      const fresh = { status: 'upcoming', reason: null, startVersion: null, endVersion: null } as const;
      return { schedules: [...schedules, { ...event, actor, commandId, digest, library: catalog.library, ...fresh }] };
    }
    case 'ScheduleStarted': {
      const { id, version } = event;
      return {
        schedules: amended(schedules, id, { status: 'active', startVersion: version }),
        history: withOrigin(history, version, { schedule: { id, edge: 'start' }, actor: behind(id) }),
      };
    }
    case 'ScheduleEnded': {
      const { id, ending, version = null, reason = null } = event;
      return {
        schedules: amended(schedules, id, { status: ending, endVersion: version, reason }),
        history: withOrigin(history, version, { schedule: { id, edge: 'end' }, actor: behind(id) }),
      };
    }
    default:
      throw new Error(`This version of Kibitz cannot read the catalog's ${(event as CatalogEvent).type}.`);
  }
}

function amended<Item extends { id: string }>(items: readonly Item[], id: string, changes: Partial<Item>): Item[] {
  return items.map((item) => (item.id === id ? { ...item, ...changes } : item));
}

function withOrigin(
  history: readonly PublishedRules[],
  version: number | null,
  origin: Partial<Pick<PublishedRules, 'shipped' | 'schedule' | 'actor'>>,
): PublishedRules[] {
  return history.map((published) => (published.version === version ? { ...published, ...origin } : published));
}

function versionOf(
  game: Game,
  before: GameCatalog,
  catalog: GameCatalog,
  { version, note, prediction, rules: stored }: Omit<RulesPublished, 'type'>,
  { actor, at, commandId, digest }: Append,
): PublishedRules {
  // A rule that came after this version was stored takes its default, and one that has gone since is left out.
  const known = Object.entries(stored).filter(([name]) => Object.hasOwn(game.defaultRules, name));
  const rules = { ...game.defaultRules, ...Object.fromEntries(known) };
  const { library, rulesVersion: base } = catalog;
  const inForce = version > 1 ? changesInForce(game, before, { ...catalog, rules }) : [];
  return { version, base, rules, note, prediction, actor, at, commandId, digest, inForce, library };
}

function startExperiment(
  game: Game,
  catalog: GameCatalog,
  event: ExperimentStarted,
  append: Append,
): Partial<GameCatalog> {
  const history = [...catalog.history];
  const arms = event.arms.map((arm): Arm => {
    const own = arm.levels.length > 0 ? withLevels(game, catalog, arm.levels, {}) : catalog;
    const note = `The arm “${arm.name}” of the experiment “${event.name}”.`;
    const published = versionOf(game, catalog, own, { ...arm, note, prediction: null }, append);
    history.push({ ...published, arm: { experiment: event.id, name: arm.name } });
    const differences = arm.levels.map((level) => ({
      id: level.id,
      differences: game.levels?.differences(catalog.levels.get(level.id) ?? level, level) ?? [],
    }));
    return { ...arm, rules: published.rules, inForce: published.inForce, differences };
  });
  const { actor, at, commandId, digest } = append;
  const start = {
    actor,
    at,
    commandId,
    digest,
    baseVersion: catalog.rulesVersion,
    levelChangesBefore: catalog.levelChanges.length,
  };
  return {
    history,
    experiments: [...catalog.experiments, { ...event, ...start, arms, stoppedAt: null, shipped: null }],
  };
}

function publishLevels(
  game: Game,
  catalog: GameCatalog,
  incoming: readonly Level[],
  event: LevelsPublished,
  { actor, at, events }: Append,
): GameCatalog {
  const next = withLevels(game, catalog, incoming, event);
  if (catalog.rulesVersion === 0) return { ...next, shipped: next.levels };
  const ids = [...incoming.map(({ id }) => id), ...(event.withdrawn ?? [])];
  const takesVersion = events.some(({ event }) => event.type === 'RulesPublished');
  const change: PublishedLevels = {
    number: catalog.levelChanges.length + 1,
    kind: event.kind ?? 'upload',
    actor,
    at,
    rolledBack: event.rolledBack ?? null,
    versionBefore: catalog.rulesVersion,
    version: takesVersion ? catalog.history.length + 1 : catalog.rulesVersion,
    inForce: takesVersion ? [] : changesInForce(game, catalog, next),
    levels: ids.map((id) => ({ id, before: catalog.levels.get(id), after: next.levels.get(id) })),
  };
  const imported = event.kind === 'shipped' ? incoming.map((level) => [level.id, level] as const) : [];
  const shipped = imported.length > 0 ? new Map([...catalog.shipped, ...imported]) : catalog.shipped;
  return { ...next, levelChanges: [...catalog.levelChanges, change], shipped };
}
