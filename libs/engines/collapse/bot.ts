import { LRUCache } from 'lru-cache';
import type { Random } from '#game/random';
import { boardKey, type Board, type Move } from './board';
import { estimate } from './estimate';
import { boardAfter, legalPushes } from './push';
import { solve, type Solution } from './solver';

/** Many players meet the same positions. Keeping the searches changes no decision, only what it costs. */
const searches = new LRUCache<string, Solution>({ max: 20_000 });

/** What a player makes of a board when they can think through `sight` positions. */
export function lookAhead(board: Board, sight: number): Solution {
  const key = boardKey(board);
  let solution = searches.get(key);
  if (!solution || (solution.verdict === 'unknown' && solution.work < sight)) {
    solution = solve(board, sight);
    searches.set(key, solution);
  }
  return solution.work <= sight ? solution : { verdict: 'unknown', work: sight };
}

const SET_UPS_TRIED = 4;

/**
 * The move of a player who sees no solution: a collision if there is one, else a slide that lines one up.
 * `counts` says whether they check that the colours would still pair off. Null when nothing can move.
 */
export function guess(board: Board, counts: boolean, random: Random): Move | null {
  const pushes = random.shuffle(legalPushes(board));
  const collision = pushes.find(
    ({ events }) => events.length > 1 && (!counts || estimate(boardAfter(board, events)) < estimate(board)),
  );
  if (collision) return collision.move;
  const slides = pushes.filter(({ events }) => events.length === 1).slice(0, SET_UPS_TRIED);
  const setUp = slides.find(({ events: [slid] }) =>
    boardAfter(board, [slid]).blocks.some(
      ({ id, x, y, color }) => id !== slid.blockId && color === slid.color && (x === slid.to.x || y === slid.to.y),
    ),
  );
  return (setUp ?? pushes[0])?.move ?? null;
}

/** A slip of the hand or the eye: any move at all. */
export function slip(board: Board, random: Random): Move | null {
  return random.shuffle(legalPushes(board))[0]?.move ?? null;
}
