import { sql, type Kysely } from 'kysely';
import { median } from '#analytics/index';
import type { WordPlayAnalysis } from '#engines/wordplay/analysis';
import type { Board } from '#engines/wordplay/evolve';
import { wordplay } from '#engines/wordplay/game';
import { boardKey } from '#engines/wordplay/statistics';
import { SECOND } from '#game/time';
import type { MissingWord, WordTime } from '#protocol/games/wordplay';
import { total } from '../../analytics/aggregates';
import { ofFirstAttempts } from '../../analytics/difficulty/attempts';
import { within } from '../../analytics/filter';
import { unpack } from '../../analytics/packed';
import { contextOf, type Question } from '../../analytics/question';
import type { SliceScope } from '../../analytics/slice';
import { query } from '../../projections/query';
import { missSlice, typedSlice } from './slices';
import type { Schema } from './tables';

type Db = Kysely<Schema>;

interface BoardWords {
  readonly level: string;
  readonly board: string;
  readonly words: readonly string[];
}

type Scope = Omit<SliceScope<Schema>, 'dialect'>;

/** For each word, how long it took in each first attempt that typed it, in milliseconds. */
async function readTimes(
  scope: Scope,
  asked: BoardWords,
  exceptPlayer = '',
): Promise<{ attempts: number; times: number[][] }> {
  const rows = await ofFirstAttempts(scope, 'wordplay_word_times', asked)
    .select('times')
    .where('f.player_id', '!=', exceptPlayer)
    .execute();
  const attempts = rows.map(({ times }) => new Map(unpack<[string, number]>(times)));
  return {
    attempts: rows.length,
    times: asked.words.map((word) => attempts.flatMap((times) => times.get(word) ?? [])),
  };
}

/** With fewer, the comparison says little, and more about those few players than about the word. */
const MIN_OTHER_PLAYERS = 5;

/** Sets each word that the player found against the times of other players of the same population. */
export async function compareWords(
  db: Db,
  analysis: WordPlayAnalysis,
  board: Board,
  now: number,
): Promise<WordPlayAnalysis> {
  const { level, view, population, playerId } = board;
  const found = analysis.words.map(({ word }) => word);
  const asked = { level: String(level.number), board: boardKey(view.letters, level.placements), words: found };
  const { times } = await readTimes({ db, game: wordplay, filter: { population }, now }, asked, playerId);
  const words = analysis.words.map((word, index) => {
    const all = times[index] ?? [];
    if (all.length < MIN_OTHER_PLAYERS) return { ...word, others: null };
    const fasterThan = all.filter((other) => other > word.ms).length / all.length;
    return { ...word, others: { players: all.length, medianMs: median(all) as number, fasterThan } };
  });
  return { ...analysis, words };
}

export const wordTimesQuery = query(async (db: Db, asked: Question & BoardWords) => {
  const { level, board, words } = asked;
  const { attempts, times } = await readTimes(contextOf(db, asked), asked);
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

export const missesQuery = query(async (db: Db, asked: Question & { level?: string }) => {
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
