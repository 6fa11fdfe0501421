const FIRST_CAPACITY = 128;
const NO_POSITION = -1;

/** A block as one number: its cell on the solver's grid, then three bits of colour. Never 0. */
export const pack = (cell: number, color: number): number => (cell << 3) | color;
export const cellOf = (block: number): number => block >> 3;
export const colorOf = (block: number): number => block & 7;

/**
 * The positions that a search has met, numbered in order, in flat typed arrays: some 50 bytes each and nothing
 * for the garbage collector. A hash only finds candidates; equality is decided block by block.
 */
export class PositionStore {
  size = 0;
  /** `stride` slots a position, with zeros after its last block. */
  blocks: Uint16Array;
  /** Three numbers a position: its hash, its parent and the move from there. */
  private links = new Int32Array(3 * FIRST_CAPACITY);
  private slots = new Int32Array(2 * FIRST_CAPACITY).fill(NO_POSITION);

  constructor(readonly stride: number) {
    this.blocks = new Uint16Array(stride * FIRST_CAPACITY);
  }

  /** Whether the store holds the position that is on `grid`, which has `count` blocks. */
  has(hash: number, grid: Uint8Array, count: number): boolean {
    const { slots, links } = this;
    for (let slot = hash & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      const position = slots[slot] as number;
      if (position === NO_POSITION) return false;
      if (links[3 * position] === hash && this.matches(position, grid, count)) return true;
    }
  }

  /** Gives the new position's number. The caller then writes its blocks. */
  add(hash: number, parent: number, move: number): number {
    if (3 * this.size === this.links.length) this.grow();
    const position = this.size++;
    this.links[3 * position] = hash;
    this.links[3 * position + 1] = parent;
    this.links[3 * position + 2] = move;
    this.index(position);
    return position;
  }

  hashOf(position: number): number {
    return this.links[3 * position] as number;
  }

  /** The moves from position 0 to this one. */
  movesTo(position: number): number[] {
    const moves: number[] = [];
    for (let at = position; at > 0; at = this.links[3 * at + 1] as number) moves.push(this.links[3 * at + 2] as number);
    return moves.reverse();
  }

  private matches(position: number, grid: Uint8Array, count: number): boolean {
    const { blocks, stride } = this;
    const first = position * stride;
    for (let index = first; index < first + count; index++) {
      const block = blocks[index] as number;
      if (block === 0 || grid[cellOf(block)] !== colorOf(block)) return false;
    }
    return count === stride || blocks[first + count] === 0;
  }

  private index(position: number): void {
    const { slots } = this;
    let slot = this.hashOf(position) & (slots.length - 1);
    while (slots[slot] !== NO_POSITION) slot = (slot + 1) & (slots.length - 1);
    slots[slot] = position;
  }

  private grow(): void {
    const { blocks, links, slots } = this;
    this.blocks = new Uint16Array(2 * blocks.length);
    this.blocks.set(blocks);
    this.links = new Int32Array(2 * links.length);
    this.links.set(links);
    this.slots = new Int32Array(2 * slots.length).fill(NO_POSITION);
    for (let position = 0; position < this.size; position++) this.index(position);
  }
}
