import { z } from 'zod';
import { DROP_REASONS } from '#engines/wordplay/events';
import { STARS_PER_BOARD, TRIGGERS } from '#engines/wordplay/rules';
import { counted } from '../../analytics/difficulty/attempts';
import { within } from '../../analytics/filter';
import { pack } from '../../analytics/packed';
import { slice, type SliceScope } from '../../analytics/slice';
import { ITEM_NAMES } from './items';
import type { Schema } from './tables';

type Scope = SliceScope<Schema>;

/** The fates of a met trigger that each stage of the funnel takes in. */
export const STAGES = {
  met: [...DROP_REASONS, 'offered', 'active', 'completed', 'forfeited'],
  granted: ['offered', 'active', 'completed', 'forfeited'],
  opened: ['active', 'completed', 'forfeited'],
  completed: ['completed'],
  forfeited: ['forfeited'],
  'bonus-offered': ['bonus-offered'],
  'bonus-active': ['bonus-active'],
  'no-level': ['no-level'],
} as const;
export type Stage = keyof typeof STAGES;

export const triggerSlice = slice(
  'triggers',
  z.object({ stage: z.enum(Object.keys(STAGES) as Stage[]), trigger: z.enum(TRIGGERS).optional() }),
  ({ db, filter }: Scope, { stage, trigger }) =>
    db
      .selectFrom('wordplay_triggers')
      .select('match_id')
      .where(within(filter, 'met_at'))
      .where('fate', 'in', STAGES[stage])
      .where('kind', 'in', trigger ? [trigger] : TRIGGERS),
);

export const BONUS_OUTCOMES = ['solved', 'forfeited', 'open'] as const;

const bonusParams = z.object({
  outcome: z.enum(BONUS_OUTCOMES).optional(),
  stars: z.coerce.number().int().min(0).max(STARS_PER_BOARD).optional(),
});

/** Bonus boards that have ended or gone idle. */
export const bonusSlice = slice('bonuses', bonusParams, ({ db, filter, now }: Scope, { outcome, stars }) =>
  db
    .selectFrom('wordplay_bonus_boards')
    .select('match_id')
    .where(within(filter))
    .where(counted(now))
    .where('outcome', 'in', outcome ? [outcome] : BONUS_OUTCOMES)
    .where((eb) => eb.between('stars', stars ?? 0, stars ?? STARS_PER_BOARD)),
);

export const coinSlice = slice('coins', z.object({ item: z.enum(ITEM_NAMES) }), ({ db, filter }: Scope, { item }) =>
  db.selectFrom('wordplay_ledger').select('entry').where(within(filter)).where('item', '=', item),
);

const word = z.string().regex(/^[A-Z]+$/);

export const typedSlice = slice(
  'typed',
  z.object({ level: z.string(), board: z.string(), word }),
  ({ db, filter }: Scope, asked) =>
    db
      .selectFrom('wordplay_word_times')
      .select('match_id')
      .where(within({ population: filter.population }))
      .where('level', '=', asked.level)
      .where('board', '=', asked.board)
      .where('times', 'like', `%${pack([asked.word])}%`),
  { designerOnly: true },
);

export const missSlice = slice(
  'missed',
  z.object({ level: z.string(), word }),
  ({ db, filter }: Scope, asked) =>
    db
      .selectFrom('wordplay_misses')
      .select('match_id')
      .where(within(filter))
      .where('level', '=', asked.level)
      .where('word', '=', asked.word),
  { designerOnly: true },
);
