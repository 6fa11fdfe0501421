import type { Offline } from '../../offline';
import { seededRandom, watchDraws } from '../../random';
import type { AnyPuzzle } from './definition';
import type { Level } from './level';
import { setUp } from './prove';
import { Solver } from './solver';
import type { PuzzleTypes } from './types';

/** Small, since this search runs on the thread that plays. A draw that lies deeper is refused when it is uploaded. */
const BUDGET = 2000;

function hasChance(puzzle: AnyPuzzle, level: Level): boolean {
  const { random, drew } = watchDraws(seededRandom(0));
  const start = setUp(puzzle, level, random);
  if (drew()) return true;
  // The search that found it met no draw.
  if (level.solution) return false;
  const withoutInput = Object.entries(puzzle.moves).flatMap(([type, { input }]) => (input ? [] : { type }));
  const solver = new Solver({ ...puzzle, legalMoves: puzzle.legalMoves ?? (() => withoutInput) }, start);
  return solver.search(solver.start, BUDGET).verdict === 'chance';
}

export function offlineSupport(puzzle: AnyPuzzle): Offline<PuzzleTypes> | undefined {
  if (puzzle.view || puzzle.offline === false) return undefined;
  return {
    board(level) {
      try {
        return hasChance(puzzle, level) ? null : level.fingerprint;
      } catch {
        // Play reports the fault. It must not take down the routes that only describe the game.
        return null;
      }
    },
    quit: { type: 'quit' },
  };
}
