import type { FastifyReply } from 'fastify';
import { SPECTATOR, type Actor, type Viewer } from '#game/game';
import type { InputOf, Route } from '#protocol/route';
import { signInNeeded } from '../errors';

/** Whom a token acts for. */
export interface Caller {
  readonly actor: Actor;
  readonly designer: boolean;
  /** Known to the server alone; makes the id of a match that is started twice the same, yet unguessable. */
  readonly salt: string;
  readonly tokenHash: string;
}

/** A checked request, with who sent it. Only a route that admits visitors can have no caller. */
export interface Asked<R extends Route> extends InputOf<R> {
  readonly caller: R['access'] extends 'player' | 'designer' ? Caller : Caller | null;
  readonly reply: FastifyReply;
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
