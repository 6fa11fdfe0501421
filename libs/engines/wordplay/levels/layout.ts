import type { Random } from '#game/random';
import { DIRECTIONS, type GridSize, type Placement } from './level';
import { Sheet, type Spot } from './sheet';

export interface Layout {
  /** In the order of the words given. */
  readonly placements: readonly Placement[];
  readonly unplaced: readonly string[];
}

// Work is counted in attempts, not in time, so that a level gets the same layout on every machine.
const ATTEMPTS = 30;
const ATTEMPTS_WHILE_WORDS_ARE_LEFT = 300;

const CROSSING_WORTH = 14;
const SPOT_NOISE = 8;
const ORDER_NOISE = 2.5;

/**
 * Lays the words out as a connected crossword within `MAX_GRID`: the best of several greedy attempts, where the
 * best places the most words and then takes the least room. `coinWord`, one of `words`, lies apart from the rest.
 */
export function layOut(words: readonly string[], random: Random, coinWord: string | null = null): Layout {
  const joined = words.filter((word) => word !== coinWord);
  let best = attempt(joined, coinWord, random, ORDER_NOISE);
  for (let made = 1; made < (best.left > 0 ? ATTEMPTS_WHILE_WORDS_ARE_LEFT : ATTEMPTS); made++) {
    // Long words first usually packs best; when that keeps failing, any order is worth a try.
    const next = attempt(joined, coinWord, random, made < ATTEMPTS ? ORDER_NOISE : ORDER_NOISE * 3);
    if (next.left < best.left || (next.left === best.left && next.cost < best.cost)) best = next;
  }
  const placed = new Map(best.sheet.placements.map((placement) => [placement.word, placement]));
  return {
    placements: words.flatMap((word) => placed.get(word) ?? []),
    unplaced: words.filter((word) => !placed.has(word)),
  };
}

interface Attempt {
  readonly sheet: Sheet;
  /** The number of words that found no spot. */
  readonly left: number;
  readonly cost: number;
}

function attempt(words: readonly string[], coinWord: string | null, random: Random, noise: number): Attempt {
  const [first, ...rest] = words
    .map((word) => ({ word, rank: word.length + random.next() * noise }))
    .sort((one, other) => other.rank - one.rank)
    .map(({ word }) => word);
  const sheet = new Sheet(first as string, random.pick(DIRECTIONS));
  const place = (word: string, spots: readonly Spot[]): boolean => {
    const spot = bestSpot(spots, random);
    if (spot) sheet.write(word, spot, word === coinWord);
    return spot !== null;
  };

  // A word with no spot yet may find one once others are down.
  let waiting = rest;
  for (let before = Infinity; waiting.length > 0 && waiting.length < before;) {
    before = waiting.length;
    waiting = waiting.filter((word) => !place(word, sheet.crossingSpots(word)));
  }
  if (coinWord !== null && !place(coinWord, sheet.detachedSpots(coinWord))) waiting.push(coinWord);

  // Of two attempts that drop as many words, the one that keeps the longer words is better.
  const lettersLost = waiting.join('').length;
  return { sheet, left: waiting.length, cost: lettersLost * 1000 + room(sheet.size) + sheet.cellCount * 2 };
}

function bestSpot(spots: readonly Spot[], random: Random): Spot | null {
  let best: Spot | null = null;
  let lowest = Infinity;
  for (const spot of spots) {
    const cost = room(spot) - spot.crossings * CROSSING_WORTH + random.next() * SPOT_NOISE;
    if (cost < lowest) [best, lowest] = [spot, cost];
  }
  return best;
}

/** The longer side sets how small the cells are drawn; on a phone the wheel leaves less height than width. */
function room({ rows, cols }: GridSize): number {
  return (rows * cols + Math.max(rows + 0.5, cols) ** 2) / 2;
}
