import type { AnalysedStep, Analysis, Grade, PlayerAnalysis } from '#game/analysis';
import type { Side, Square } from './board';
import type { BombSquare } from './worth';

export interface Click extends Square {
  readonly probability: number;
}

export interface MoveReview {
  readonly side: Side;
  /** A click, or the square of a bomb. */
  readonly chosen: Click | BombSquare;
  /** The best click, whatever was played. */
  readonly best: Click;
  /** Null when the player could not use the bomb. */
  readonly bestBomb: BombSquare | null;
  /** What the choice gave up against the best of its kind. The grade follows from it. */
  readonly loss: number;
  /** Mines that were certain before the move, and that it left to the opponent. */
  readonly certainMissed: number;
  /** Mines that became certain through the move, on the opponent's turn. */
  readonly handedOver: number;
  /** Mines taken, less the mines to be expected. */
  readonly luck: number;
}

export interface MineSeekerStep extends AnalysedStep {
  /** Before the move, by row and column; null for a cell that is not covered. Null for a step that is no move. */
  readonly probabilities: readonly (readonly (number | null)[])[] | null;
  /** Null for a step that is no move, or that the budget left unknown. */
  readonly review: MoveReview | null;
}

export interface MineSeekerPlayer extends PlayerAnalysis {
  readonly side: Side;
  readonly moves: number;
  /** From 0 to 1: one less the mean loss, each loss capped at 1. Null with no graded move. */
  readonly accuracy: number | null;
  readonly luck: number;
  readonly certainMissed: number;
  readonly handedOver: number;
}

export interface MineSeekerAnalysis extends Analysis {
  readonly steps: readonly MineSeekerStep[];
  readonly players: readonly MineSeekerPlayer[];
}

const GREATEST_LOSS: readonly (readonly [Grade, number])[] = [
  ['best', 0.02],
  ['good', 0.15],
  ['inaccuracy', 0.35],
  ['mistake', 0.7],
];

export function gradeOf(loss: number): Grade {
  return GREATEST_LOSS.find(([, limit]) => loss <= limit)?.[0] ?? 'blunder';
}
