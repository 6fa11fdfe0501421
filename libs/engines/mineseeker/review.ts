import type { Grade } from '#game/analysis';
import type { Click, MoveReview } from './analysis';
import { blastCells, cellOf, MINES_TO_WIN, squareName, squareOf } from './board';
import type { Odds } from './clues';
import type { MoveEvent } from './events';
import { mayBomb, type View } from './view';
import { bestBombSquare, bestCells, bombSquare, certainMines, clickWorths, type BombSquare } from './worth';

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
    const winsForSure = view.seats[side].mines + certain.length - outside >= MINES_TO_WIN;
    const shortfall = Math.max(0, 1 - chosen.expectedMines / (bestBomb?.expectedMines ?? 1));
    return {
      ...common,
      chosen,
      loss: winsForSure ? 0 : shortfall + outside,
      certainMissed: winsForSure ? 0 : outside,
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
  if (grade !== 'best') sentences.push(advice(review));
  if (certainMissed > 0) sentences.push(`It left ${mines(certainMissed)} on the board.`);
  if (handedOver > 0) sentences.push(`It showed the opponent ${mines(handedOver)}.`);
  return sentences.join(' ');
}

/** What to have played: for a bomb, a certain mine that it missed, or else a richer square. */
export function betterMove({ chosen, best, bestBomb, certainMissed }: MoveReview): Click | BombSquare {
  return 'probability' in chosen || certainMissed > 0 || !bestBomb ? best : bestBomb;
}

function advice(review: MoveReview): string {
  const { chosen } = review;
  const better = betterMove(review);
  const at = squareName(better);
  if ('expectedMines' in better) return `Better was a bomb at ${at}, with ${better.expectedMines.toFixed(1)}.`;
  if ('expectedMines' in chosen) return `Better was to take the certain mine at ${at} first.`;
  const likelier = percentOf(better.probability) > percentOf(chosen.probability);
  return `Better was ${at}, which ${likelier ? chanceAt(better.probability) : 'was less likely to open a zero'}.`;
}
