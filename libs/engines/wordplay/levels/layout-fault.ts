import { cellKey, cellsOf, gridCells, gridSize, type Placement } from './level';
import { MAX_GRID } from './sheet';

/** What is wrong with a layout that someone else made, or null when it is a proper crossword. */
export function layoutFault(placements: readonly Placement[]): string | null {
  const { rows, cols } = gridSize(placements);
  if (rows > MAX_GRID.rows || cols > MAX_GRID.cols) {
    return `the grid has ${rows} rows and ${cols} columns, and a phone fits ${MAX_GRID.rows} by ${MAX_GRID.cols}`;
  }
  return clash(placements) ?? strayTouch(placements) ?? coinWordFault(placements) ?? island(placements);
}

function clash(placements: readonly Placement[]): string | null {
  for (const [index, one] of placements.entries()) {
    const letters = gridCells([one]);
    for (const other of placements.slice(index + 1)) {
      const shared = cellsOf(other).filter((cell) => letters.has(cellKey(cell)));
      const wrong = shared.find((cell) => letters.get(cellKey(cell))?.letter !== cell.letter);
      if (wrong) return `${one.word} and ${other.word} put different letters at row ${wrong.row}, col ${wrong.col}`;
      if (shared.length > 0 && one.direction === other.direction) return `${one.word} and ${other.word} overlap`;
    }
  }
  return null;
}

/** Two neighbouring cells must be neighbours within one word. */
function strayTouch(placements: readonly Placement[]): string | null {
  const wordAt = new Map(placements.flatMap((one) => cellsOf(one).map((cell) => [cellKey(cell), one.word])));
  const joins = new Set(
    placements.flatMap((one) =>
      cellsOf(one)
        .slice(0, -1)
        .map((cell) => `${cellKey(cell)} ${one.direction}`),
    ),
  );
  for (const [key, { row, col }] of gridCells(placements)) {
    const neighbours = { across: { row, col: col + 1 }, down: { row: row + 1, col } };
    for (const [direction, neighbour] of Object.entries(neighbours)) {
      const touched = wordAt.get(cellKey(neighbour));
      if (touched && !joins.has(`${key} ${direction}`)) {
        return `${wordAt.get(key)} touches ${touched} at row ${row}, col ${col} without crossing it`;
      }
    }
  }
  return null;
}

function cross(one: Placement, other: Placement): boolean {
  const cells = gridCells([one]);
  return one !== other && cellsOf(other).some((cell) => cells.has(cellKey(cell)));
}

function coinWordFault(placements: readonly Placement[]): string | null {
  const [coinWord, second] = placements.filter(({ standalone }) => standalone);
  if (!coinWord) return null;
  if (second) return `${coinWord.word} and ${second.word} are both standalone, and a level has one coin word at most`;
  if (placements.length === 1) return `the coin word ${coinWord.word} is the only word`;
  const crossed = placements.find((other) => cross(coinWord, other));
  return crossed ? `the coin word ${coinWord.word} crosses ${crossed.word}` : null;
}

function island(placements: readonly Placement[]): string | null {
  const joined = placements.filter(({ standalone }) => !standalone);
  const reached = new Set(joined.slice(0, 1));
  for (const one of reached)
    for (const other of joined) if (!reached.has(other) && cross(one, other)) reached.add(other);
  const apart = joined.find((one) => !reached.has(one));
  return apart ? `${apart.word} is not connected to ${joined[0]?.word}` : null;
}
