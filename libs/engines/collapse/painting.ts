import type { Painting } from '#game/painting';
import { COLORS, type Board, type Color } from './board';
import { boardOf, type LevelOutline } from './level-forms';

const [EMPTY, WALL] = ['empty', 'wall'];

export const painting: Painting<Pick<LevelOutline, 'world' | 'grid' | 'blocks' | 'walls'>, Board> = {
  brushes: {
    [EMPTY]: 'Empty',
    [WALL]: 'Wall',
    ...Object.fromEntries(COLORS.map((color) => [color, `${color.charAt(0).toUpperCase()}${color.slice(1)} block`])),
  },
  toGrid({ grid, blocks, walls }) {
    const rows = Array.from({ length: grid.height }, () => Array<string>(grid.width).fill(EMPTY));
    for (const { x, y } of walls) rows[y]?.splice(x, 1, WALL);
    for (const { x, y, color } of blocks) rows[y]?.splice(x, 1, color);
    return rows;
  },
  fromGrid(rows) {
    const cells = rows.flatMap((row, y) => row.map((brush, x) => ({ x, y, brush })));
    return {
      grid: { width: rows[0]?.length ?? 0, height: rows.length },
      walls: cells.filter(({ brush }) => brush === WALL).map(({ x, y }) => ({ x, y })),
      blocks: cells.flatMap(({ x, y, brush }) =>
        brush === EMPTY || brush === WALL ? [] : { x, y, color: brush as Color },
      ),
    };
  },
  view: boardOf,
};
