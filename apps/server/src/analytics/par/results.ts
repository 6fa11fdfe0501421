import type { SelectQueryBuilder } from 'kysely';
import type { Awarded } from '#game/attempts';
import type { GameTypes } from '#game/game';
import type { Projection } from '../../projections/projection';
import { table, type Tables } from '../../projections/table';
import { memoised } from '../../runtime/memoised';
import type { AttemptTables } from '../difficulty/attempts';
import { MATCH_COLUMNS, matchColumns, within } from '../filter';
import { gather, pack, unpack } from '../packed';
import type { QueryContext } from '../question';
import type { SliceScope } from '../slice';

/** Every attempt in a game with par. By player, so that their stars add up in one pass. `result` packs a `ParResult`. */
export const parResults = table(
  'par_results',
  { ...MATCH_COLUMNS, level_group: 'int', stars: 'int', result: 'text' },
  { key: ['game', 'population', 'player_id', 'match_id'] },
);

export type ParTables = Tables<typeof parResults> & AttemptTables;
export type ParContext = QueryContext<ParTables>;

/** How an attempt turned out: all that its stars, and what they open, depend on. */
export interface ParResult extends Awarded {
  readonly level: string;
  readonly board: string;
  readonly version: number;
  /** Net of undo; null unless it was solved. */
  readonly moves: number | null;
}

const FIELDS = 7;

export function packResult({ level, board, version, moves, group, par, stars }: ParResult): string {
  return pack([level, board, version, moves, group, par, stars]);
}

export function unpackResults(packed: string | null): ParResult[] {
  const all = unpack(packed);
  const results = [];
  for (let at = 0; at < all.length; at += FIELDS) {
    const [level, board, version, moves] = [all[at], all[at + 1], all[at + 2], all[at + 3]];
    results.push({ level, board, version, moves, group: all[at + 4], par: all[at + 5], stars: all[at + 6] });
  }
  return results as ParResult[];
}

/** Remembers the attempt's board. */
export const parProjection: Projection<GameTypes, string | null> = {
  name: 'par',
  version: 1,
  serves: (game) => game.par !== undefined,
  tables: [parResults],
  onStep: ({ game, after }, _, board) => (board === undefined ? (game.attempts?.board(after) ?? null) : board),
  onLatest(step, rows, board) {
    const { game, after } = step;
    if (!game.par || !game.attempts || board === null) return;
    const { solved, moves = 0 } = game.attempts.of(after);
    const [awarded, row] = [game.par.awarded(after), matchColumns(step)];
    const result = packResult({
      level: row.level,
      board,
      version: row.rules_version,
      moves: solved ? moves : null,
      ...awarded,
    });
    rows.put(parResults, { level_group: awarded.group, stars: awarded.stars, result, ...row });
  },
};

export type ResultRows = SelectQueryBuilder<ParTables, 'par_results', object>;

export function resultsWithin({ db, game, filter }: Pick<SliceScope<ParTables>, 'db' | 'game' | 'filter'>): ResultRows {
  return db.selectFrom('par_results').where('game', '=', game.id).where(within(filter));
}

/** Takes rows that are grouped by player. */
export async function readResults(players: ResultRows): Promise<ParResult[][]> {
  const rows = await players.orderBy('player_id').select(gather('result').as('results')).execute();
  return rows.map(({ results }) => unpackResults(results));
}

/** The results of each player's attempts within the filter, read once for all parts. */
export const resultsByPlayer = memoised((context: ParContext) =>
  readResults(resultsWithin(context).groupBy('player_id')),
);
