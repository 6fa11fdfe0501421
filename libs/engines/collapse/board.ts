const PRIMARIES = ['red', 'blue', 'yellow'] as const;
export const SECONDARIES = ['purple', 'orange', 'green'] as const;
export const COLORS = [...PRIMARIES, ...SECONDARIES] as const;
export type Color = (typeof COLORS)[number];
export type Secondary = (typeof SECONDARIES)[number];

export const RECIPES: Readonly<Record<Secondary, readonly [Color, Color]>> = {
  purple: ['red', 'blue'],
  orange: ['red', 'yellow'],
  green: ['blue', 'yellow'],
};

export const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const OFFSETS: Readonly<Record<Direction, Cell>> = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};

export const MIN_SIDE = 3;
export const MAX_SIDE = 10;

export interface Cell {
  readonly x: number;
  readonly y: number;
}

export interface Block extends Cell {
  readonly id: number;
  readonly color: Color;
}

export interface Move extends Cell {
  readonly direction: Direction;
}

export interface Board {
  readonly width: number;
  readonly height: number;
  /** Whether two different primaries merge, as they do from world 2 on. */
  readonly merging: boolean;
  readonly walls: readonly Cell[];
  /** In the order of their ids. */
  readonly blocks: readonly Block[];
}

export function sameCell(one: Cell, other: Cell): boolean {
  return one.x === other.x && one.y === other.y;
}

export function blockAt({ blocks }: Pick<Board, 'blocks'>, cell: Cell): Block | undefined {
  return blocks.find((block) => sameCell(block, cell));
}

export function isSecondary(color: Color): color is Secondary {
  return color in RECIPES;
}

/** The secondary that two different primaries make; null for any other pair. */
export function mix(one: Color, other: Color): Secondary | null {
  if (one === other) return null;
  return SECONDARIES.find((color) => RECIPES[color].includes(one) && RECIPES[color].includes(other)) ?? null;
}

/** One string a row: `.` is empty, `#` a wall, and a block is its colour's initial. */
export function drawBoard({ width, height, walls, blocks }: Board): string[] {
  const cells = Array<string>(width * height).fill('.');
  for (const { x, y } of walls) cells[y * width + x] = '#';
  for (const { x, y, color } of blocks) cells[y * width + x] = color.charAt(0).toUpperCase();
  return Array.from({ length: height }, (_, y) => cells.slice(y * width, (y + 1) * width).join(''));
}

/** Equal for boards that play alike, whatever the ids and the order of their blocks. */
export function boardKey(board: Board): string {
  return `${board.merging ? 'merging' : 'plain'}:${drawBoard(board).join('/')}`;
}

/** The 64-bit FNV-1a hash of `boardKey`, in hex. Stored in events, so it must never change. */
export function hashBoard(board: Board): string {
  let hash = 0xcbf29ce484222325n;
  for (const letter of boardKey(board)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(letter.charCodeAt(0))) * 0x100000001b3n);
  }
  return hash.toString(16).padStart(16, '0');
}
