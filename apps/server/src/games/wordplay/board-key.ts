import { createHash } from 'node:crypto';
import { sortLetters, type Placement } from '#engines/wordplay/levels/level';

/** Names a wheel and its layout. Bonus words are left out, so adding one resets no sample. */
export function boardKey(letters: string, placements: readonly Placement[]): string {
  const layout = placements.map(({ word, row, col, direction }) => `${word} ${row} ${col} ${direction}`).sort();
  return createHash('sha256')
    .update([sortLetters(letters), ...layout].join())
    .digest('base64url')
    .slice(0, 11);
}
