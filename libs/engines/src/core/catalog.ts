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

export interface LevelsPublished {
  readonly type: 'LevelsPublished';
  readonly batch: string;
}

/** The events of a game's catalog stream, all at schema version 1. */
export type CatalogEvent<T extends GameTypes = GameTypes> = RulesPublished<T> | LevelsStaged<T> | LevelsPublished;
