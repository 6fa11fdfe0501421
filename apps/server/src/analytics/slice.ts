import type { Expression, Kysely } from 'kysely';
import type { z } from 'zod';
import type { Game } from '#game/game';
import { check } from '#game/refusal';
import type { Dialect } from '../database/database';
import { demand } from '../errors';
import type { Filter } from './filter';

/** A query of one column, of match ids. */
type MatchIds = Expression<unknown>;

export interface SliceScope<Schema> {
  readonly db: Kysely<Schema>;
  readonly dialect: Dialect;
  readonly game: Game;
  /** The list applies this to the matches itself; a slice needs it only to scan less. */
  readonly filter: Partial<Filter>;
  readonly now: number;
}

/** A named set of matches: what lies behind a number. */
export interface Slice<Params = never> {
  readonly name: string;
  /** For one whose parameters could be used to guess at a secret, such as a level's words. */
  readonly designerOnly: boolean;
  /** The period and rules version choose its players, so the list does not hold their matches to them. */
  readonly ofPlayers: boolean;
  /** The text that a figure carries and `GET /matches` takes. */
  of(params: Params): string;
  select(scope: SliceScope<never>, given: Readonly<Record<string, string>>): MatchIds;
}

/** Parameters travel as text, so `params` coerces its numbers. */
export function slice<Schema, Params extends Record<string, string | number | undefined>>(
  name: string,
  params: z.ZodType<Params>,
  select: (scope: SliceScope<Schema>, params: Params) => MatchIds,
  { designerOnly = false, ofPlayers = false } = {},
): Slice<Params> {
  return {
    name,
    designerOnly,
    ofPlayers,
    of(values) {
      const pairs = Object.entries(values).flatMap(([key, value]): [string, string][] =>
        value === undefined ? [] : [[key, String(value)]],
      );
      return `${name}:${new URLSearchParams(pairs).toString()}`;
    },
    select: (scope, given) =>
      select(scope as unknown as SliceScope<Schema>, demand(check(params, given, 'invalid-slice'))),
  };
}
