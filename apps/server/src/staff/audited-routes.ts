import { isRecord } from '#game/file-fields';
import type { Member } from '#protocol/players';
import type { Route } from '#protocol/route';
import * as protocol from '#protocol/routes';
import { namedRoutes, type ApiRequest } from '../http/endpoint';
import type { Action } from './audit';

const MAX_TARGET_LENGTH = 600;
const MAX_ITEMS_KEPT = 50;

const NAMES = new Map(namedRoutes(protocol).map(([name, route]) => [route, name]));
const SUMMARIES = new Map([...NAMES].map(([route, name]) => [name, route.summary]));

export function summaryOf(action: string): string {
  return SUMMARIES.get(action) ?? `Send the socket's frame “${action.replace('frame:', '')}”`;
}

/** It reads the request unchecked, since a refused one is never checked. */
export function actionOf(route: Route, request: ApiRequest, member: Member): Action {
  const params = request.params as Record<string, string>;
  const named = route.personal && { ...(request.query as object), ...params }[route.personal];
  const playerId = typeof named === 'string' && named !== '' ? storable(named) : null;
  return {
    member,
    action: NAMES.get(route) ?? route.path,
    target: playerId ?? storable(Object.values(params).join('/')),
    playerId,
    changes: route.method !== 'GET' && !route.dryRun,
  };
}

/** A member's own playtests need no record, nor do a key's results: the log has both, under their id. */
export function needsRecord({ access }: Route, { member, changes, playerId }: Action): boolean {
  if (changes) return access !== 'anyone' && access !== 'player' && member.role !== 'results';
  return playerId !== null && playerId !== 'me' && playerId !== member.id;
}

/** The fields that the route has its record keep, each from the last of the sources that has it. */
export function detailsOf({ audited = [] }: Route, ...sources: unknown[]): Record<string, unknown> {
  const details: Record<string, unknown> = {};
  for (const source of sources.filter(isRecord)) {
    for (const field of audited) {
      const value = source[field];
      if (value !== undefined) details[field] = Array.isArray(value) ? value.slice(0, MAX_ITEMS_KEPT) : value;
    }
  }
  return details;
}

/** PostgreSQL's text cannot hold a NUL. */
function storable(text: string): string {
  return text.slice(0, MAX_TARGET_LENGTH).replaceAll('\0', '\uFFFD');
}
