import type { Checkpoint } from '#game/editing';
import { seededRandom } from '#game/random';
import { COLORS, DIRECTIONS, MAX_SIDE, mix, OFFSETS, type Board, type Cell, type Direction, type Move } from './board';
import { estimateFromCounts } from './estimate';
import { cellOf, colorOf, pack, PositionStore } from './position-store';

/** The positions that the solver may visit to prove one level. */
export const LEVEL_BUDGET = 2_000_000;
/** On a board with more blocks than this, a position costs the budget proportionally more. */
const USUAL_BLOCKS = 10;

export type Solution =
  /** `line` is a shortest one. `work` is how much of the budget was used. */
  | { readonly verdict: 'solvable'; readonly line: readonly Move[]; readonly work: number }
  | { readonly verdict: 'unsolvable'; readonly work: number }
  | { readonly verdict: 'unknown'; readonly work: number };

/** Finds a shortest line that clears the board, proves that there is none, or runs out of budget. */
export function solve(board: Board, budget = LEVEL_BUDGET, checkpoint?: Checkpoint): Solution {
  const weight = Math.max(1, board.blocks.length / USUAL_BLOCKS);
  const search = new Search(board, Math.floor(budget / weight));
  const verdict = search.run(checkpoint);
  const work = Math.min(budget, Math.ceil(search.visited * weight));
  return verdict === 'solvable' ? { verdict, line: search.line(), work } : { verdict, work };
}

// The grid has a rim of walls. A cell holds EMPTY, WALL, or a colour's place in COLORS plus one.
const ROW = MAX_SIDE + 2;
const EMPTY = 0;
const WALL = 7;
const indexOf = ({ x, y }: Cell): number => (y + 1) * ROW + x + 1;
const STRIDES = Int8Array.from(DIRECTIONS, (direction) => OFFSETS[direction].y * ROW + OFFSETS[direction].x);

/** What two colours merge into, at `pack(one, other)`. */
const MIXES = Uint8Array.from({ length: 64 }, (_, pair) => {
  const [one, other] = [COLORS[cellOf(pair) - 1], COLORS[colorOf(pair) - 1]];
  const mixed = one && other && mix(one, other);
  return mixed ? COLORS.indexOf(mixed) + 1 : EMPTY;
});

const keySource = seededRandom(1);
const KEYS = Int32Array.from({ length: pack(ROW * ROW, 0) }, (_, block) => (block ? keySource.below(2 ** 32) : 0));

/**
 * A* without a priority queue. A move either lowers the estimate by one, which leaves moves + estimate as it is
 * ("free"), or raises that sum by one. So each new position has its free moves followed at once, depth first, and
 * its other moves when its turn comes. Positions are then met in order of the sum, and the first empty board is optimal.
 */
class Search {
  private readonly grid = new Uint8Array(ROW * ROW).fill(WALL);
  private readonly counts = new Int32Array(COLORS.length);
  private readonly store: PositionStore;
  private readonly merging: boolean;
  private verdict: Solution['verdict'] | null = null;

  constructor(
    { width, height, merging, walls, blocks }: Board,
    private readonly limit: number,
  ) {
    this.merging = merging;
    for (let y = 0; y < height; y++) this.grid.fill(EMPTY, indexOf({ x: 0, y }), indexOf({ x: width, y }));
    for (const wall of walls) this.grid[indexOf(wall)] = WALL;
    // Sorted, so that the line found depends on the position and not on the blocks' ids.
    const packed = blocks.map((block) => pack(indexOf(block), COLORS.indexOf(block.color) + 1)).sort((a, b) => a - b);
    const hash = packed.reduce((sum, block) => sum ^ (KEYS[block] as number), 0);
    this.store = new PositionStore(packed.length);
    this.store.add(hash, 0, 0);
    this.store.blocks.set(packed);
  }

  get visited(): number {
    return this.store.size;
  }

  run(checkpoint?: Checkpoint): Solution['verdict'] {
    if (this.store.stride === 0) return 'solvable';
    for (let position = 0; position < this.store.size && !this.verdict; position++) {
      if (position % 1024 === 0) checkpoint?.();
      const count = this.lay(position, true);
      if (position === 0) this.expand(position, count, true);
      this.expand(position, count, false);
      this.lay(position, false);
    }
    return this.verdict ?? 'unsolvable';
  }

  /** After a search that cleared the board, which was the last position added. */
  line(): Move[] {
    return this.store.movesTo(this.store.size - 1).map((move) => ({
      x: ((move >> 2) % ROW) - 1,
      y: Math.floor((move >> 2) / ROW) - 1,
      direction: DIRECTIONS[move & 3] as Direction,
    }));
  }

  /** Puts a position's blocks on the grid or takes them off, and counts them. */
  private lay(position: number, on: boolean): number {
    const { blocks, stride } = this.store;
    let count = 0;
    for (; count < stride && blocks[position * stride + count]; count++) {
      const block = blocks[position * stride + count] as number;
      this.set(cellOf(block), on ? colorOf(block) : EMPTY);
    }
    return count;
  }

  private set(cell: number, color: number): void {
    const { grid, counts } = this;
    const old = grid[cell] as number;
    if (old !== EMPTY) counts[old - 1] = (counts[old - 1] as number) - 1;
    if (color !== EMPTY) counts[color - 1] = (counts[color - 1] as number) + 1;
    grid[cell] = color;
  }

  /** Tries the free moves, or the others, of the position that is on the grid. */
  private expand(position: number, count: number, free: boolean): void {
    const { grid, store, counts, merging } = this;
    const before = estimateFromCounts(counts, merging);
    if (before === Infinity) return;
    for (let index = 0; index < count; index++) {
      const mover = store.blocks[position * store.stride + index] as number;
      const from = cellOf(mover);
      const color = colorOf(mover);
      for (let direction = 0; direction < 4 && !this.verdict; direction++) {
        const stride = STRIDES[direction] as number;
        let ahead = from + stride;
        while (grid[ahead] === EMPTY) ahead += stride;
        const met = grid[ahead] as number;
        const mixed = merging ? (MIXES[pack(color, met)] as number) : EMPTY;
        const move = (from << 2) | direction;
        if (met === color || mixed !== EMPTY) {
          this.set(from, EMPTY);
          this.set(ahead, mixed);
          if (estimateFromCounts(counts, merging) === (free ? before - 1 : before)) {
            const made = mixed === EMPTY ? 0 : pack(ahead, mixed);
            this.reach(position, move, made ? count - 1 : count - 2, mover, pack(ahead, met), made);
          }
          this.set(ahead, met);
          this.set(from, color);
        } else if (!free && ahead - stride !== from) {
          grid[from] = EMPTY;
          grid[ahead - stride] = color;
          this.reach(position, move, count, mover, 0, pack(ahead - stride, color));
          grid[ahead - stride] = EMPTY;
          grid[from] = color;
        }
      }
    }
  }

  /** Meets the position on the grid: its parent less `mover` and `struck`, plus `made`. Either may be 0 for none. */
  private reach(parent: number, move: number, count: number, mover: number, struck: number, made: number): void {
    const { store } = this;
    const hash = store.hashOf(parent) ^ (KEYS[mover] as number) ^ (KEYS[struck] as number) ^ (KEYS[made] as number);
    if (store.has(hash, this.grid, count)) return;
    if (store.size >= this.limit) {
      this.verdict = 'unknown';
      return;
    }
    const position = store.add(hash, parent, move);
    const { blocks, stride } = store;
    let next = position * stride;
    for (let index = parent * stride; index < (parent + 1) * stride; index++) {
      const block = blocks[index] as number;
      if (block !== 0 && block !== mover && block !== struck) blocks[next++] = block;
    }
    if (made) blocks[next] = made;
    if (count === 0) this.verdict = 'solvable';
    else this.expand(position, count, true);
  }
}
