import type { Grade } from '../core/analysis';
import type { MoveReview } from './analysis';
import { blastCells, cellOf, MINES_TO_WIN, squareName, squareOf } from './board';
import type { Odds } from './clues';
import type { MoveEvent } from './events';
import { mayBomb, type View } from './view';
import { bestBombSquare, bestCells, bombSquare, certainMines, clickWorths } from './worth';

/** `after` is null when the move ended the match, or the position after it is unknown. */
export function reviewMove(view: View, odds: Odds, move: MoveEvent, after: Odds | null): MoveReview {
  const { side } = move;
  const worths = clickWorths(view.board, odds);
  const candidates = bestCells(worths);
  const bestCell = candidates.includes(cellOf(move)) ? cellOf(move) : (candidates[0] ?? 0);
  const certain = certainMines(odds);
  const bestBomb = mayBomb(view, side) ? bestBombSquare(odds) : null;
  const turnPassed = move.type !== 'MineFound' && after !== null;
  const common = {
    side,
    best: { ...squareOf(bestCell), probability: odds[bestCell] ?? 0 },
    bestBomb,
    handedOver: turnPassed ? certainMines(after).filter((cell) => odds[cell] !== 1).length : 0,
  };

  if (move.type === 'BombDropped') {
    const chosen = bombSquare(odds, move);
    const blast = blastCells(move);
    const outside = certain.filter((cell) => !blast.includes(cell)).length;
    const needed = MINES_TO_WIN - view.seats[side].mines;
    const shortfall = Math.max(0, 1 - chosen.expectedMines / (bestBomb?.expectedMines ?? 1));
    return {
      ...common,
      chosen,
      loss: certain.length - outside >= needed ? 0 : shortfall + outside,
      certainMissed: move.claimed.length >= needed ? 0 : outside,
      luck: move.claimed.length - chosen.expectedMines,
    };
  }
  const probability = odds[cellOf(move)] ?? 0;
  const hit = move.type === 'MineFound';
  return {
    ...common,
    chosen: { row: move.row, col: move.col, probability },
    loss: (worths[bestCell] ?? 0) - (worths[cellOf(move)] ?? 0),
    certainMissed: hit ? 0 : certain.length,
    luck: (hit ? 1 : 0) - probability,
  };
}

const mines = (count: number): string => `${count} certain ${count === 1 ? 'mine' : 'mines'}`;

/** Only a certainty reads as 0% or 100%. */
export function percentOf(probability: number): number {
  const rounded = Math.round(probability * 100);
  return probability > 0 && probability < 1 ? Math.min(Math.max(rounded, 1), 99) : rounded;
}

function chanceAt(probability: number): string {
  if (probability === 1) return 'was a certain mine';
  return probability === 0 ? 'was certainly safe' : `had a mine chance of ${percentOf(probability)}%`;
}

export function explain(review: MoveReview, grade: Grade): string {
  const { chosen, certainMissed, handedOver } = review;
  const sentences = [
    'probability' in chosen
      ? `${squareName(chosen)} ${chanceAt(chosen.probability)}.`
      : `The bomb at ${squareName(chosen)} could expect ${chosen.expectedMines.toFixed(1)} mines.`,
  ];
  if (grade !== 'best') sentences.push(betterMove(review));
  if (certainMissed > 0) sentences.push(`It left ${mines(certainMissed)} on the board.`);
  if (handedOver > 0) sentences.push(`It showed the opponent ${mines(handedOver)}.`);
  return sentences.join(' ');
}

function betterMove({ chosen, best, bestBomb }: MoveReview): string {
  if ('probability' in chosen) {
    const safer = best.probability - chosen.probability < 0.01;
    const reason = safer ? 'was less likely to open a zero' : chanceAt(best.probability);
    return `Better was ${squareName(best)}, which ${reason}.`;
  }
  if (!bestBomb || (best.probability === 1 && !blastCells(chosen).includes(cellOf(best)))) {
    return `Better was to take the certain mine at ${squareName(best)} first.`;
  }
  return `Better was a bomb at ${squareName(bestBomb)}, with ${bestBomb.expectedMines.toFixed(1)}.`;
}
