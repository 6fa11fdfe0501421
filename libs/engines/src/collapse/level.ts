import type { Board } from './board';

export interface World {
  readonly id: number;
  readonly name: string;
  readonly description: string;
  readonly newMechanic: string | null;
  /** The gate that metadata.json gave. The `unlockStars` rule overrides it. */
  readonly unlockStars: number;
  /** Counts changes to this record, so that the newest wins when a world's levels were published apart. */
  readonly edition: number;
}

/** A checked level whose optimum is proven. */
export interface Level {
  readonly id: string;
  readonly world: World;
  /** Its place in its world, from 1. */
  readonly number: number;
  readonly title: string;
  readonly board: Board;
  readonly boardHash: string;
  /** The level file's par. The `par` rule overrides it. */
  readonly par: number;
  readonly optimum: number;
  readonly hints: readonly string[];
  /** Set for a challenge level: the stars to earn in its own world first. */
  readonly starsRequired: number | null;
}

export interface Library {
  /** In the order of play, as are the worlds. */
  readonly levels: readonly Level[];
  readonly worlds: readonly World[];
}

export function indexLevels(levels: readonly Level[]): Library {
  const ordered = [...levels].sort((one, other) => one.world.id - other.world.id || one.number - other.number);
  const worlds = new Map<number, World>();
  for (const { world } of ordered) {
    if (world.edition > (worlds.get(world.id)?.edition ?? 0)) worlds.set(world.id, world);
  }
  return { levels: ordered, worlds: [...worlds.values()] };
}

export function findLevel({ levels }: Library, id: string): Level | undefined {
  return levels.find((level) => level.id === id);
}
