import { revisionAfter, type Append } from '#game/append';
import type { CatalogEvent, LevelChangeKind, LevelsPublished } from '#game/catalog';
import type { Game, GameTypes, Published } from '#game/game';
import type { ChangedValue } from '#protocol/catalog';
import { changesInForce } from './in-force';

export type Level = GameTypes['level'];
type Levels = ReadonlyMap<string, Level>;

export interface PublishedRules extends Pick<Append, 'at' | 'commandId' | 'digest'> {
  readonly version: number;
  readonly rules: object;
  readonly note: string;
  readonly prediction: object | null;
  readonly inForce: ChangedValue[];
  /** The levels of its time, so that no later upload alters what History says of it. */
  readonly library: unknown;
}

export interface PublishedLevels {
  /** Counts the game's publications of levels; the shipped ones are 0. */
  readonly number: number;
  readonly kind: LevelChangeKind;
  readonly at: number;
  readonly rolledBack: number | null;
  readonly versionBefore: number;
  readonly version: number;
  /** Empty when it took a version of the rules, which then has these. */
  readonly inForce: ChangedValue[];
  /** A level that is out of play is undefined. */
  readonly levels: readonly { readonly id: string; readonly before?: Level; readonly after?: Level }[];
}

/** The fold of a game's catalog stream: what is published, and every change to its rules and levels. */
export interface GameCatalog extends Published<GameTypes> {
  readonly revision: number;
  readonly at: number;
  /** Version n is at index n − 1. */
  readonly history: readonly PublishedRules[];
  /** Change n is at index n − 1. */
  readonly levelChanges: readonly PublishedLevels[];
  /** The levels in play. */
  readonly levels: Levels;
  readonly withdrawn: Levels;
  /** Each shipped level as its file was when it was last imported. */
  readonly shipped: Levels;
  /** Levels of the publication under way. A new batch displaces one that never finished. */
  readonly staged: { readonly batch: string; readonly levels: readonly Level[] } | null;
}

export function emptyCatalog(game: Game): GameCatalog {
  const published = { rules: game.defaultRules, rulesVersion: 0, library: game.levels?.index([]) ?? null };
  const levels = { levels: new Map(), withdrawn: new Map(), shipped: new Map(), staged: null };
  return { revision: 0, at: 0, history: [], levelChanges: [], ...published, ...levels };
}

export function foldCatalog(game: Game, before: GameCatalog, append: Append): GameCatalog {
  const { at, commandId, digest } = append;
  let catalog = before;
  for (const event of append.events.map((recorded) => recorded.event as CatalogEvent)) {
    const staged = 'batch' in event && catalog.staged?.batch === event.batch ? catalog.staged.levels : [];
    if (event.type === 'LevelsStaged') {
      catalog = { ...catalog, staged: { batch: event.batch, levels: [...staged, ...event.levels] } };
    } else if (event.type === 'LevelsPublished') {
      catalog = publishLevels(game, catalog, staged, event, append);
    } else {
      const { version, note, prediction } = event;
      // A rule that came after this version was stored takes its default, and one that has gone since is left out.
      const stored = Object.entries(event.rules).filter(([name]) => Object.hasOwn(game.defaultRules, name));
      const rules = { ...game.defaultRules, ...Object.fromEntries(stored) };
      const { library, history } = catalog;
      const inForce = version > 1 ? changesInForce(game, before, { ...catalog, rules }) : [];
      const published = { version, rules, note, prediction, at, commandId, digest, inForce, library };
      catalog = { ...catalog, rules, rulesVersion: version, history: [...history, published] };
    }
  }
  return { ...catalog, revision: revisionAfter(append), at };
}

export function withLevels(
  game: Game,
  catalog: GameCatalog,
  incoming: readonly Level[],
  { withdrawn: leaving = [], now }: Pick<LevelsPublished, 'withdrawn' | 'now'>,
): GameCatalog {
  const [levels, withdrawn] = [new Map(catalog.levels), new Map(catalog.withdrawn)];
  for (const level of incoming) {
    levels.set(level.id, level);
    withdrawn.delete(level.id);
  }
  for (const id of leaving) {
    withdrawn.set(id, levels.get(id) as Level);
    levels.delete(id);
  }
  const publication = { previous: catalog.library, withdrawn: [...withdrawn.values()], now: now ?? null };
  const library = game.levels?.index([...levels.values()], publication) ?? null;
  return { ...catalog, levels, withdrawn, library, staged: null };
}

function publishLevels(
  game: Game,
  catalog: GameCatalog,
  incoming: readonly Level[],
  event: LevelsPublished,
  { at, events }: Append,
): GameCatalog {
  const next = withLevels(game, catalog, incoming, event);
  if (catalog.rulesVersion === 0) return { ...next, shipped: next.levels };
  const ids = [...incoming.map(({ id }) => id), ...(event.withdrawn ?? [])];
  const takesVersion = events.some(({ event }) => event.type === 'RulesPublished');
  const change: PublishedLevels = {
    number: catalog.levelChanges.length + 1,
    kind: event.kind ?? 'upload',
    at,
    rolledBack: event.rolledBack ?? null,
    versionBefore: catalog.rulesVersion,
    version: catalog.rulesVersion + Number(takesVersion),
    inForce: takesVersion ? [] : changesInForce(game, catalog, next),
    levels: ids.map((id) => ({ id, before: catalog.levels.get(id), after: next.levels.get(id) })),
  };
  const imported = event.kind === 'shipped' ? incoming.map((level) => [level.id, level] as const) : [];
  const shipped = imported.length > 0 ? new Map([...catalog.shipped, ...imported]) : catalog.shipped;
  return { ...next, levelChanges: [...catalog.levelChanges, change], shipped };
}

/** Whether players could tell no difference. Undefined is a level that is out of play. */
export function sameLevel({ levels }: Game, one: Level | undefined, other: Level | undefined): boolean {
  return one === other || (!!one && !!other && levels?.differences(one, other).length === 0);
}
