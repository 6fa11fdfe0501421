import { ALL_CELLS, blastCells, COVERED, markAt, squareOf } from './board';
import type { Move } from './commands';
import { mayBomb, sideOf, type View } from './view';

/** From the view alone, so the list cannot tell where a mine is. */
export function legalMoves(view: View, playerId: string): Move[] {
  const side = sideOf(view, playerId);
  if (!side || side !== view.turn) return [];
  const isCovered = (cell: number): boolean => markAt(view.board, cell) === COVERED;
  const aims = mayBomb(view, side) ? ALL_CELLS.map(squareOf).filter((aim) => blastCells(aim).some(isCovered)) : [];
  return [
    ...ALL_CELLS.filter(isCovered).map((cell): Move => ({ type: 'reveal', ...squareOf(cell) })),
    ...aims.map((aim): Move => ({ type: 'bomb', ...aim })),
  ];
}
