import type { GameTypes } from './game';

export interface RulesPublished<T extends GameTypes = GameTypes> {
  readonly type: 'RulesPublished';
  readonly version: number;
  readonly rules: T['rules'];
  readonly note: string;
  /** What the preview said when this was published, to be set beside what happens. */
  readonly prediction: object | null;
}

/** Part of a publication that may be too large for one append. It counts once `LevelsPublished` names it. */
export interface LevelsStaged<T extends GameTypes = GameTypes> {
  readonly type: 'LevelsStaged';
  readonly batch: string;
  readonly levels: readonly T['level'][];
}

export const LEVEL_CHANGE_KINDS = ['upload', 'edit', 'withdrawal', 'rollback', 'shipped'] as const;
export type LevelChangeKind = (typeof LEVEL_CHANGE_KINDS)[number];

/** In format 1 it holds only `batch`. */
export interface LevelsPublished {
  readonly type: 'LevelsPublished';
  readonly batch: string;
  readonly kind?: LevelChangeKind;
  /** The ids of the levels that it takes out of play. */
  readonly withdrawn?: readonly string[];
  /** For a rollback: the number of the change that it undoes. */
  readonly rolledBack?: number;
  /** The clock at publication, which the append's time may be ahead of. */
  readonly now?: number;
}

/** The events of a game's catalog stream, all at schema version 1. */
export type CatalogEvent<T extends GameTypes = GameTypes> = RulesPublished<T> | LevelsStaged<T> | LevelsPublished;
