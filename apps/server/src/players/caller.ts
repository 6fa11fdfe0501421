import { SPECTATOR, type Actor, type Viewer } from '#game/game';
import { signInNeeded } from '../errors';

/** Whom a token acts for. */
export interface Caller {
  readonly actor: Actor;
  readonly designer: boolean;
  /** Known to the server alone; makes the id of a match that is started twice the same, yet unguessable. */
  readonly salt: string;
  readonly tokenHash: string;
}

export function viewerOf(caller: Caller | null): Viewer {
  return caller ? { playerId: caller.actor.id, designer: caller.designer } : SPECTATOR;
}

/** Where a request names a player, `me` stands for the caller. */
export function playerIdFor(given: string, caller: Caller | null): string {
  if (given !== 'me') return given;
  if (!caller) throw signInNeeded('player');
  return caller.actor.id;
}
