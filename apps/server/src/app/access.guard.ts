import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { signIn, signUp } from '#protocol/accounts';
import { createPlayer } from '#protocol/players';
import type { Route } from '#protocol/route';
import { designerOnly, signInNeeded } from '../errors';
import { routeOf, type ApiRequest } from '../http/endpoint';
import { RateLimits } from '../http/rate-limits';
import type { Caller } from '../players/caller';
import { badToken, Tokens } from '../players/tokens';
import { Settings } from '../settings/settings';

const ACCOUNT_ROUTES: readonly Route[] = [createPlayer, signIn, signUp];

/** Applies a route's rate limits and access rule, and finds out who is calling. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly tokens: Tokens,
    private readonly limits: RateLimits,
    private readonly settings: Settings,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const route = routeOf(context);
    if (route) await this.admit(context.switchToHttp().getRequest<ApiRequest>(), route);
    return true;
  }

  async admit(request: ApiRequest, route: Route): Promise<void> {
    if (request.caller !== undefined) return;
    await this.limits.count('address', request.ip);
    if (ACCOUNT_ROUTES.includes(route)) await this.limits.count('account', request.ip);

    // These two are the way out of a dead token, so one must not bar them.
    const caller = route === createPlayer || route === signIn ? null : await this.identify(request);
    if (caller) await this.limits.count('player', caller.actor.id);

    const access = route.access === 'analyst' ? (this.settings.demo ? 'anyone' : 'designer') : route.access;
    if (access !== 'anyone' && !caller) throw signInNeeded(access);
    if (access === 'designer' && !caller?.designer) throw designerOnly('do this');
    request.caller = caller;
  }

  private async identify({ headers: { authorization } }: ApiRequest): Promise<Caller | null> {
    if (authorization === undefined) return null;
    const token = /^Bearer\s+(\S+)\s*$/i.exec(authorization)?.[1];
    if (token === undefined) throw badToken();
    return this.tokens.caller(token);
  }
}
