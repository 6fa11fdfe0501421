import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { resetPassword, signIn, signInExternally, signUp } from '#protocol/accounts';
import { createPlayer } from '#protocol/players';
import { roleHas } from '#protocol/roles';
import type { Access, Route } from '#protocol/route';
import { CodedError, signInNeeded, staffOnly, wrongRole } from '../errors';
import { routeOf, type ApiRequest } from '../http/endpoint';
import { RateLimits } from '../http/rate-limits';
import { demandMayPlay, type Caller } from '../players/caller';
import { badToken, Tokens } from '../players/tokens';
import { Clock } from '../runtime/clock';
import { Settings } from '../settings/settings';
import { Audit } from '../staff/audit';
import { actionOf } from '../staff/audited-routes';
import { Staff } from '../staff/staff';

/** These are the way out of a dead token, so one must not bar them. */
const WAYS_IN: readonly Route[] = [createPlayer, signIn, signInExternally, resetPassword];

/** Applies a route's rate limits and access rule, and finds out who is calling. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly tokens: Tokens,
    private readonly staff: Staff,
    private readonly audit: Audit,
    private readonly limits: RateLimits,
    private readonly settings: Settings,
    private readonly clock: Clock,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const route = routeOf(context);
    if (route) await this.admit(context.switchToHttp().getRequest<ApiRequest>(), route);
    return true;
  }

  async admit(request: ApiRequest, route: Route): Promise<void> {
    if (request.caller !== undefined) return;
    await this.limits.count('address', request.ip);
    if (route === signUp || WAYS_IN.includes(route)) await this.limits.count('account', request.ip);

    const caller = await this.identify(request, route);
    if (caller) await this.limits.count('player', caller.actor.id);

    const access = route.access === 'analyst' && this.settings.demo ? 'anyone' : route.access;
    try {
      this.demand(access, route, caller);
    } catch (error) {
      if (caller?.staff) await this.audit.refused(actionOf(route, request, caller.staff), (error as CodedError).code);
      throw error;
    }
    // Where anyone is admitted, a key sees what a visitor does.
    request.caller = access === 'anyone' && caller?.staff?.role === 'results' ? null : caller;
  }

  private demand(access: Access, { method }: Route, caller: Caller | null): void {
    if (access === 'anyone') return;
    if (!caller) throw signInNeeded(access);
    const role = caller.staff?.role;
    if (access !== 'player') {
      if (!roleHas(role, access)) throw role ? wrongRole(role, access) : staffOnly(access);
    } else if (role === 'results') {
      throw wrongRole(role, 'analyst');
    } else if (method === 'POST' || method === 'PATCH') {
      // Whoever may not play may still read what is theirs, sign out and leave.
      demandMayPlay(caller, this.clock.now());
    }
  }

  private async identify(request: ApiRequest, route: Route): Promise<Caller | null> {
    const { authorization } = request.headers;
    if (authorization === undefined) return null;
    const token = /^Bearer\s+(\S+)\s*$/i.exec(authorization)?.[1] ?? '';
    const caller = await this.tokens.holder(token);
    if (caller || WAYS_IN.includes(route)) return caller;
    const revoked = await this.staff.formerHolder(token);
    if (revoked) await this.audit.refused(actionOf(route, request, revoked), 'invalid-token');
    throw badToken();
  }
}
