import { sql } from 'kysely';
import type { Population } from '#game/game';
import type { GameProfile } from '#protocol/leaderboards';
import { populationOf } from '../../players/built-in';
import type { ProfileDb } from '../profile-db';
import { resultOf } from './projections';
import type { RatedSeat } from './ratings';

/** A player's wins and losses against each kind of opponent, without the matches that have been voided. */
export async function recordOf(db: ProfileDb, game: string, playerId: string): Promise<GameProfile['record']> {
  const record = await db
    .selectFrom('match_records')
    .select([sql<Population>`opponents`.as('opponents'), 'won', 'lost', 'drawn', 'undecided'])
    .where('game', '=', game)
    .where('player_id', '=', playerId)
    .orderBy('opponents')
    .execute();
  const rated = record.find(({ opponents }) => opponents === populationOf(playerId));
  if (!rated) return record;
  const voidedKeys = db.selectFrom('voided_matches').select(['ended_at', 'match_id']).where('game', '=', game);
  const voided = await db
    .selectFrom('rated_matches')
    .select('seats')
    .where('game', '=', game)
    .where('population', '=', rated.opponents)
    .where(sql<boolean>`(ended_at, match_id) in ${voidedKeys}`)
    .execute();
  for (const seats of voided.map((row) => JSON.parse(row.seats) as RatedSeat[])) {
    const seat = seats.findIndex((each) => each.playerId === playerId);
    const placings = seats.map(({ placing }) => placing);
    if (seat >= 0) rated[resultOf(placings, seat)] -= 1;
  }
  return record;
}
