import { COLORS, type Board } from './board';

/**
 * The fewest moves that could clear these blocks if nothing stood in the way; Infinity when their colours can
 * never pair off. `counts` follows the order of `COLORS`.
 *
 * An odd secondary needs one more made, from a block of each of its primaries. All that is left must pair off.
 */
export function estimateFromCounts(counts: ArrayLike<number>, merging: boolean): number {
  const purple = (counts[3] as number) & 1;
  const orange = (counts[4] as number) & 1;
  const green = (counts[5] as number) & 1;
  const merges = purple + orange + green;
  const red = (counts[0] as number) - purple - orange;
  const blue = (counts[1] as number) - purple - green;
  const yellow = (counts[2] as number) - orange - green;
  if ((merges > 0 && !merging) || (red | blue | yellow) < 0 || (red | blue | yellow) & 1) return Infinity;
  let blocks = 0;
  for (let color = 0; color < COLORS.length; color++) blocks += counts[color] as number;
  return (blocks + merges) / 2;
}

export function estimate({ blocks, merging }: Board): number {
  const counts = COLORS.map((color) => blocks.filter((block) => block.color === color).length);
  return estimateFromCounts(counts, merging);
}
