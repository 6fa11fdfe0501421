import { sql, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import { flagSpikes, median, sampleConfidence, share } from '#analytics/index';
import type { LevelCard } from '#game/attempts';
import type { LevelDifficulty } from '#protocol/analytics';
import { countWhere, ratio, total } from '../aggregates';
import { within } from '../filter';
import { gather, unpack } from '../packed';
import type { QueryContext } from '../question';
import type { AttemptTables } from './attempts';
import { acrossBoards, firstAttemptSlice, inGroup } from './first-attempt-slice';

export type AttemptContext = QueryContext<AttemptTables>;

/** Beyond this many levels, one scan of them all costs less than naming each. */
const LEVELS_NAMED = 20;

/** The filtered first attempts at the context's levels, on their present boards and on earlier ones. */
export function firstAttemptsOf({
  db,
  game,
  filter,
  levels,
}: AttemptContext): SelectQueryBuilder<AttemptTables, 'first_attempts', object> {
  const all = db.selectFrom('first_attempts').where('game', '=', game.id).where(within(filter));
  const ids = levels.map(({ level }) => level);
  return ids.length > 0 && ids.length <= LEVELS_NAMED ? all.where('level', 'in', ids) : all;
}

/** Players of a level, on any of its boards. */
interface Funnel {
  readonly reached: number;
  readonly cleared: number;
  readonly left: number;
}

/** Beside its funnel, the first attempts at a level's present board. */
export interface LevelTally extends Funnel {
  readonly started: number;
  readonly players: number;
  readonly clean: number;
  readonly solved: number;
  readonly attempts: number;
  readonly solves: number;
  /** Of the solved first attempts, `withMoves` of which have theirs. */
  readonly moves: number;
  readonly withMoves: number;
  readonly seconds: readonly number[];
  readonly hints: number;
  readonly misses: number;
  readonly found: number;
}

const COUNTS = { reached: 0, started: 0, players: 0, clean: 0, solved: 0, cleared: 0, left: 0, attempts: 0, solves: 0 };
const UNPLAYED: LevelTally = { ...COUNTS, moves: 0, withMoves: 0, seconds: [], hints: 0, misses: 0, found: 0 };

/** Counts the context's levels in one scan, and gives a way to look each up. */
export async function tallyLevels(context: AttemptContext): Promise<(card: LevelCard) => LevelTally> {
  const { now } = context;
  const [counted, solved] = [inGroup('counted', now), inGroup('solved', now)];
  // A reported attempt has none of these, and summing them is a fifth of the scan.
  const helpOf = (column: string): RawBuilder<number> => (context.game.reported ? sql`0` : total(column, counted));
  const rows = await firstAttemptsOf(context)
    .select(({ fn }) => [
      'level',
      'board',
      fn.countAll<number>().as('reached'),
      countWhere(counted).as('players'),
      total('clean').as('clean'),
      total('solved').as('solved'),
      countWhere(inGroup('cleared', now)).as('cleared'),
      countWhere(inGroup('left', now)).as('left'),
      total('attempts').as('attempts'),
      total('solves').as('solves'),
      total('moves', solved).as('moves'),
      fn.count<number>('moves').filterWhere(solved).as('withMoves'),
      gather('seconds', solved).as('seconds'),
      helpOf('hints').as('hints'),
      helpOf('misses').as('misses'),
      helpOf('found').as('found'),
    ])
    .groupBy(['level', 'board'])
    .execute();
  const tallies = new Map(rows.map((row) => [`${row.level} ${row.board}`, row]));
  const present = new Set(context.levels.map(({ level, board }) => `${level} ${board}`));
  const replaced = new Set(rows.flatMap(({ level, board }) => (present.has(`${level} ${board}`) ? [] : level)));
  const funnels = await funnelsOf({ ...context, levels: context.levels.filter(({ level }) => replaced.has(level)) });
  return ({ level, board }) => {
    const row = tallies.get(`${level} ${board}`);
    // Unpacked only now, so that the times of all levels are never in memory together.
    const tally = row ? { started: row.reached, ...row, seconds: unpack<number>(row.seconds) } : UNPLAYED;
    return { ...tally, ...funnels.get(level) };
  };
}

/** Only what a spike is told by, in a third of the time of `tallyLevels`. */
export async function tallyCleanSolves(context: AttemptContext): Promise<(card: LevelCard) => LevelTally> {
  const rows = await firstAttemptsOf(context)
    .select(['level', 'board', countWhere(inGroup('counted', context.now)).as('players'), total('clean').as('clean')])
    .groupBy(['level', 'board'])
    .execute();
  const tallies = new Map(rows.map((row) => [`${row.level} ${row.board}`, row]));
  return ({ level, board }) => ({ ...UNPLAYED, ...tallies.get(`${level} ${board}`) });
}

/** Grouping by player is slow, so this is asked only about levels that have had other boards. */
async function funnelsOf(context: AttemptContext): Promise<Map<string, Funnel>> {
  if (context.levels.length === 0) return new Map();
  const rows = await context.db
    .selectFrom(acrossBoards(firstAttemptsOf(context)))
    .select(({ fn }) => [
      'level',
      fn.countAll<number>().as('reached'),
      countWhere(inGroup('cleared', context.now)).as('cleared'),
      countWhere(inGroup('left', context.now)).as('left'),
    ])
    .groupBy('level')
    .execute();
  return new Map(rows.map((row) => [row.level, row]));
}

/** Takes levels in the order of play. */
export function difficulties(
  { game, levels, designer }: Pick<QueryContext, 'game' | 'levels' | 'designer'>,
  tallyOf: (card: LevelCard) => LevelTally,
): LevelDifficulty[] {
  return flagSpikes(
    levels.map((card) => {
      const { level, title, group, board, optimum } = card;
      const tally = tallyOf(card);
      const { reached, started, players, clean, withMoves, cleared, left, attempts, solves } = tally;
      const { value: difficulty, low, high } = share(players - clean, players);
      return {
        level,
        title,
        group,
        players,
        pending: started - players,
        difficulty,
        low,
        high,
        confidence: sampleConfidence(players),
        reached,
        cleared,
        left,
        attemptsPerSolve: ratio(attempts, solves),
        medianSeconds: median(tally.seconds),
        movesOverOptimum:
          optimum === undefined || !designer ? null : ratio(tally.moves - withMoves * optimum, withMoves),
        missesPerWord: ratio(tally.misses, tally.found),
        hintsPerAttempt: game.reported ? null : ratio(tally.hints, players),
        slice: firstAttemptSlice.of({ level, board, group: 'counted' }),
      };
    }),
  );
}
