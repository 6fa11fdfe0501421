import { LRUCache } from 'lru-cache';
import { boardKey, type Board, type Color } from '#engines/collapse/board';
import { boardAfter, push } from '#engines/collapse/push';
import { solve, type Solution } from '#engines/collapse/solver';
import type { CommonMove } from '#protocol/games/collapse';
import { stopIfAbandoned } from '../../workers/task';

const FATAL_MOVES_SHOWN = 8;
/** In positions searched: for one board, and for one answer. */
const BUDGET = { board: 300_000, answer: 4_000_000 };

const solved = new LRUCache<string, Pick<Solution, 'verdict' | 'work'>>({ max: 20_000 });

/** The first of the suspects that are proven to turn a solvable board into an unsolvable one. */
export function fatalMoves({ board, suspects }: { board: Board; suspects: readonly CommonMove[] }): CommonMove[] {
  // A remembered search is charged like a fresh one, so that the answer does not depend on what was asked before.
  const charged = new Set<string>();
  let spent = 0;
  const verdictOn = (position: Board): Solution['verdict'] => {
    const key = boardKey(position);
    const { verdict, work } = solved.get(key) ?? solve(position, BUDGET.board);
    solved.set(key, { verdict, work });
    if (!charged.has(key)) spent += work;
    charged.add(key);
    return verdict;
  };

  const fatal: CommonMove[] = [];
  for (const suspect of suspects) {
    if (fatal.length === FATAL_MOVES_SHOWN || spent >= BUDGET.answer) break;
    stopIfAbandoned();
    const before = {
      ...board,
      blocks: suspect.blocks.map((block, id) => ({ ...block, id, color: block.color as Color })),
    };
    const after = boardAfter(before, push(before, suspect.push) ?? []);
    if (verdictOn(after) === 'unsolvable' && verdictOn(before) === 'solvable') fatal.push(suspect);
  }
  return fatal;
}
