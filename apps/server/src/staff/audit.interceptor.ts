import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { from, lastValueFrom, type Observable } from 'rxjs';
import type { Member } from '#protocol/players';
import type { Route } from '#protocol/route';
import { CodedError } from '../errors';
import { inputOf, routeOf, type ApiRequest } from '../http/endpoint';
import type { Caller } from '../players/caller';
import { Audit, type Action, type Ending } from './audit';
import { actionOf, detailsOf, needsRecord } from './audited-routes';

/** Puts what admitted members do into the audit trail, by what each route declares. No handler can forget to. */
@Injectable()
export class AuditInterceptor implements NestInterceptor {
  constructor(private readonly audit: Audit) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const route = routeOf(context);
    const request = context.switchToHttp().getRequest<ApiRequest>();
    const member = route && (request.caller as Caller | null)?.staff;
    if (!member) return next.handle();
    const action = actionOf(route, request, member);
    const handle = (): Promise<unknown> => lastValueFrom(next.handle());
    return from(needsRecord(route, action) ? this.record(route, request, action, handle) : this.watch(action, handle));
  }

  private async record(
    route: Route,
    request: ApiRequest,
    action: Action,
    handle: () => Promise<unknown>,
  ): Promise<unknown> {
    const { params, query, body } = inputOf(route, request);
    const id = await this.audit.begin(action, detailsOf(route, params, query, body));
    const answer = await handle().catch(async (error: unknown) => {
      await this.audit.end(id, endingOf(error));
      throw error;
    });
    // A new member has no id until then.
    const target = (answer as { member?: Member }).member?.id;
    const details = detailsOf(route, params, query, body, answer);
    await this.audit.end(id, { outcome: 'done', code: null, details, target });
    return answer;
  }

  /** A handler may refuse what the route's access admits, such as today's daily puzzle. */
  private watch(action: Action, handle: () => Promise<unknown>): Promise<unknown> {
    return handle().catch(async (error: unknown) => {
      if (error instanceof CodedError && error.kind === 'forbidden') await this.audit.refused(action, error.code);
      throw error;
    });
  }
}

function endingOf(error: unknown): Ending {
  if (!(error instanceof CodedError)) return { outcome: 'unknown', code: null };
  if (error.isServerFault) return { outcome: 'unknown', code: error.code };
  return { outcome: error.kind === 'forbidden' ? 'refused' : 'failed', code: error.code, details: null };
}
