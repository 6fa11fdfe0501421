export const SIZE = 16;
export const CELLS = SIZE * SIZE;
export const MINES = 51;
export const MINES_TO_WIN = 26;
export const BOMB_REACH = 2;

export const SIDES = ['red', 'blue'] as const;
export type Side = (typeof SIDES)[number];

export const COVERED = '.';
export const UNCLAIMED = '*';
export const CLAIMED: Readonly<Record<Side, string>> = { red: 'R', blue: 'B' };

/** One string a row, one character a cell. Cells are numbered `row * 16 + col`. */
export type Board = readonly string[];

export interface Square {
  readonly row: number;
  readonly col: number;
}

export const COVERED_BOARD: Board = Array.from({ length: SIZE }, () => COVERED.repeat(SIZE));
export const ALL_CELLS: readonly number[] = Array.from({ length: CELLS }, (_, cell) => cell);

export const opponentOf = (side: Side): Side => (side === 'red' ? 'blue' : 'red');
export const cellOf = ({ row, col }: Square): number => row * SIZE + col;
export const squareOf = (cell: number): Square => ({ row: Math.floor(cell / SIZE), col: cell % SIZE });
export const markAt = (board: Board, cell: number): string => board[Math.floor(cell / SIZE)]?.[cell % SIZE] ?? '';
export const isClue = (mark: string): boolean => mark >= '0' && mark <= '8';
export const isClaimed = (mark: string): boolean => mark === CLAIMED.red || mark === CLAIMED.blue;

export function isOnBoard({ row, col }: Square): boolean {
  return Number.isInteger(row) && Number.isInteger(col) && row >= 0 && row < SIZE && col >= 0 && col < SIZE;
}

export function isOnEdge({ row, col }: Square): boolean {
  return row === 0 || col === 0 || row === SIZE - 1 || col === SIZE - 1;
}

/** As the board's edges are labelled: columns A to P, rows 1 to 16. */
export function squareName({ row, col }: Square): string {
  return `${columnName(col)}${row + 1}`;
}

export function columnName(col: number): string {
  return String.fromCharCode('A'.charCodeAt(0) + col);
}

function cellsWithin(centre: Square, reach: number): number[] {
  const cells: number[] = [];
  for (let row = centre.row - reach; row <= centre.row + reach; row++) {
    for (let col = centre.col - reach; col <= centre.col + reach; col++) {
      if (isOnBoard({ row, col })) cells.push(cellOf({ row, col }));
    }
  }
  return cells;
}

const NEIGHBOURS = ALL_CELLS.map((cell) => cellsWithin(squareOf(cell), 1).filter((other) => other !== cell));

export const neighboursOf = (cell: number): readonly number[] => NEIGHBOURS[cell] ?? [];

/** Where a bomb aimed at `aim` lands: moved in so that its whole square is on the board. */
export function bombCentre(aim: Square): Square {
  const clamp = (line: number): number => Math.min(Math.max(line, BOMB_REACH), SIZE - 1 - BOMB_REACH);
  return { row: clamp(aim.row), col: clamp(aim.col) };
}

export function blastCells(aim: Square): number[] {
  return cellsWithin(bombCentre(aim), BOMB_REACH);
}

/** `marks` holds a character for each cell, or one for them all. */
export function paint(board: Board, cells: readonly number[], marks: string): Board {
  const rows = [...board];
  cells.forEach((cell, index) => {
    const { row, col } = squareOf(cell);
    const line = rows[row] ?? '';
    rows[row] = line.slice(0, col) + (marks[index] ?? marks) + line.slice(col + 1);
  });
  return rows;
}
