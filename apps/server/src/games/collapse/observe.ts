import { sql } from 'kysely';
import { share } from '#analytics/index';
import { MAX_STARS } from '#engines/collapse/stars';
import type { Measure } from '#protocol/figures';
import { countWhere } from '../../analytics/aggregates';
import { counted } from '../../analytics/difficulty/attempts';
import { firstAttemptsOf } from '../../analytics/difficulty/difficulty';
import { firstAttemptSlice } from '../../analytics/difficulty/first-attempt-slice';
import { within } from '../../analytics/filter';
import { approaches, careers, gatesOf, heldShare, resultsByPlayer } from './gates';
import { MEAN_STARS, meanStars, threeStarsKey } from './preview';
import type { Result } from './result';
import type { CollapseCard, CollapseInquiry } from './tables';

/** A preview's figures from the stars as they were awarded, so that a later upload of a level cannot alter them. */
export async function observeCollapse(
  inquiry: CollapseInquiry,
  keys: readonly string[],
): Promise<Record<string, Measure>> {
  const { levels, rules } = inquiry;
  const awarded = ({ stars }: Result): number => stars;
  const measures: Record<string, Measure> = { [MEAN_STARS.key]: meanStars(await resultsByPlayer(inquiry), awarded) };

  const players = await careers(inquiry);
  for (const gate of gatesOf(levels, rules)) {
    measures[gate.key] = heldShare(approaches(players, gate, awarded), gate);
  }
  for (const card of levels) {
    const key = threeStarsKey(card.level);
    if (keys.includes(key)) measures[key] = await threeStarRate(inquiry, card);
  }
  return measures;
}

async function threeStarRate(inquiry: CollapseInquiry, card: CollapseCard): Promise<Measure> {
  const { db, filter, now } = inquiry;
  const { level, board } = card;
  const starred = sql<boolean>`match_id in ${db
    .selectFrom('collapse_attempts')
    .select('match_id')
    .where(within(filter))
    .where('level', '=', level)
    .where('stars', '=', MAX_STARS)}`;
  const { attempts, earned, maxMoves } = await firstAttemptsOf({ ...inquiry, levels: [card] })
    .select([
      sql<number>`count(*)`.as('attempts'),
      countWhere(starred).as('earned'),
      sql<number>`coalesce(max(moves) filter (where ${starred}), 0)`.as('maxMoves'),
    ])
    .where('board', '=', board)
    .where(counted(now))
    .executeTakeFirstOrThrow();
  return { ...share(earned, attempts), slice: firstAttemptSlice.of({ level, board, group: 'solved', maxMoves }) };
}
