import type { GameTypes } from './game';

export interface RulesPublished<T extends GameTypes = GameTypes> {
  readonly type: 'RulesPublished';
  readonly version: number;
  readonly rules: T['rules'];
  readonly note: string;
  /** What the preview said when this was published, to be set beside what happens. */
  readonly prediction: object | null;
}

/** How hard a level's content was expected to be, when it was first published. */
export interface LevelPredicted {
  readonly level: string;
  /** That of the level's card. */
  readonly board: string;
  readonly score: number;
  /** With its range, if people's play had calibrated the game by then. */
  readonly difficulty?: { readonly value: number; readonly low: number; readonly high: number };
}

/** Part of a publication that may be too large for one append. It counts once `LevelsPublished` names it. */
export interface LevelsStaged<T extends GameTypes = GameTypes> {
  readonly type: 'LevelsStaged';
  readonly batch: string;
  readonly levels: readonly T['level'][];
  /** For some of these levels. */
  readonly predictions?: readonly LevelPredicted[];
}

export const LEVEL_CHANGE_KINDS = ['upload', 'edit', 'withdrawal', 'rollback', 'shipped', 'experiment'] as const;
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

export const GOALS = ['increase', 'decrease'] as const;

/** An arm takes a version of the rules, which is never the current one. */
export interface StoredArm<T extends GameTypes = GameTypes> {
  readonly name: string;
  readonly weight: number;
  readonly version: number;
  readonly rules: T['rules'];
  /** In place of the published levels of the same ids. */
  readonly levels: readonly T['level'][];
}

export interface ExperimentStarted<T extends GameTypes = GameTypes> {
  readonly type: 'ExperimentStarted';
  readonly id: string;
  readonly name: string;
  readonly metric: string;
  readonly goal: (typeof GOALS)[number];
  readonly plannedPlayers: number;
  readonly share: number;
  readonly arms: readonly StoredArm<T>[];
}

export interface ExperimentStopped {
  readonly type: 'ExperimentStopped';
  readonly id: string;
}

/** Follows, in one append, the events that publish what the arm changed. */
export interface ArmShipped {
  readonly type: 'ArmShipped';
  readonly id: string;
  readonly arm: string;
  /** The current version from then on. */
  readonly version: number;
}

export interface RulesScheduled {
  readonly type: 'RulesScheduled';
  readonly id: string;
  /** A merge patch, for the rules as they are at the start. */
  readonly changes: object;
  readonly note: string;
  readonly prediction: object | null;
  readonly startsAt: number;
  readonly endsAt: number | null;
}

/** Follows, in one append, the `RulesPublished` of that version. */
export interface ScheduleStarted {
  readonly type: 'ScheduleStarted';
  readonly id: string;
  readonly version: number;
}

export const SCHEDULE_ENDINGS = ['done', 'cancelled', 'missed', 'failed'] as const;
export type ScheduleEnding = (typeof SCHEDULE_ENDINGS)[number];

export interface ScheduleEnded {
  readonly type: 'ScheduleEnded';
  readonly id: string;
  readonly ending: ScheduleEnding;
  /** The version, earlier in the same append, that put its changes back. */
  readonly version?: number;
  readonly reason?: string;
}

/** The events of a game's catalog stream, all at schema version 1. */
export type CatalogEvent<T extends GameTypes = GameTypes> =
  | RulesPublished<T>
  | LevelsStaged<T>
  | LevelsPublished
  | ExperimentStarted<T>
  | ExperimentStopped
  | ArmShipped
  | RulesScheduled
  | ScheduleStarted
  | ScheduleEnded;
