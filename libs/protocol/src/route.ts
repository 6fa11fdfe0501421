import type { z } from 'zod';
import type { StaffAccess } from './roles';

export const API_PREFIX = '/api/v1';

/** In a demo, any visitor is an `analyst`. */
export type Access = 'anyone' | 'player' | StaffAccess;

/** One HTTP route. The client, the server's checks and the OpenAPI document all read this. */
export interface Route {
  readonly method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  /** Under the API prefix, with `:name` for a parameter. */
  readonly path: string;
  readonly summary: string;
  readonly access: Access;
  /** It is no GET, yet changes nothing. Every other such route for staff leaves an audit record. */
  readonly dryRun?: true;
  /** The parameter or filter that names the player whose data it concerns. Staff then leave a record by reading, too. */
  readonly personal?: string;
  /** The fields of the request or the answer that its audit record keeps. */
  readonly audited?: readonly string[];
  readonly query?: z.ZodObject;
  readonly body?: z.ZodType;
  /** The body is a file, passed on as text or as it is, and may be far larger than a command. */
  readonly upload?: true | 'bytes';
  /** The body may hold thousands of results or pars. */
  readonly bulk?: true;
  /** Refuses a field that it does not know. Other routes ignore one, and name it in the answer's `warnings`. */
  readonly strict?: true;
  readonly response: z.ZodType;
  /** The status of a success, when it is not 200. */
  readonly status?: number;
}

export function route<const R extends Route>(definition: R): R {
  return definition;
}

type ParamNames<Path extends string> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamNames<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

export type ParamsOf<R extends Route> = Record<ParamNames<R['path']>, string>;

/** What a caller passes. */
export type RequestOf<R extends Route> = ([ParamNames<R['path']>] extends [never]
  ? { params?: undefined }
  : { params: ParamsOf<R> }) &
  (R['query'] extends z.ZodObject ? { query?: Partial<z.output<R['query']>> } : { query?: undefined }) &
  (R['body'] extends z.ZodType ? { body: z.input<R['body']> } : { body?: undefined });

/** What a handler gets, once checked. */
export interface InputOf<R extends Route> {
  readonly params: ParamsOf<R>;
  readonly query: z.output<R['query']>;
  readonly body: z.output<R['body']>;
}

export type ResponseOf<R extends Route> = z.output<R['response']>;

/** The path and query string of a request, the API prefix included. */
export function pathOf(definition: Route, { params, query }: { params?: object; query?: object }): string {
  const values = new Map<string, unknown>(Object.entries(params ?? {}));
  const path = definition.path.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(String(values.get(name))));
  const pairs = Object.entries(query ?? {}).filter(([, value]) => value !== undefined && value !== null);
  const search = new URLSearchParams(pairs.map(([name, value]): [string, string] => [name, String(value)])).toString();
  return API_PREFIX + path + (search ? `?${search}` : '');
}
