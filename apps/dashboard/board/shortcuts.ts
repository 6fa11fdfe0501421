import type { AnyMove } from '#game/kit/shapes';
import type { Grid } from './grid';

// Quicker ways to a legal move than its button, guessed from the names of its fields.

export interface Spot {
  readonly row: number;
  readonly column: number;
}

/** Without a row it is a whole column, and the other way round. */
type Area = Partial<Spot>;

const ARROWS = new Map([
  ['ArrowUp', ['up', 'north']],
  ['ArrowDown', ['down', 'south']],
  ['ArrowLeft', ['left', 'west']],
  ['ArrowRight', ['right', 'east']],
]);

/** The areas that a move names, in the order in which a player would point at them. */
function areasOf(move: AnyMove, { rows }: Grid): Area[] {
  const fields = new Map<string, unknown>(Object.entries(move));
  const read = (...names: string[]): number | undefined =>
    names.map((name) => fields.get(name)).find((value) => typeof value === 'number');
  const [row, column] = [read('row', 'y'), read('column', 'col', 'x')];
  if (row !== undefined || column !== undefined) return [{ row, column }];
  const width = rows[0]?.length ?? 0;
  const cells = [read('from'), read('cell', 'square', 'to')].filter((cell) => cell !== undefined);
  return cells.map((cell) => ({ row: Math.floor(cell / width), column: cell % width }));
}

const holds = (area: Area | undefined, { row, column }: Spot): boolean =>
  area !== undefined && (area.row ?? row) === row && (area.column ?? column) === column;

/** The moves that pointing at these spots, in this order, may mean. */
export function movesThrough(spots: readonly Spot[], moves: readonly AnyMove[], grid: Grid): AnyMove[] {
  return moves.filter((move) => {
    const areas = areasOf(move, grid);
    return spots.every((spot, index) => holds(areas[index], spot));
  });
}

/** The move that the spots spell out in full, if they can mean no other. */
export function moveThrough(spots: readonly Spot[], moves: readonly AnyMove[], grid: Grid): AnyMove | undefined {
  const [move, another] = movesThrough(spots, moves, grid);
  return move && !another && areasOf(move, grid).length === spots.length ? move : undefined;
}

/** The only move whose name or input is an arrow key's direction. */
export function moveOnKey(key: string, moves: readonly AnyMove[]): AnyMove | undefined {
  const isDirection = (word: unknown): boolean =>
    typeof word === 'string' && (ARROWS.get(key)?.includes(word.toLowerCase()) ?? false);
  const [move, another] = moves.filter((each) => Object.values(each).some(isDirection));
  return another ? undefined : move;
}
