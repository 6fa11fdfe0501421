import { hash } from 'node:crypto';

const MAX_BLOCKS = 64;

/** For a block of lines: the sum of their hashes, and the sum of each hash times its line's index. */
type Sums = readonly [plain: bigint, weighted: bigint];

const NONE: Sums = [0n, 0n];

function added(one: Sums = NONE, other: Sums = NONE): Sums {
  return [one[0] + other[0], one[1] + other[1]];
}

/**
 * Finds which line of a file has changed, in a few kilobytes however long the file is. When one line of a block
 * changes, the weighted sum moves by its index times as much as the plain sum does.
 */
export class LineSums {
  private blocks: Sums[] = [];
  private blockSize = 1;
  private count = 0;

  add(line: string): void {
    if (this.count === MAX_BLOCKS * this.blockSize) {
      const { blocks } = this;
      this.blocks = Array.from({ length: MAX_BLOCKS / 2 }, (_, n) => added(blocks[2 * n], blocks[2 * n + 1]));
      this.blockSize *= 2;
    }
    const value = BigInt(`0x${hash('sha256', line).slice(0, 12)}`);
    const block = Math.floor(this.count / this.blockSize);
    this.blocks[block] = added(this.blocks[block], [value, value * BigInt(this.count++)]);
  }

  written(): [string, string][] {
    return this.blocks.map(([plain, weighted]) => [String(plain), String(weighted)]);
  }

  /** The indexes between which the first change lies, given the sums of as many lines. Null when none shows. */
  firstChange(written: readonly (readonly [string, string])[]): { first: number; last: number } | null {
    for (const [block, sums] of this.blocks.entries()) {
      const [plain, weighted] = written[block] ?? sums;
      const [moved, movedWeighted] = [BigInt(plain) - sums[0], BigInt(weighted) - sums[1]];
      if (moved === 0n && movedWeighted === 0n) continue;
      const first = block * this.blockSize;
      const last = Math.min(first + this.blockSize, this.count) - 1;
      const index = moved !== 0n && movedWeighted % moved === 0n ? Number(movedWeighted / moved) : -1;
      return index >= first && index <= last ? { first: index, last: index } : { first, last };
    }
    return null;
  }
}
