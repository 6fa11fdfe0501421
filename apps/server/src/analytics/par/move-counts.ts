import { sql } from 'kysely';
import type { MoveCount } from '#analytics/index';
import type { LevelCard } from '#game/attempts';
import { countWhere } from '../aggregates';
import { counted } from '../difficulty/attempts';
import { firstAttemptsOf, type AttemptContext } from '../difficulty/difficulty';
import { gather, unpack } from '../packed';

/** The counted first attempts at a board. */
export interface LevelMoves {
  /** How many took each number of moves, and how many did not solve it. */
  readonly known: readonly MoveCount[];
  /** Solves that were reported without their moves. */
  readonly unknown: number;
}

/** Counts the context's levels in one scan, and gives a way to look each up. */
export async function moveCounts(context: AttemptContext): Promise<(card: LevelCard) => LevelMoves> {
  const rows = await firstAttemptsOf(context)
    .select(({ fn }) => [
      'level',
      'board',
      fn.countAll<number>().as('attempts'),
      countWhere(sql`solved = 1`).as('solved'),
      gather('moves', sql`solved = 1`).as('moves'),
    ])
    .where(counted(context.now))
    .groupBy(['level', 'board'])
    .execute();
  const byBoard = new Map<string, LevelMoves>();
  for (const { level, board, attempts, solved, moves: packed } of rows) {
    const taken = unpack<number>(packed);
    const tally = new Map<number | null, number>([[null, attempts - solved]]);
    for (const moves of taken) tally.set(moves, (tally.get(moves) ?? 0) + 1);
    const known = [...tally].map(([moves, count]) => ({ moves, attempts: count }));
    byBoard.set(`${level} ${board}`, { known, unknown: solved - taken.length });
  }
  return ({ level, board }) => byBoard.get(`${level} ${board}`) ?? { known: [], unknown: 0 };
}

export function attemptsWhere(counts: readonly MoveCount[], holds: (moves: number | null) => boolean): number {
  return counts.reduce((sum, { moves, attempts }) => (holds(moves) ? sum + attempts : sum), 0);
}

/** Leaving out only the solves whose moves are unknown would make a level look harder, so as many losses go too. */
export function sampleOf({ known, unknown }: LevelMoves): readonly MoveCount[] {
  if (unknown === 0) return known;
  const solves = attemptsWhere(known, (moves) => moves !== null);
  const kept = solves / (solves + unknown);
  return known.map(({ moves, attempts }) => ({
    moves,
    attempts: moves === null ? Math.round(attempts * kept) : attempts,
  }));
}

/** A level that has no par, which is given as 0, awards three stars for any solve. */
export function threeStarLimit(par: number): number {
  return par || Number.MAX_SAFE_INTEGER;
}
