// The grid, for both the rules and the board. A cell is a number: its row times the width, plus its column.

export const DIRECTIONS = ['up', 'right', 'down', 'left'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export interface Warehouse {
  readonly width: number;
  /** One character for each cell: `#` or a space. */
  readonly walls: string;
  readonly goals: readonly number[];
  /** Sorted, so that the solver knows a position that it has seen before. */
  readonly boxes: readonly number[];
  readonly player: number;
}

export function parse(rows: readonly string[]): Warehouse {
  const width = Math.max(...rows.map((row) => row.length));
  const text = rows.map((row) => row.padEnd(width)).join('');
  const cellsOf = (signs: RegExp): number[] => [...text.matchAll(signs)].map((match) => match.index);
  return {
    width,
    walls: text.replace(/[^#]/g, ' '),
    goals: cellsOf(/[.*+]/g),
    boxes: cellsOf(/[$*]/g),
    player: text.search(/[@+]/),
  };
}

export function next({ width }: Warehouse, cell: number, direction: Direction): number {
  return cell + { up: -width, right: 1, down: width, left: -1 }[direction];
}

export function distance({ width }: Warehouse, a: number, b: number): number {
  return Math.abs((a % width) - (b % width)) + Math.abs(Math.floor(a / width) - Math.floor(b / width));
}

export function isFree({ walls, boxes }: Warehouse, cell: number): boolean {
  return walls[cell] === ' ' && !boxes.includes(cell);
}

/** A box in a corner can never be pushed again. */
export function isStuck({ width, walls, goals }: Warehouse, box: number): boolean {
  const beside = (offset: number): boolean => walls[box - offset] === '#' || walls[box + offset] === '#';
  return beside(1) && beside(width) && !goals.includes(box);
}

/** A shortest walk to each cell that the player can reach without a push. */
export function walks(state: Warehouse): Map<number, Direction[]> {
  const found = new Map<number, Direction[]>([[state.player, []]]);
  for (const [cell, walk] of found) {
    for (const direction of DIRECTIONS) {
      const to = next(state, cell, direction);
      if (isFree(state, to) && !found.has(to)) found.set(to, [...walk, direction]);
    }
  }
  return found;
}

/** The cells within the walls. */
export function floorOf(state: Warehouse): number[] {
  return [...walks({ ...state, boxes: [] }).keys()];
}
