import type { Draft } from '#game/editing';
import type { Grid, Painting } from '#game/painting';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export const sizeOf = (grid: Grid): Size => ({ width: grid[0]?.length ?? 0, height: grid.length });
export const emptyBrush = ({ brushes }: Painting): string => Object.keys(brushes)[0] ?? '';

/** Null when a game's own code cannot make a grid of the draft, as after an edit in its form. */
export function drawingOf(painting: Painting | undefined, draft: Draft): { grid: Grid; view: unknown } | null {
  try {
    const grid = painting?.toGrid(draft);
    return grid?.[0]?.length ? { grid, view: painting?.view(draft) } : null;
  } catch (error) {
    console.error(error);
    return null;
  }
}

function gridOf({ width, height }: Size, brushAt: (row: number, column: number) => string): Grid {
  return Array.from({ length: height }, (_, row) => Array.from({ length: width }, (_, column) => brushAt(row, column)));
}

function onEdge({ width, height }: Size, row: number, column: number): boolean {
  return row === 0 || column === 0 || row === height - 1 || column === width - 1;
}

/** The brush that fills at least this share of the grid's edge. */
function frameOf(grid: Grid, share: number): string | undefined {
  const edge = grid.flatMap((cells, row) => cells.filter((_, column) => onEdge(sizeOf(grid), row, column)));
  return [...new Set(edge)].find((brush) => edge.filter((each) => each === brush).length >= share * edge.length);
}

/** Grows or shrinks at the right and the bottom. A wall all round the grid stays all round it. */
export function resized(grid: Grid, size: Size, empty: string): Grid {
  const frame = frameOf(grid, 1) ?? empty;
  return gridOf(size, (row, column) => {
    if (frame === empty) return grid[row]?.[column] ?? empty;
    if (onEdge(size, row, column)) return frame;
    return onEdge(sizeOf(grid), row, column) ? empty : (grid[row]?.[column] ?? empty);
  });
}

/** An empty grid of the same size, with a wall round it if this one is mostly walled. */
export function cleared(grid: Grid, empty: string): Grid {
  const [size, frame = empty] = [sizeOf(grid), frameOf(grid, 0.6)];
  return gridOf(size, (row, column) => (onEdge(size, row, column) ? frame : empty));
}
