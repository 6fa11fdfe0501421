import { sql } from 'kysely';
import { z } from 'zod';
import { SECONDARIES } from '#engines/collapse/board';
import { PUSH_CODE } from '#engines/collapse/push-code';
import { within } from '../../analytics/filter';
import { slice, type SliceScope } from '../../analytics/slice';
import { firstLines } from './first-lines';
import { cohort } from './gates';
import type { CollapseTables } from './tables';

type Scope = SliceScope<CollapseTables>;

const whole = z.coerce.number().int();

export const starsSlice = slice(
  'stars',
  z.object({ level: z.string().optional(), version: whole, stars: whole }),
  ({ db, filter }: Scope, { level, version, stars }) =>
    db
      .selectFrom('collapse_attempts')
      .select('match_id')
      .where(within({ ...filter, rulesVersion: version }))
      .where('stars', '=', stars)
      .$if(level !== undefined, (all) => all.where('level', '=', level ?? '')),
);

export const mergesSlice = slice(
  'merges',
  z.object({ color: z.enum(SECONDARIES), level: z.string().optional() }),
  ({ db, filter }: Scope, { color, level }) =>
    db
      .selectFrom('collapse_attempts')
      .select('match_id')
      .where(within(filter))
      .where(color, '>', 0)
      .$if(level !== undefined, (all) => all.where('level', '=', level ?? '')),
);

/** The attempts in some worlds by the players who have so many stars, and so many levels solved, in them. */
export const standingSlice = slice(
  'standing',
  z.object({
    firstWorld: whole,
    lastWorld: whole,
    minStars: whole,
    maxStars: whole,
    minSolved: whole,
    maxSolved: whole,
  }),
  ({ db, filter }: Scope, { firstWorld, lastWorld, minStars, maxStars, minSolved, maxSolved }) => {
    const attempts = db
      .selectFrom('collapse_attempts')
      .where(within({ population: filter.population, to: filter.to }))
      .where((row) => row.between('world', firstWorld, lastWorld));
    const bests = attempts
      .select(({ fn }) => ['player_id', fn.max('stars').as('best')])
      .groupBy(['player_id', 'level']);
    const players = db
      .selectFrom(bests.as('bests'))
      .select('player_id')
      .groupBy('player_id')
      .having(sql<boolean>`sum(best) between ${minStars} and ${maxStars}`)
      .having(sql<boolean>`count(*) filter (where best > 0) between ${minSolved} and ${maxSolved}`);
    return attempts
      .select('match_id')
      .where('player_id', 'in', players)
      .where('player_id', 'in', cohort({ db, filter }).select('player_id'));
  },
);

export const pushSlice = slice(
  'push',
  z.object({ level: z.string(), board: z.string(), push: z.string().regex(PUSH_CODE), at: z.enum(['start', 'any']) }),
  ({ db, filter, now }: Scope, { level, board, push, at }) =>
    firstLines({ db, filter, now }, level, board)
      .select('f.match_id')
      .where('pushes', 'like', `${at === 'start' ? '' : '%'} ${push} %`),
);
