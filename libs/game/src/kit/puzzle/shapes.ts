import { z } from 'zod';
import type { AnalysedStep, PlayerAnalysis } from '../../analysis';
import type { AnyMove, PlayShown } from '../shapes';

// What every puzzle shows and takes, around the game's own view and moves.

export const PUZZLE_OUTCOMES = ['solved', 'failed', 'quit', 'restarted'] as const;
export type PuzzleOutcome = (typeof PUZZLE_OUTCOMES)[number];

export interface PuzzleView<Drawn = unknown> {
  /** The game's `view`, or its state if it has none. */
  readonly state: Drawn;
  readonly level: string;
  readonly title: string;
  /** Null for a level that has none, where every solve earns three stars. */
  readonly par: number | null;
  readonly twoStarSlack: number;
  /** Net of undo. */
  readonly moves: number;
  readonly undos: number;
  readonly canUndo: boolean;
  /** From bonuses. */
  readonly points: number;
  /** Null until solved. */
  readonly stars: number | null;
  readonly outcome: PuzzleOutcome | null;
}

/** To restart, start the level again: that ends the open attempt. */
export type PuzzleControl = { readonly type: 'undo' } | { readonly type: 'quit' };

export interface PuzzleStart {
  readonly level: string;
}

export type PuzzleShown<Move = AnyMove> =
  | { readonly type: 'AttemptStarted'; readonly level: string; readonly par: number | null }
  | { readonly type: 'MoveUndone' }
  | { readonly type: 'LevelSolved'; readonly moves: number; readonly stars: number }
  | { readonly type: 'AttemptEnded'; readonly outcome: Exclude<PuzzleOutcome, 'solved'> }
  | PlayShown<Move>;

/** A level in a list. `GET /levels/:game/:id` adds its opening `view`, and for the designer its file's fields. */
export interface PuzzleLevelOutline {
  readonly id: string;
  readonly title: string;
  readonly group: string;
  readonly par: number | null;
}

export const puzzleCareerSchema = z.object({
  stars: z.int(),
  levels: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      group: z.string(),
      par: z.int().nullable(),
      open: z.boolean(),
      stars: z.int().describe('0 until solved.'),
      bestMoves: z.int().nullable(),
    }),
  ),
  openMatch: z.string().nullable().describe("The unfinished attempt's id."),
  openLevel: z.string().nullable().describe("That attempt's level."),
});
export type PuzzleCareer = z.infer<typeof puzzleCareerSchema>;

/** `value` is the fewest moves still needed after the step. */
export interface PuzzleStep<Move = AnyMove> extends AnalysedStep {
  /** Null when the solver's budget ran out. */
  readonly solvable: boolean | null;
  /** A best move after this step. */
  readonly bestNext: Move | null;
  /** The moves that this one cost; null unless that is known. */
  readonly wasted: number | null;
  /** Set on a move that made a solvable level unsolvable. */
  readonly fatal: boolean;
  readonly undone: boolean;
}

export interface PuzzlePlayer extends PlayerAnalysis {
  readonly moves: number;
  readonly par: number | null;
  readonly optimum: number | null;
  readonly wasted: number;
  readonly undos: number;
  /** The step that lost the attempt: a fatal move that was never taken back. */
  readonly fatalSeq: number | null;
}

/** Both lists are empty for a puzzle that has secrets, or no `legalMoves`. */
export interface PuzzleAnalysis<Move = AnyMove> {
  readonly steps: readonly PuzzleStep<Move>[];
  readonly players: readonly PuzzlePlayer[];
  /** A shortest solution from the start. */
  readonly bestLine?: readonly Move[] | null;
  /** Set, with both lists empty, when the game's code no longer plays as it did in this attempt. */
  readonly gameChanged?: true;
}
