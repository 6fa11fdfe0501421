import type { MatchStatus } from './append';
import type { GameTypes, Published } from './game-types';
import type { Random } from './random';
import type { Result } from './refusal';

/** A match as one player sees it, with the events of the command just sent. */
export interface Seen<T extends GameTypes> {
  readonly id: string;
  readonly seq: number;
  readonly status: MatchStatus;
  readonly events: readonly T['publicEvent'][];
  readonly view: T['view'];
}

export interface Look<T extends GameTypes> {
  readonly view: T['view'];
  readonly moves: readonly T['command'][];
}

/** One player's way into the game: the same commands and views that a person gets. */
export interface Seat<T extends GameTypes> {
  readonly playerId: string;
  start(options: T['start']): Promise<Result<Seen<T>>>;
  send(matchId: string, command: T['command']): Promise<Result<Seen<T>>>;
  /** The match as this player sees it now, with their legal commands. */
  look(matchId: string): Promise<Look<T>>;
  career(): Promise<T['careerView']>;
  sendToCareer(command: T['careerCommand']): Promise<Result<T['careerView']>>;
}

/** Simulated players who share a clock: one for a solo game, two for a duel. */
export interface Party<T extends GameTypes> {
  readonly seats: readonly Seat<T>[];
  readonly random: Random;
  /** What was published when the run began. It stands in for what a person knows, such as words. */
  readonly published: Published<T>;
  /** When set, the party plays this level alone, whatever is locked. */
  readonly level: string | null;
  now(): number;
  /** Moves the party's clock on, for a thought or for a night. */
  wait(ms: number): void;
  /** How long the run has left. Once it is over, the next command ends `play` by throwing. */
  timeLeft(): number;
}

export interface Simulation<T extends GameTypes> {
  readonly partySize: number;
  /** How many players the demo needs for its charts to have something to say. */
  readonly demoPlayers: number;
  /** What a trial of candidate rules compares: a number is averaged over matches, and a yes or no gives a share. */
  measure?(match: T['match']): Readonly<Record<string, number | boolean>>;
  /** Draws a time to arrive, a skill and habits, then plays until the party loses interest or time runs out. */
  play(party: Party<T>): Promise<void>;
}

/** A factor around 1 with a long tail each way; `spread` is the standard deviation of its logarithm. */
export function scatter({ random }: { readonly random: Random }, spread: number): number {
  return Math.exp(spread * 2 * (random.next() + random.next() + random.next() - 1.5));
}
