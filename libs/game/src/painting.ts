/** Rows of cells, each holding a brush's id. */
export type Grid = string[][];

export interface GridCell {
  readonly row: number;
  readonly column: number;
}

/**
 * Lets designers paint a level cell by cell, and lets Kibitz suggest edits. Give it to `puzzle` as `painting`, and export
 * it under that name from the board's module. It also meets levels that are half drawn, which the schema would refuse.
 *
 * @example
 * const painting: Painting<{ rows: string[] }, { rows: string[] }> = {
 *   brushes: { '.': 'Dark', '#': 'Lit' },
 *   toGrid: ({ rows }) => rows.map((row) => [...row]),
 *   fromGrid: (grid) => ({ rows: grid.map((row) => row.join('')) }),
 *   view: (level) => level,
 * };
 */
export interface Painting<Level = object, View = unknown> {
  /** What a cell can hold, with its name. The first is an empty cell. */
  readonly brushes: Readonly<Record<string, string>>;
  /** The rows are all of one length. */
  readonly toGrid: (level: Level) => Grid;
  /** The fields that the grid decides. The level keeps its others. */
  readonly fromGrid: (grid: Grid) => Partial<Level>;
  /** What the board is given to draw. */
  readonly view: (level: Level) => View;
  /** Changes the grid in place, for a brush that does more than fill its cell, such as moving the only player. */
  readonly paint?: (grid: Grid, brush: string, cell: GridCell) => void;
}

export function painted<Level>(painting: Painting<Level>, level: Level, brush: string, cell: GridCell): Level {
  const grid = painting.toGrid(level);
  if (painting.paint) painting.paint(grid, brush, cell);
  else grid[cell.row]?.splice(cell.column, 1, brush);
  return { ...level, ...painting.fromGrid(grid) };
}

export interface OneStepEdit<Level> {
  /** The same for all strokes of one brush, and for all moves of one thing. */
  readonly kind: string;
  readonly label: string;
  readonly cells: readonly GridCell[];
  readonly level: Level;
}

/** Every different level that one stroke of a brush gives, or one move of a thing to an empty cell beside it. */
export function* oneStepEdits<Level>(painting: Painting<Level>, level: Level): Generator<OneStepEdit<Level>> {
  const grid = painting.toGrid(level);
  const [empty] = Object.keys(painting.brushes);
  const seen = new Set([JSON.stringify(grid)]);
  const isNew = (edited: Level): boolean => seen.size < seen.add(JSON.stringify(painting.toGrid(edited))).size;
  const at = ({ row, column }: GridCell): string | undefined => grid[row]?.[column];
  const name = (brush = ''): string => painting.brushes[brush]?.toLowerCase() ?? brush;
  const place = ({ row, column }: GridCell): string => `row ${row + 1}, column ${column + 1}`;

  for (const cell of grid.flatMap((cells, row) => cells.map((_, column) => ({ row, column })))) {
    const here = at(cell) as string;
    for (const brush of Object.keys(painting.brushes)) {
      const edited = painted(painting, level, brush, cell);
      const label = brush === empty ? `Remove the ${name(here)} at` : `Paint ${name(brush)} at`;
      if (isNew(edited))
        yield { kind: `paint ${brush}`, label: `${label} ${place(cell)}`, cells: [cell], level: edited };
    }
    for (const [way, [down, right]] of Object.entries(WAYS)) {
      const to = { row: cell.row + down, column: cell.column + right };
      if (here === empty || at(to) !== empty) continue;
      const moved = painting.toGrid(level);
      moved[cell.row]?.splice(cell.column, 1, empty as string);
      moved[to.row]?.splice(to.column, 1, here);
      const edited = { ...level, ...painting.fromGrid(moved) };
      if (isNew(edited))
        yield {
          kind: `move ${here}`,
          label: `Move the ${name(here)} at ${place(cell)} ${way}`,
          cells: [cell, to],
          level: edited,
        };
    }
  }
}

const WAYS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] } as const;
