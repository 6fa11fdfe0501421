import type { GameTypes } from './game-types';

interface Worded {
  /** What is ranked, such as "Stars". */
  readonly label: string;
  /** How players are ranked, and how one comes to be. */
  readonly method: string;
  readonly wayIn: string;
}

/** A higher score ranks first, and then fewer moves. */
export interface CareerScore {
  readonly score: number;
  readonly moves?: number;
  /** How many are solved. */
  readonly levels: number;
}

interface ByScore<T extends GameTypes> extends Worded {
  readonly by: 'score';
  of(career: T['career']): CareerScore;
}

/** Glicko-2, from each match's placings. */
interface ByRating<T extends GameTypes> extends Worded {
  readonly by: 'rating';
  /** Whether enough was played for the result to say anything. */
  wasContested(match: T['match']): boolean;
}

export type Leaderboard<T extends GameTypes> = ByScore<T> | ByRating<T>;
