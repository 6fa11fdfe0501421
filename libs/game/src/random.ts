import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/**
 * The only source of chance for rules and bots. Real play gets one backed by `node:crypto`.
 *
 * @example
 * const deal = (random: Random) => random.shuffle([1, 2, 3, 4, 5, 6]).slice(0, 3);
 */
export interface Random {
  /** Uniform in [0, 1). */
  next(): number;
  /** A whole number from 0 up to, and not including, `bound`. */
  below(bound: number): number;
  /** True with this probability, from 0 to 1. */
  chance(probability: number): boolean;
  /** One of the items. */
  pick<Item>(items: readonly Item[]): Item;
  /** A shuffled copy. */
  shuffle<Item>(items: readonly Item[]): Item[];
}

export function randomFrom(next: () => number): Random {
  const below = (bound: number): number => Math.floor(next() * bound);
  return {
    next,
    below,
    chance: (probability) => next() < probability,
    pick<Item>(items: readonly Item[]): Item {
      if (items.length === 0) throw new RangeError('There is nothing to pick from.');
      return items[below(items.length)] as Item;
    },
    shuffle<Item>(items: readonly Item[]): Item[] {
      const shuffled = [...items];
      for (let last = shuffled.length - 1; last > 0; last--) {
        const other = below(last + 1);
        [shuffled[last], shuffled[other]] = [shuffled[other] as Item, shuffled[last] as Item];
      }
      return shuffled;
    },
  };
}

/** `source`, and whether anything has been drawn from it yet. */
export function watchDraws(source: Random): { random: Random; drew: () => boolean } {
  let drew = false;
  const random = randomFrom(() => {
    drew = true;
    return source.next();
  });
  return { random, drew: () => drew };
}

const WARM_UP_DRAWS = 8;

/** Repeatable, and so guessable: for simulation, level generation and tests, never for secrets. */
export function seededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // Neighbouring seeds give similar first draws.
  for (let draw = 0; draw < WARM_UP_DRAWS; draw++) generator.next();
  return randomFrom(() => uniformFloat64(generator));
}
