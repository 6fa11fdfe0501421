import type { GameTypes } from './game-types';

/**
 * Lets a device play a level alone, and upload the moves later. It is for a game with a career and levels that starts
 * with `{ level }` and keeps no secret: a refused upload costs nothing, so a player could try every answer.
 */
export interface Offline<T extends GameTypes> {
  /** The fingerprint of what is played, whatever its par or title; null for a level that leaves anything to chance. */
  board(level: T['level']): string | null;
  /** Ends an attempt that its moves leave unfinished. */
  readonly quit: T['command'];
}
