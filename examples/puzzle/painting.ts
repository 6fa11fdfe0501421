import type { Painting } from 'kibitz/game';
import { parse, type Warehouse } from './warehouse';

/** What each brush puts on a goal. */
const ON_GOAL: Record<string, string> = { $: '*', '@': '+' };
/** What a cell holds once the player has left it. */
const VACATED: Record<string, string> = { '@': ' ', '+': '.' };

// The level editor paints with this, and tries each stroke when it suggests a fix.
export const painting: Painting<{ rows: string[] }, Warehouse> = {
  brushes: {
    ' ': 'Floor',
    '#': 'Wall',
    $: 'Box',
    '.': 'Goal',
    '@': 'Player',
    '*': 'Box on a goal',
    '+': 'Player on a goal',
  },
  toGrid({ rows }) {
    const width = Math.max(...rows.map((row) => row.length));
    return rows.map((row) => [...row.padEnd(width)]);
  },
  fromGrid: (grid) => ({ rows: grid.map((row) => row.join('')) }),
  view: ({ rows }) => parse(rows),

  paint(grid, brush, { row, column }) {
    if (brush in VACATED)
      for (const [index, cells] of grid.entries()) grid[index] = cells.map((cell) => VACATED[cell] ?? cell);
    grid[row][column] = '.*+'.includes(grid[row][column]) ? (ON_GOAL[brush] ?? brush) : brush;
  },
};
