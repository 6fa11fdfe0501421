import {
  ALL_CELLS,
  blastCells,
  bombCentre,
  cellOf,
  isClaimed,
  markAt,
  neighboursOf,
  squareOf,
  type Board,
  type Square,
} from './board';
import type { Odds } from './clues';

/** What opening a zero costs, in mines: its flood shows the opponent where some are. */
const FLOOD_COST = 1;

export function certainMines(odds: Odds): number[] {
  return ALL_CELLS.filter((cell) => odds[cell] === 1);
}

/** The chance that a click opens a zero, taking the cell and its neighbours as independent. */
function floodChance(board: Board, odds: Odds, cell: number): number {
  let chance = 1 - (odds[cell] ?? 0);
  for (const neighbour of neighboursOf(cell)) {
    const mine = odds[neighbour] ?? NaN;
    if (!Number.isNaN(mine)) chance *= 1 - mine;
    else if (isClaimed(markAt(board, neighbour))) return 0;
  }
  return chance;
}

/** By cell, in mines: the chance of a hit, less what a miss would give away. NaN for a cell that is not covered. */
export function clickWorths(board: Board, odds: Odds): number[] {
  const certain = certainMines(odds).length;
  return odds.map((chance, cell) =>
    Number.isNaN(chance) ? NaN : chance - (1 - chance) * certain - FLOOD_COST * floodChance(board, odds, cell),
  );
}

const TIE = 1e-9;

/** The cells that share the highest value. */
export function bestCells(values: readonly number[]): number[] {
  let highest = -Infinity;
  for (const value of values) if (value > highest) highest = value;
  return ALL_CELLS.filter((cell) => (values[cell] ?? NaN) >= highest - TIE);
}

export interface BombSquare extends Square {
  readonly expectedMines: number;
}

const BLASTS = ALL_CELLS.map((cell) => blastCells(squareOf(cell)));
const BOMB_CENTRES = ALL_CELLS.filter((cell) => cellOf(bombCentre(squareOf(cell))) === cell);

function expectedMines(odds: Odds, centre: number): number {
  let sum = 0;
  for (const cell of BLASTS[centre] ?? []) sum += odds[cell] || 0;
  return sum;
}

export function bombSquare(odds: Odds, aim: Square): BombSquare {
  return { ...bombCentre(aim), expectedMines: expectedMines(odds, cellOf(aim)) };
}

export function bestBombSquare(odds: Odds): BombSquare {
  let [best, most] = [0, -1];
  for (const centre of BOMB_CENTRES) {
    const mines = expectedMines(odds, centre);
    if (mines > most + TIE) [best, most] = [centre, mines];
  }
  return bombSquare(odds, squareOf(best));
}
