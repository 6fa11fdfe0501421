import type { Analysis } from './analysis';
import type { GameEvent } from './append';

/**
 * The types that one game is made of. A game without a career or levels uses `null` and `never`.
 *
 * @example
 * interface GuessTypes extends GameTypes {
 *   command: { type: 'guess'; number: number };
 *   match: { secret: number; guesses: number[] };
 * }
 */
export interface GameTypes {
  rules: object;
  /** The body of `POST /matches`, less `game` and `commandId`. */
  start: object;
  command: { type: string };
  event: GameEvent;
  publicEvent: GameEvent;
  /** The fold of one match's events, secrets included. Plain JSON. */
  match: object;
  view: object;
  /** The fold of all the events in a player's stream. Plain JSON, and of bounded size. */
  career: unknown;
  careerCommand: { type: string };
  careerView: object;
  level: { id: string };
  /** The published levels, indexed as the game needs them. */
  library: unknown;
  analysis: Analysis;
}

export interface Viewer {
  readonly playerId: string | null;
  /** A designer or an admin, who may see answers. */
  readonly designer: boolean;
  /** Any member of staff. */
  readonly staff?: boolean;
  /** Set for every step in the replay of a finished match, which may then show what was hidden at the time. */
  readonly hindsight?: boolean;
}

/** What is published now. A match copies what it pins into its start event. */
export interface Published<T extends GameTypes> {
  readonly rules: T['rules'];
  readonly rulesVersion: number;
  readonly library: T['library'];
}
