import type { Direction, GridSize, Placement } from './level';

/** The largest grid whose cells can still be read and tapped on a phone. */
export const MAX_GRID: GridSize = { rows: 12, cols: 12 };

// Room to grow to the limit in any direction from the middle, and to try a word that overshoots it.
const SIDE = 48;
const MIDDLE = SIDE / 2;
const STEP = { across: 1, down: SIDE } as const;
const BOTH_WAYS = 3;
const WAY = { across: 1, down: 2 } as const;
const AROUND = [-SIDE - 1, -SIDE, -SIDE + 1, -1, 0, 1, SIDE - 1, SIDE, SIDE + 1];

/** A legal place for a word, with the grid's size once the word is there. */
export interface Spot extends GridSize {
  readonly start: number;
  readonly direction: Direction;
  readonly crossings: number;
}

/** Squared paper on which a crossword grows. It is mutable and flat, since a layout tries thousands of spots. */
export class Sheet {
  private readonly letters = new Uint8Array(SIDE * SIDE);
  private readonly ways = new Uint8Array(SIDE * SIDE);
  private readonly filled: number[] = [];
  private readonly written: Placement[] = [];
  private top = MIDDLE;
  private left = MIDDLE;
  private bottom = MIDDLE;
  private right = MIDDLE;

  constructor(word: string, direction: Direction) {
    this.write(word, { start: MIDDLE * SIDE + MIDDLE, direction });
  }

  get size(): GridSize {
    return { rows: this.bottom - this.top + 1, cols: this.right - this.left + 1 };
  }

  get cellCount(): number {
    return this.filled.length;
  }

  get placements(): Placement[] {
    return this.written.map((word) => ({ ...word, row: word.row - this.top, col: word.col - this.left }));
  }

  write(word: string, { start, direction }: Pick<Spot, 'start' | 'direction'>, standalone = false): void {
    for (let offset = 0; offset < word.length; offset++) {
      const at = start + offset * STEP[direction];
      if (this.letters[at] === 0) this.filled.push(at);
      this.letters[at] = word.charCodeAt(offset);
      this.ways[at] = (this.ways[at] as number) | WAY[direction];
    }
    const end = start + (word.length - 1) * STEP[direction];
    this.written.push({ word, row: rowOf(start), col: start % SIDE, direction, standalone });
    this.top = Math.min(this.top, rowOf(start));
    this.left = Math.min(this.left, start % SIDE);
    this.bottom = Math.max(this.bottom, rowOf(end));
    this.right = Math.max(this.right, end % SIDE);
  }

  /** Where the word can cross what is written, touching nothing else. */
  crossingSpots(word: string): Spot[] {
    const spots: Spot[] = [];
    for (const at of this.filled) {
      if (this.ways[at] === BOTH_WAYS) continue;
      const direction = this.ways[at] === WAY.across ? 'down' : 'across';
      for (let offset = 0; offset < word.length; offset++) {
        if (word.charCodeAt(offset) !== this.letters[at]) continue;
        const start = at - offset * STEP[direction];
        const crossings = this.crossingsAt(word, start, direction);
        const spot = crossings > 0 && this.within(word, start, direction, crossings);
        if (spot) spots.push(spot);
      }
    }
    return spots;
  }

  /** Where the word can lie apart from all others, corners included. */
  detachedSpots(word: string): Spot[] {
    const spots: Spot[] = [];
    for (let row = this.top - 2; row <= this.bottom + 2; row++) {
      for (let col = this.left - 2; col <= this.right + 2; col++) {
        for (const direction of ['across', 'down'] as const) {
          const start = row * SIDE + col;
          const spot = this.isClear(word, start, direction) && this.within(word, start, direction, 0);
          if (spot) spots.push(spot);
        }
      }
    }
    return spots;
  }

  private isClear(word: string, start: number, direction: Direction): boolean {
    for (let offset = 0; offset < word.length; offset++) {
      const at = start + offset * STEP[direction];
      if (AROUND.some((step) => this.letters[at + step] !== 0)) return false;
    }
    return true;
  }

  /** 0 where the word would clash with, run along or lie beside another. */
  private crossingsAt(word: string, start: number, direction: Direction): number {
    const step = STEP[direction];
    const side = direction === 'across' ? SIDE : 1;
    if (this.letters[start - step] !== 0 || this.letters[start + word.length * step] !== 0) return 0;
    let crossings = 0;
    for (let offset = 0; offset < word.length; offset++) {
      const at = start + offset * step;
      if (this.letters[at] === 0) {
        if (this.letters[at - side] !== 0 || this.letters[at + side] !== 0) return 0;
      } else if (this.letters[at] === word.charCodeAt(offset) && !((this.ways[at] as number) & WAY[direction])) {
        crossings += 1;
      } else return 0;
    }
    return crossings;
  }

  private within(word: string, start: number, direction: Direction, crossings: number): Spot | null {
    const end = start + (word.length - 1) * STEP[direction];
    const rows = Math.max(this.bottom, rowOf(end)) - Math.min(this.top, rowOf(start)) + 1;
    const cols = Math.max(this.right, end % SIDE) - Math.min(this.left, start % SIDE) + 1;
    return rows <= MAX_GRID.rows && cols <= MAX_GRID.cols ? { start, direction, crossings, rows, cols } : null;
  }
}

function rowOf(at: number): number {
  return Math.floor(at / SIDE);
}
