import { predict } from '../../difficulty/predict';
import type { Checkpoint, Forecast } from '../../levels';
import { seededRandom } from '../../random';
import { quietContext, Refused, runMove } from '../make-move';
import type { AnyPuzzle } from './definition';
import { optimumOf, type Level } from './level';
import { setUp } from './prove';
import { Solver } from './solver';

export function predictLevel(puzzle: AnyPuzzle, level: Level, checkpoint: Checkpoint): Forecast | null {
  const { legalMoves } = puzzle;
  if (!legalMoves) return null;
  const random = seededRandom(0);
  const solver = new Solver(puzzle, setUp(puzzle, level, random));
  const context = quietContext(0, random);
  const successors = (state: unknown): unknown[] =>
    puzzle.failed?.(state)
      ? []
      : legalMoves(state, 0).flatMap((move) => {
          try {
            return [runMove(puzzle, state, move, context)];
          } catch (error) {
            if (error instanceof Refused) return [];
            throw error;
          }
        });
  const graph = {
    start: solver.start,
    key: (state: unknown) => solver.keyOf(state),
    successors,
    solved: puzzle.solved,
  };
  return predict(graph, optimumOf(level), checkpoint);
}
