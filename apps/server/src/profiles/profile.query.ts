import type { Population } from '#game/game';
import { isoTime } from '#game/time';
import { populationOf } from '../players/built-in';
import { query } from '../projections/query';
import { achievementsOf } from './achievements/queries';
import { placeOf, ratingsOf } from './leaderboards/standings';
import type { ProfileDb } from './profile-db';

export const readProfile = query(
  __filename,
  'readProfile',
  async (db: ProfileDb, playerId: string) => {
    const population = populationOf(playerId);
    const records = await db
      .selectFrom('duel_records')
      .selectAll()
      .where('player_id', '=', playerId)
      .orderBy('opponents')
      .execute();
    type Count = Exclude<keyof (typeof records)[number], 'player_id' | 'opponents'>;
    const total = (column: Count): number => records.reduce((sum, record) => sum + record[column], 0);
    const best = (column: Count): number => Math.max(0, ...records.map((record) => record[column]));
    const graph = (await ratingsOf(db, population)).graphs.get(playerId) ?? [];
    return {
      places: {
        mineseeker: await placeOf(db, 'mineseeker', population, playerId),
        collapse: await placeOf(db, 'collapse', population, playerId),
        wordplay: await placeOf(db, 'wordplay', population, playerId),
      },
      duels: {
        record: records.map(({ opponents, won, lost, undecided }) => ({
          opponents: opponents as Population,
          won,
          lost,
          undecided,
        })),
        ratings: graph.map(({ at, matchId, rating, deviation }) => ({
          at: isoTime(at),
          matchId,
          rating: Math.round(rating),
          deviation: Math.round(deviation),
        })),
        bonuses: {
          bonusPoints: total('bonus_tenths') / 10,
          blindHits: total('blind_hits'),
          edgeMines: total('edge_mines'),
          endgameMines: total('endgame_mines'),
          safeCellBonus: total('safe_cell_tenths') / 10,
          chainBest: best('chain_best'),
          biggestReveal: best('biggest_reveal'),
        },
      },
      achievements: await achievementsOf(db, playerId),
    };
  },
  { accounts: true },
);
