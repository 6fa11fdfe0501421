import type { Append } from '#game/append';
import type { LevelChangeKind, LevelPredicted, LevelsPublished, LevelsStaged } from '#game/catalog';
import type { Game, GameTypes, Published } from '#game/game';
import type { ChangedValue } from '#protocol/catalog';
import type { Experiment } from './experiment';
import type { Schedule } from './schedule';

export type Level = GameTypes['level'];
type Levels = ReadonlyMap<string, Level>;

export interface PublishedRules extends Pick<Append, 'actor' | 'at' | 'commandId' | 'digest'> {
  readonly version: number;
  /** The version that was current before it; 0 for the first. */
  readonly base: number;
  /** Set for an arm's version, which is never the current one. */
  readonly arm?: { readonly experiment: string; readonly name: string };
  readonly shipped?: PublishedRules['arm'];
  readonly schedule?: { readonly id: string; readonly edge: 'start' | 'end' };
  readonly rules: object;
  readonly note: string;
  readonly prediction: object | null;
  readonly inForce: ChangedValue[];
  /** The levels of its time, so that no later upload alters what History says of it. */
  readonly library: unknown;
}

export interface PublishedLevels extends Pick<Append, 'actor' | 'at'> {
  /** Counts the game's publications of levels; the shipped ones are 0. */
  readonly number: number;
  readonly kind: LevelChangeKind;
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
  /** Version n is at index n − 1. Arms have versions too, so the last may not be the current one. */
  readonly history: readonly PublishedRules[];
  /** Change n is at index n − 1. */
  readonly levelChanges: readonly PublishedLevels[];
  /** The oldest first. Only the last may be running. */
  readonly experiments: readonly Experiment[];
  readonly schedules: readonly Schedule[];
  /** The levels in play. */
  readonly levels: Levels;
  readonly withdrawn: Levels;
  /** Each shipped level as its file was when it was last imported. */
  readonly shipped: Levels;
  /** Levels of the publication under way. A new batch displaces one that never finished. */
  readonly staged: Required<Omit<LevelsStaged, 'type'>> | null;
  /** By `contentKey`. */
  readonly predictions: ReadonlyMap<string, LevelPredicted & { readonly at: number }>;
}

export function contentKey({ level, board }: Pick<LevelPredicted, 'level' | 'board'>): string {
  return `${level} ${board}`;
}

export function emptyCatalog(game: Game): GameCatalog {
  const published = { rules: game.defaultRules, rulesVersion: 0, library: game.levels?.index([]) ?? null };
  const levels = { levels: new Map(), withdrawn: new Map(), shipped: new Map(), predictions: new Map(), staged: null };
  return { revision: 0, at: 0, history: [], levelChanges: [], experiments: [], schedules: [], ...published, ...levels };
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

/** Whether players could tell no difference. Undefined is a level that is out of play. */
export function sameLevel({ levels }: Game, one: Level | undefined, other: Level | undefined): boolean {
  return one === other || (!!one && !!other && levels?.differences(one, other).length === 0);
}
