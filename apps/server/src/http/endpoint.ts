import {
  applyDecorators,
  createParamDecorator,
  HttpCode,
  RequestMapping,
  RequestMethod,
  SetMetadata,
  type ExecutionContext,
} from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { isRecord } from '#game/file-fields';
import { quote } from '#game/issue-words';
import { check } from '#game/refusal';
import { API_PREFIX, type InputOf, type ResponseOf, type Route } from '#protocol/route';
import { CodedError, demand } from '../errors';

const ROUTE = 'kibitz:route';
const MAX_FIELDS_NAMED = 10;

export interface ApiRequest extends FastifyRequest {
  /** Set by the guard that admits the request. */
  caller?: object | null;
  /** Added to the answer. */
  warnings?: string[];
  /** Set once it has been checked. */
  input?: InputOf<Route>;
}

/** Binds a handler to a route of the protocol: its path, access rule and checks. */
export function Endpoint(route: Route): MethodDecorator {
  return applyDecorators(
    RequestMapping({ path: API_PREFIX + route.path, method: RequestMethod[route.method] }),
    HttpCode(route.status ?? 200),
    SetMetadata(ROUTE, route),
  );
}

/** The routes among a module's exports, each with its name. */
export function namedRoutes(exported: object): [string, Route][] {
  return Object.entries(exported).filter(
    (entry): entry is [string, Route] => isRecord(entry[1]) && 'access' in entry[1] && 'path' in entry[1],
  );
}

export function routeOf(context: ExecutionContext): Route | undefined {
  return Reflect.getMetadata(ROUTE, context.getHandler()) as Route | undefined;
}

/** What a handler gives. A route that has a `format` may give its CSV instead. */
export type Answer<R extends Route> = Promise<
  ResponseOf<R> | (InputOf<R>['query'] extends { format: string } ? string : never)
>;

/** The checked request, an `Asked<typeof route>`. */
export const Input = createParamDecorator((_: unknown, context: ExecutionContext) => {
  const http = context.switchToHttp();
  const request = http.getRequest<ApiRequest>();
  const input = inputOf(routeOf(context) as Route, request);
  return { ...input, caller: request.caller ?? null, reply: http.getResponse<FastifyReply>() };
});

export function inputOf(route: Route, request: ApiRequest): InputOf<Route> {
  return (request.input ??= checked(route, request));
}

function checked(route: Route, request: ApiRequest): InputOf<Route> {
  const { params, query, body } = request;
  // An empty value, as a form sends it, means that the filter is not set.
  const given = Object.fromEntries(Object.entries(query as object).filter(([, value]) => value !== ''));
  // No id or filter holds a NUL, and PostgreSQL would fail on one.
  if (Object.values<unknown>({ ...given, ...(params as object) }).some((value) => String(value).includes('\0'))) {
    throw new CodedError('invalid', 'bad-url', 'The URL holds a NUL character.');
  }
  const input = {
    params: params as object,
    query: route.query && demand(check(route.query, given, 'invalid-query')),
    body: route.body && demand(check(route.body, body, 'invalid-body')),
  };
  const unknown = [...keysLeftOut(given, input.query), ...(route.upload ? [] : keysLeftOut(body, input.body))];
  if (unknown.length === 0) return input;
  const named = unknown.slice(0, MAX_FIELDS_NAMED).map((name) => `${quote(name)} is no field of this request`);
  if (route.strict) throw new CodedError('invalid', 'unknown-field', `${named.join('; ')}.`);
  request.warnings = named.map((words) => `${words}; it was ignored.`);
  return input;
}

function keysLeftOut(given: unknown, read: unknown): string[] {
  return isRecord(given) ? Object.keys(given).filter((key) => !isRecord(read) || !Object.hasOwn(read, key)) : [];
}
