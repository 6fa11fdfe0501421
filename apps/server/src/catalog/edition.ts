import { revisionAfter, type Append } from '#engines/core/append';
import type { CatalogEvent } from '#engines/core/catalog';
import type { Game, GameTypes, Published } from '#engines/core/game';

type Level = GameTypes['level'];

export interface PublishedRules {
  readonly version: number;
  readonly rules: object;
  readonly note: string;
  readonly at: number;
  readonly prediction: object | null;
}

/** The fold of a game's catalog stream: what is published, and every version of the rules. */
export interface Edition extends Published<GameTypes> {
  readonly revision: number;
  readonly at: number;
  /** Version n is at index n − 1. */
  readonly history: readonly PublishedRules[];
  readonly levels: ReadonlyMap<string, Level>;
  /** Levels of the publication under way. A new batch displaces one that never finished. */
  readonly staged: { readonly batch: string; readonly levels: readonly Level[] } | null;
}

export function emptyEdition(game: Game): Edition {
  const library = game.levels?.index([]) ?? null;
  const rules = game.defaultRules;
  return { revision: 0, at: 0, history: [], levels: new Map(), staged: null, rules, rulesVersion: 0, library };
}

export function foldEdition(game: Game, before: Edition, append: Append): Edition {
  let edition = before;
  for (const { event } of append.events) edition = evolve(game, edition, event as CatalogEvent, append.at);
  return { ...edition, revision: revisionAfter(append), at: append.at };
}

export function withLevels(game: Game, edition: Edition, incoming: readonly Level[]): Edition {
  const levels = new Map(edition.levels);
  for (const level of incoming) levels.set(level.id, level);
  return { ...edition, levels, library: game.levels?.index([...levels.values()]) ?? null, staged: null };
}

function evolve(game: Game, edition: Edition, event: CatalogEvent, at: number): Edition {
  const staged = 'batch' in event && edition.staged?.batch === event.batch ? edition.staged.levels : [];
  switch (event.type) {
    case 'RulesPublished': {
      const { version, note, prediction } = event;
      // A rule that came after this version was stored takes its default.
      const rules = { ...game.defaultRules, ...event.rules };
      const history = [...edition.history, { version, rules, note, at, prediction }];
      return { ...edition, rules, rulesVersion: version, history };
    }
    case 'LevelsStaged':
      return { ...edition, staged: { batch: event.batch, levels: [...staged, ...event.levels] } };
    case 'LevelsPublished':
      return withLevels(game, edition, staged);
  }
}
