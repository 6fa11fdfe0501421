import type { GameTypes } from './game-types';

export interface Achievement {
  readonly title: string;
  readonly description: string;
  readonly goal: number;
  /** Set when the goal is to do a thing that many times. Otherwise it is to reach a value once. */
  readonly repeated?: true;
}

export interface Occasion<T extends GameTypes, Id extends string = string> {
  /** The event's match after its command; null outside a match. */
  readonly match: T['match'] | null;
  /** Notes that a player reached `value`, or by default did what is asked. In a solo game none need be named. */
  readonly credit: (id: Id, progress?: { value?: number; playerId?: string | null }) => void;
}

/** Gives a game its achievements on profiles, their chart, and their announcements. */
export interface Achievements<T extends GameTypes, Id extends string = string, Memory = unknown> {
  /** By id, which is public. */
  readonly list: Readonly<Record<Id, Achievement>>;
  /** Kept through a career, or else through a match. Plain JSON, changed in place. */
  newMemory?(): Memory;
  onEvent(event: T['event'], occasion: Occasion<T, Id>, memory: Memory): void;
}
