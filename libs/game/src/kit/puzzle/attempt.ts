import { changed } from '../../changed';
import type { Population } from '../../game';
import { applyChange, changeBetween, type Change } from '../change';
import { evolvePlayed, isFact, type BonusEarned, type FactEmitted, type MoveMade, type Played } from '../played';
import type { PuzzleOutcome } from './shapes';

/** Pins everything that the attempt is played and scored by. */
export interface AttemptStarted {
  readonly type: 'AttemptStarted';
  readonly playerId: string;
  readonly population: Population;
  readonly rulesVersion: number;
  readonly level: string;
  readonly title: string;
  /** The number of the level's group, from 1. */
  readonly group: number;
  readonly fingerprint: string;
  readonly optimum: number | null;
  readonly par: number | null;
  readonly twoStarSlack: number;
  readonly undo: boolean;
  readonly scoring: object;
  readonly version: number;
  readonly state: unknown;
  readonly offline?: true;
}

export interface LevelSolved {
  readonly type: 'LevelSolved';
  readonly level: string;
  readonly fingerprint: string;
  readonly moves: number;
  readonly stars: number;
}

export type PuzzleEvent =
  | AttemptStarted
  /** A move that drew at random is `final`: taking it back would be a second draw. */
  | (MoveMade & { readonly final?: true })
  | FactEmitted
  | BonusEarned
  | { readonly type: 'MoveUndone' }
  | LevelSolved
  | { readonly type: 'AttemptEnded'; readonly outcome: Exclude<PuzzleOutcome, 'solved'> };

/** How to take one move back: the change to make, and the version and the lengths of lists to go back to. */
type Takeback = readonly [change: Change, version: number, facts: number, earned: number];

export interface Attempt extends Played {
  readonly start: Omit<AttemptStarted, 'state'>;
  readonly takebacks: readonly Takeback[];
  readonly undos: number;
  readonly stars: number | null;
  readonly outcome: PuzzleOutcome | null;
}

export function begin(event: PuzzleEvent): Attempt {
  if (isFact(event) || event.type !== 'AttemptStarted') throw new Error(`An attempt cannot begin with ${event.type}.`);
  const { state, ...start } = event;
  const played = { state, version: start.version, scoring: start.scoring, moves: 0, facts: [], earned: [] };
  return { ...played, start, takebacks: [], undos: 0, stars: null, outcome: null };
}

export function evolve(attempt: Attempt, event: PuzzleEvent): Attempt {
  if (isFact(event)) return evolvePlayed(attempt, event);
  const { state, version, moves, facts, earned, takebacks, undos } = attempt;
  switch (event.type) {
    case 'AttemptStarted':
      return attempt;
    case 'BonusEarned':
      return evolvePlayed(attempt, event);
    case 'MoveMade': {
      const after = evolvePlayed(attempt, event);
      if (event.final || !attempt.start.undo) return changed(after, { takebacks: [] });
      const back: Takeback = [changeBetween(after.state, state), version, facts.length, earned.length];
      return changed(after, { takebacks: [...takebacks, back] });
    }
    case 'MoveUndone': {
      const last = takebacks.at(-1);
      if (!last) throw new Error('There is no move to take back.');
      return changed(attempt, {
        state: applyChange(state, last[0]),
        version: last[1],
        facts: facts.slice(0, last[2]),
        earned: earned.slice(0, last[3]),
        takebacks: takebacks.slice(0, -1),
        moves: moves - 1,
        undos: undos + 1,
      });
    }
    case 'LevelSolved':
      return changed(attempt, { outcome: 'solved', stars: event.stars, takebacks: [] });
    case 'AttemptEnded':
      return changed(attempt, { outcome: event.outcome, takebacks: [] });
  }
}
