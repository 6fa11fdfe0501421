import type { GameTypes } from './game-types';

/** As much of a published level as analytics need. It is copied to a worker for each question, so keep it small. */
export interface LevelCard {
  readonly level: string;
  readonly title: string;
  /** Its world or pack. */
  readonly group: string;
  /** Names the content that is played, whatever its par or title. Attempts are grouped by it. */
  readonly board: string;
  /** The fewest moves that solve it, where that is known. */
  readonly optimum?: number;
  /** The level's own, which holds unless the rules set another. With none, any solve earns `MAX_STARS`. */
  readonly par?: number;
}

/** A solo match at a level, as it stands. */
export interface Attempt {
  readonly solved: boolean;
  /** With no undo and no hint. */
  readonly clean: boolean;
  readonly hints: number;
  /** Net of undo. */
  readonly moves?: number;
  /** Wrong tries, and the things found that they are counted against. */
  readonly misses?: number;
  readonly found?: number;
}

/** Gives a solo game difficulty, a funnel, spikes and a page for each level. */
export interface Attempts<T extends GameTypes> {
  /** In the order of play. Called once per publication. */
  levels(library: T['library']): readonly LevelCard[];
  /** The `board` of the card that a new match plays; null for a match that does not count towards difficulty. */
  board(match: T['match']): string | null;
  of(match: T['match']): Attempt;
  /** For a game that counts `misses`: what is found, such as "word". */
  readonly missesPer?: string;
}

export const MAX_STARS = 3;

/** How an attempt was scored at the time. */
export interface Awarded {
  readonly par: number;
  /** 0 unless it is solved. */
  readonly stars: number;
  /** The number of its level's world or pack. */
  readonly group: number;
}

/** Gives a game with attempts par advice, charts of stars, and exact previews of both. */
export interface Par<T extends GameTypes> {
  /** The rule that sets pars, by level id. */
  readonly rule: string;
  /** What play itself calls. A solve within par earns `MAX_STARS`. */
  stars(moves: number, par: number, rules: T['rules']): number;
  awarded(match: T['match']): Awarded;
}
