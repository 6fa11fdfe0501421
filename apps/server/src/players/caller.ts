import type { FastifyReply } from 'fastify';
import { SPECTATOR, type Actor, type Viewer } from '#game/game';
import type { Ban } from '#protocol/common';
import type { Member } from '#protocol/players';
import { roleHas } from '#protocol/roles';
import type { InputOf, Route } from '#protocol/route';
import { signInNeeded, wrongRole } from '../errors';
import { banned, isInForce } from './bans';
import { playtestActor } from './built-in';

/** Whom a token acts for. */
export interface Caller {
  readonly actor: Actor;
  /** Whether they may see answers. */
  readonly designer: boolean;
  readonly staff?: Member;
  /** It may have run out since the token was checked. */
  readonly ban?: Ban;
  /** Known to the server alone; makes the id of a match that is started twice the same, yet unguessable. */
  readonly salt: string;
  readonly tokenHash: string;
}

/** A checked request, with who sent it. Only a route that admits visitors can have no caller. */
export interface Asked<R extends Route> extends InputOf<R> {
  readonly caller: R['access'] extends 'anyone' | 'analyst' ? Caller | null : Caller;
  readonly reply: FastifyReply;
}

export function humanActor({ id, time_zone }: { id: string; time_zone: string }): Actor {
  return { id, kind: 'human', timeZone: time_zone, skipsLocks: false };
}

/** Each member playtests in a career of their own. */
export function staffCaller(staff: Member, salt: string, tokenHash: string): Caller {
  return { actor: playtestActor(staff.id), designer: roleHas(staff.role, 'designer'), staff, salt, tokenHash };
}

export function viewerOf(caller: Caller | null): Viewer {
  return caller ? { playerId: caller.actor.id, designer: caller.designer, staff: !!caller.staff } : SPECTATOR;
}

/** A playtest skips locks and may show answers, so among staff only designers play. */
export function demandMayPlay({ staff, designer, ban }: Caller, now: number): void {
  if (staff && !designer) throw wrongRole(staff.role, 'designer');
  if (ban && isInForce(ban, now)) throw banned(ban);
}

/** Where a request names a player, `me` stands for the caller. */
export function playerIdFor(given: string, caller: Caller | null): string {
  if (given !== 'me') return given;
  if (!caller) throw signInNeeded('player');
  return caller.actor.id;
}
