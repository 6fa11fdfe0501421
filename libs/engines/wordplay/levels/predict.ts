import type { Forecast } from '#game/levels';
import { rarityOf } from '../simulation/vocabulary';
import { cellKey, cellsOf, type Level, type Placement } from './level';

/** How much longer a word takes to come to mind, by its rarity. */
const RECALL = [1, 2, 5];
/** What each letter more multiplies that by: one in the wheel, or one of the word's that no crossing has shown. */
const PER_LETTER = 1.3;

/**
 * The logarithm of the effort of filling the grid, for a player who always finds the easiest word next, and so sees
 * the letters that it gives to the words that cross it. The baseline is the number of words.
 */
export function predictLevel({ letters, placements }: Level): Forecast {
  const [left, shown] = [new Set(placements), new Set<string>()];
  const effortOf = (placement: Placement): number => {
    const hidden = cellsOf(placement).filter((cell) => !shown.has(cellKey(cell))).length;
    return (RECALL[rarityOf(placement.word)] as number) * PER_LETTER ** (letters.length + hidden);
  };
  let effort = 0;
  while (left.size > 0) {
    const easiest = [...left].reduce((best, other) => (effortOf(other) < effortOf(best) ? other : best));
    effort += effortOf(easiest);
    left.delete(easiest);
    for (const cell of cellsOf(easiest)) shown.add(cellKey(cell));
  }
  return { score: Math.log1p(effort), baseline: placements.length };
}
