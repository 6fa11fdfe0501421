import { sql } from 'kysely';
import { z } from 'zod';
import { DAY } from '#game/time';
import { packedNumber } from '../analytics/packed';
import { slice, type SliceScope } from '../analytics/slice';
import { ACHIEVED, attemptsIn, unitsIn, type ArmScope } from './arm-sample';
import { LINE, type ArmTables } from './tables';

const version = z.coerce.number().int();
const flag = z.coerce.number().int().min(0).max(1);

function armOf({ db, game, filter }: SliceScope<ArmTables>, version: number): ArmScope {
  return { db, game, population: filter.population ?? 'human', version };
}

/** The latest match in their arm of each who entered it. */
export const armSlice = slice('arm', z.object({ version }), (scope: SliceScope<ArmTables>, asked) =>
  unitsIn(armOf(scope, asked.version)).select('match_id'),
);

/** The same, of those who did or did not play on a day after entering that was over by the day `before`. */
export const armReturnedSlice = slice(
  'arm-returned',
  z.object({
    version,
    day: z.coerce.number().int().min(1).max(30),
    before: z.coerce.number().int().min(0).max(1e7),
    did: flag,
  }),
  (scope: SliceScope<ArmTables>, { version, day, before, did }) =>
    unitsIn(armOf(scope, version))
      .select('match_id')
      .where(packedNumber('line', LINE.enteredAt, scope.dialect), '<', (before - day) * DAY)
      .where(sql`((${packedNumber('line', LINE.days, scope.dialect)} >> ${sql.lit(day)}) & 1)`, '=', did),
);

/** The first attempts in an arm at a level that did or did not have an outcome. */
export const armAttemptSlice = slice(
  'arm-level',
  z.object({ version, level: z.string(), outcome: z.enum(['reached', 'clean-solve', 'three-stars']), did: flag }),
  (scope: SliceScope<ArmTables>, { version, level, outcome, did }) =>
    attemptsIn(armOf(scope, version), level)
      .select('match_id')
      .where(did ? ACHIEVED[outcome] : sql<boolean>`not (${ACHIEVED[outcome]})`),
);

export const ARM_SLICES = [armSlice, armReturnedSlice, armAttemptSlice];
