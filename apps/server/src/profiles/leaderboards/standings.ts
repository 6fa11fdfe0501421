import { isDeepStrictEqual } from 'node:util';
import { sql, type RawBuilder } from 'kysely';
import type { Population } from '#game/game';
import type { Standing, UnratedReason } from '#protocol/leaderboards';
import { query } from '../../projections/query';
import type { StoredRow } from '../../projections/table';
import { gameNamed } from '../../runtime/games';
import type { ProfileDb } from '../profile-db';
import type { soloStandings } from './projections';
import { Ratings, type RatedSeat } from './ratings';

export function showPlace({ rank, playerId, ...result }: Place, name: string): Standing {
  return { rank, player: { id: playerId, name }, ...result };
}

/** A standing before its player is named. */
export type Place = Omit<Standing, 'player'> & { readonly playerId: string };

type SoloRow = StoredRow<typeof soloStandings>;

interface Ranking {
  total(): Promise<number>;
  placeOf(playerId: string): Promise<Place | null>;
  /** How many places come before the player's; null for someone unranked. */
  indexOf(playerId: string): Promise<number | null>;
  places(offset: number, limit: number): Promise<Place[]>;
}

const MATCHES_PER_READ = 20_000;

/** Kept by the worker between queries, so that usually only new matches are rated. */
const known = new Map<string, Ratings>();

export async function ratingsOf(db: ProfileDb, game: string, population: Population): Promise<Ratings> {
  const rated = db.selectFrom('rated_matches').where('game', '=', game).where('population', '=', population);
  const since = ({ last }: Ratings): typeof rated =>
    last ? rated.where(sql<boolean>`(ended_at, match_id) > (${last.at}, ${last.matchId})`) : rated;
  const countOf = async (rows: typeof rated): Promise<number> =>
    (await rows.select(sql<number>`count(*)`.as('count')).executeTakeFirstOrThrow()).count;

  const voidedRows = await db.selectFrom('voided_matches').select('match_id').where('game', '=', game).execute();
  const voided = new Set(voidedRows.map(({ match_id }) => match_id));

  // Taken out while in use, so that a failed read leaves nothing half done behind.
  const key = `${game} ${population}`;
  let ratings = known.get(key) ?? new Ratings(population, voided);
  known.delete(key);
  // Streams arrive in any order: a match that ended before the last one rated changes all that followed it.
  const inOrder = (await countOf(rated)) - (await countOf(since(ratings))) === ratings.count;
  if (!inOrder || !isDeepStrictEqual(voided, ratings.voided)) ratings = new Ratings(population, voided);
  for (let read = MATCHES_PER_READ; read === MATCHES_PER_READ;) {
    const page = await since(ratings)
      .selectAll()
      .orderBy('ended_at')
      .orderBy('match_id')
      .limit(MATCHES_PER_READ)
      .execute();
    for (const { ended_at, match_id, seats } of page) {
      ratings.add({ at: ended_at, matchId: match_id, seats: JSON.parse(seats) as RatedSeat[] });
    }
    read = page.length;
  }
  known.set(key, ratings);
  return ratings;
}

/** A deleted or hidden player's results stay in the read models, and still count for their opponents' ratings. */
function isListed(column: string): RawBuilder<boolean> {
  const id = sql.ref(column);
  return sql`(exists (select 1 from players where players.id = ${id})
    and not exists (select 1 from hidden_players where hidden_players.player_id = ${id}))`;
}

async function rankingByRating(db: ProfileDb, game: string, population: Population): Promise<Ranking> {
  const { byPlayer } = await ratingsOf(db, game, population);
  const unlisted = await db
    .selectFrom('match_records')
    .select('player_id')
    .where('game', '=', game)
    .where('opponents', '=', 'human')
    .where((row) => row.not(isListed('match_records.player_id')))
    .execute();
  const gone = new Set(population === 'human' ? unlisted.map(({ player_id }) => player_id) : []);
  const ranked = [...byPlayer].filter(([playerId]) => !gone.has(playerId));
  const sorted = ranked
    .map(([playerId, { rating, deviation, matches }]) => ({
      rank: 1,
      playerId,
      score: Math.round(rating),
      deviation: Math.round(deviation),
      matches,
    }))
    .sort((one, other) => other.score - one.score || (one.playerId < other.playerId ? -1 : 1));
  sorted.forEach((place, index) => {
    const above = sorted[index - 1];
    place.rank = above?.score === place.score ? above.rank : index + 1;
  });
  return {
    total: () => Promise.resolve(sorted.length),
    placeOf: (id) => Promise.resolve(sorted.find(({ playerId }) => playerId === id) ?? null),
    indexOf(id) {
      const index = sorted.findIndex(({ playerId }) => playerId === id);
      return Promise.resolve(index < 0 ? null : index);
    },
    places: (offset, limit) => Promise.resolve(sorted.slice(offset, offset + limit)),
  };
}

function rankingByScore(db: ProfileDb, game: string, population: Population): Ranking {
  const rows = db
    .selectFrom('solo_standings')
    .where('game', '=', game)
    .where('population', '=', population)
    .$if(population === 'human', (all) => all.where(isListed('solo_standings.player_id')));
  const count = async (some: typeof rows): Promise<number> =>
    (await some.select(sql<number>`count(*)`.as('count')).executeTakeFirstOrThrow()).count;
  const rowOf = (playerId: string): Promise<SoloRow | undefined> =>
    rows.selectAll().where('player_id', '=', playerId).executeTakeFirst();
  const rankOf = async ({ minus_score, moves }: SoloRow): Promise<number> =>
    1 + (await count(rows.where(sql<boolean>`(minus_score, moves) < (${minus_score}, ${moves})`)));
  return {
    total: () => count(rows),
    async indexOf(playerId) {
      const own = await rowOf(playerId);
      if (!own) return null;
      return count(
        rows.where(sql<boolean>`(minus_score, moves, player_id) < (${own.minus_score}, ${own.moves}, ${playerId})`),
      );
    },
    async placeOf(playerId) {
      const own = await rowOf(playerId);
      return own ? soloPlace(own, await rankOf(own)) : null;
    },
    async places(offset, limit) {
      const inOrder = rows.selectAll().orderBy('minus_score').orderBy('moves').orderBy('player_id');
      const page = await inOrder.limit(limit).offset(offset).execute();
      let rank = page[0] ? await rankOf(page[0]) : 0;
      return page.map((row, index) => {
        const above = page[index - 1] ?? row;
        if (above.minus_score !== row.minus_score || above.moves !== row.moves) rank = offset + index + 1;
        return soloPlace(row, rank);
      });
    },
  };
}

function soloPlace({ player_id, minus_score, moves, levels }: SoloRow, rank: number): Place {
  return { rank, playerId: player_id, score: 0 - minus_score, levels, ...(moves > 0 && { moves }) };
}

async function rankingOf(db: ProfileDb, game: string, population: Population): Promise<Ranking> {
  return (gameNamed(game).leaderboard?.by === 'rating' ? rankingByRating : rankingByScore)(db, game, population);
}

export async function placeOf(
  db: ProfileDb,
  game: string,
  population: Population,
  playerId: string,
): Promise<Place | null> {
  return (await rankingOf(db, game, population)).placeOf(playerId);
}

interface Page {
  readonly game: string;
  readonly population: Population;
  readonly limit: number;
  /** An offset, or the player to put in the middle of the page. */
  readonly from: number | { readonly playerId: string };
}

export const readLeaderboard = query(
  async (db: ProfileDb, { game, population, limit, from }: Page) => {
    const ranking = await rankingOf(db, game, population);
    const total = await ranking.total();
    const index = typeof from === 'number' ? from : await ranking.indexOf(from.playerId);
    if (index === null) return { places: [], total, next: null };
    const offset =
      typeof from === 'number' ? from : Math.max(0, Math.min(index - Math.floor(limit / 2), total - limit));
    return { places: await ranking.places(offset, limit), total, next: offset + limit < total ? offset + limit : null };
  },
  { accounts: true },
);

/** Why a match that `whyUnrated` lets through was not rated after all; undefined while the read models lack it. */
export const readUnratedReason = query(
  async (
    db: ProfileDb,
    { game, population, matchId }: Pick<Page, 'game' | 'population'> & { matchId: string },
  ): Promise<UnratedReason | null | undefined> => {
    const rated = db
      .selectFrom('rated_matches')
      .select('match_id')
      .where('game', '=', game)
      .where('population', '=', population);
    if (!(await rated.where('match_id', '=', matchId).executeTakeFirst())) return undefined;
    const { voided, passedOver } = await ratingsOf(db, game, population);
    if (voided.has(matchId)) return 'voided';
    return passedOver.has(matchId) ? 'same-opponent' : null;
  },
  { accounts: true },
);
