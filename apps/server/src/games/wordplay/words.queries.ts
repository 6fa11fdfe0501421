import { sql, type Kysely } from 'kysely';
import { median } from '#analytics/index';
import { SECOND } from '#game/time';
import type { MissingWord, WordTime } from '#protocol/analytics';
import { total } from '../../analytics/aggregates';
import { counted } from '../../analytics/difficulty/attempts';
import { within, type Filter } from '../../analytics/filter';
import type { Question } from '../../analytics/game-analytics';
import { query } from '../../projections/query';
import { missSlice, typedSlice } from './slices';
import type { Schema } from './tables';

type Db = Kysely<Schema>;

interface BoardWords {
  readonly level: string;
  readonly board: string;
  readonly words: readonly string[];
}

interface Sample extends BoardWords {
  readonly filter: Filter;
  readonly now: number;
  /** A player whose own attempt is left out. */
  readonly except?: string;
}

/** For each word, how long it took in each first attempt that typed it, in milliseconds. */
async function readTimes(db: Db, asked: Sample): Promise<{ attempts: number; times: number[][] }> {
  const rows = await db
    .selectFrom('first_attempts as f')
    .innerJoin('wordplay_word_times as w', (join) =>
      join
        .onRef('w.population', '=', 'f.population')
        .onRef('w.level', '=', 'f.level')
        .onRef('w.board', '=', 'f.board')
        .onRef('w.player_id', '=', 'f.player_id'),
    )
    .select('w.times')
    .where('f.game', '=', 'wordplay')
    .where('f.level', '=', asked.level)
    .where('f.board', '=', asked.board)
    .where('f.player_id', '!=', asked.except ?? '')
    .where(within(asked.filter, 'f.started_at'))
    .where(counted(asked.now))
    .execute();
  const attempts = rows.map(({ times }) => JSON.parse(times) as Record<string, number | undefined>);
  return { attempts: rows.length, times: asked.words.map((word) => attempts.flatMap((times) => times[word] ?? [])) };
}

export const othersTimesQuery = query(__filename, 'othersTimesQuery', readTimes);

export const wordTimesQuery = query(__filename, 'wordTimesQuery', async (db: Db, asked: Question & BoardWords) => {
  const { level, board, words } = asked;
  const { attempts, times } = await readTimes(db, asked);
  const items = words.map((word, index): WordTime => {
    const seconds = (times[index] ?? []).map((ms) => ms / SECOND);
    const slice = typedSlice.of({ level, board, word });
    return { word, medianSeconds: median(seconds), found: seconds.length, attempts, slice };
  });
  // A word that nobody typed is the slowest of all.
  const slowness = ({ medianSeconds }: WordTime): number => medianSeconds ?? Number.MAX_VALUE;
  return { items: items.sort((one, other) => slowness(other) - slowness(one)) };
});

/** Far more than are shown, since those that have been added to their levels are then left out. */
const MISSES_READ = 5000;

export const missesQuery = query(__filename, 'missesQuery', async (db: Db, asked: Question & { level?: string }) => {
  const rows = await db
    .selectFrom('wordplay_misses')
    .select(['level', 'word', sql<number>`count(distinct player_id)`.as('players'), total('tries').as('tries')])
    .where(within(asked.filter))
    .$if(asked.level !== undefined, (all) => all.where('level', '=', asked.level ?? ''))
    .groupBy(['level', 'word'])
    .orderBy('players', 'desc')
    .orderBy('tries', 'desc')
    .orderBy('level')
    .orderBy('word')
    .limit(MISSES_READ)
    .execute();
  return {
    items: rows.map((row): MissingWord => ({ ...row, slice: missSlice.of({ level: row.level, word: row.word }) })),
  };
});
