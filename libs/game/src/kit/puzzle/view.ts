import { z } from 'zod';
import type { MatchSummary, Viewer } from '../../game';
import { isFact, pointsShown, showPlayed, stateOf } from '../played';
import type { Attempt, PuzzleEvent } from './attempt';
import { canUndo } from './decide';
import type { AnyPuzzle } from './definition';
import { PUZZLE_OUTCOMES, type PuzzleShown, type PuzzleView } from './shapes';

export const viewSchema: z.ZodType<PuzzleView> = z.object({
  state: z.unknown().describe("The game's own view."),
  level: z.string(),
  title: z.string(),
  par: z.int().nullable(),
  twoStarSlack: z.int(),
  moves: z.int().describe('Net of undo.'),
  undos: z.int(),
  canUndo: z.boolean(),
  points: z.int(),
  stars: z.int().nullable(),
  outcome: z.enum(PUZZLE_OUTCOMES).nullable(),
});

export function view(puzzle: AnyPuzzle, attempt: Attempt, { hindsight = false }: Viewer): PuzzleView {
  const { start, moves, undos, stars, outcome } = attempt;
  const { level, title, par, twoStarSlack } = start;
  const [whole, ended] = [stateOf(puzzle, attempt), hindsight || outcome !== null];
  const state = puzzle.view ? puzzle.view(whole, { ended }) : whole;
  const points = pointsShown(puzzle, attempt, 0, ended);
  return { state, level, title, par, twoStarSlack, moves, undos, canUndo: canUndo(attempt), points, stars, outcome };
}

export function show(puzzle: AnyPuzzle, event: PuzzleEvent, { playerId }: Viewer): PuzzleShown | null {
  if (isFact(event)) return showPlayed(puzzle, event, playerId);
  switch (event.type) {
    case 'MoveMade':
    case 'BonusEarned':
      return showPlayed(puzzle, event, playerId);
    case 'AttemptStarted':
      return { type: event.type, level: event.level, par: event.par };
    case 'LevelSolved':
      return { type: event.type, moves: event.moves, stars: event.stars };
    case 'MoveUndone':
    case 'AttemptEnded':
      return event;
  }
}

export function summary({ start, outcome, stars }: Attempt): MatchSummary {
  const { playerId, population, rulesVersion, level } = start;
  const winnerId = outcome === 'solved' ? playerId : null;
  return {
    players: [playerId],
    population,
    rulesVersion,
    level,
    mode: start.offline ? 'offline' : 'regular',
    outcome,
    winnerId,
    scores: [stars ?? 0],
  };
}
