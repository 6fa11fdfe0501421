import type { SelectQueryBuilder } from 'kysely';
import { counted } from '../../analytics/difficulty/attempts';
import { within } from '../../analytics/filter';
import type { SliceScope } from '../../analytics/slice';
import type { CollapseTables } from './tables';

type Joined = CollapseTables & { f: CollapseTables['first_attempts']; l: CollapseTables['collapse_lines'] };

/** The counted first attempts at a board (`f`), each with its pushes (`l`). */
export function firstLines(
  { db, filter, now }: Omit<SliceScope<CollapseTables>, 'game'>,
  level: string,
  board: string,
): SelectQueryBuilder<Joined, 'f' | 'l', object> {
  return db
    .selectFrom('first_attempts as f')
    .innerJoin('collapse_lines as l', (join) =>
      join
        .onRef('l.population', '=', 'f.population')
        .onRef('l.level', '=', 'f.level')
        .onRef('l.board', '=', 'f.board')
        .onRef('l.player_id', '=', 'f.player_id'),
    )
    .where('f.game', '=', 'collapse')
    .where('f.level', '=', level)
    .where('f.board', '=', board)
    .where(within(filter, 'f.started_at'))
    .where(counted(now));
}
