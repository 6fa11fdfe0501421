import { MAX_STARS } from '#game/attempts';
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
  /** Set by the library once a level before this world is withdrawn: the stars still on offer there. */
  readonly highestGate?: number;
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
  /** Out of play, though the stars earned on them still count. */
  readonly withdrawn: readonly Level[];
}

export function indexLevels(
  levels: readonly Level[],
  { withdrawn = [] }: { withdrawn?: readonly Level[] } = {},
): Library {
  const ordered = [...levels].sort((one, other) => one.world.id - other.world.id || one.number - other.number);
  const worlds = new Map<number, World>();
  for (const { world } of ordered) {
    if (world.edition > (worlds.get(world.id)?.edition ?? 0)) worlds.set(world.id, world);
  }
  const library = { levels: ordered, worlds: [...worlds.values()], withdrawn };
  return withdrawn.length > 0 ? withLocksInReach(library) : library;
}

/** No gate or challenge asks for more stars than withdrawals have left before it. */
function withLocksInReach(library: Library): Library {
  const { withdrawn } = library;
  const worlds = library.worlds.map((world) =>
    withdrawn.some((level) => level.world.id < world.id)
      ? { ...world, highestGate: starsBefore(world.id, library) }
      : world,
  );
  const levels = library.levels.map((level, index): Level => {
    const inWorld = ({ world }: Level): boolean => world.id === level.world.id;
    const onOffer = withdrawn.some(inWorld)
      ? MAX_STARS * library.levels.slice(0, index).filter(inWorld).length
      : Infinity;
    return {
      ...level,
      world: worlds.find(({ id }) => id === level.world.id) as World,
      starsRequired: level.starsRequired === null ? null : Math.min(level.starsRequired, onOffer),
    };
  });
  return { levels, worlds, withdrawn };
}

export function starsBefore(worldId: number, { levels }: Library): number {
  return MAX_STARS * levels.filter(({ world }) => world.id < worldId).length;
}

export function idOf(given: string): string {
  return given.trim().toLowerCase();
}

export function findLevel({ levels }: Library, id: string): Level | undefined {
  const wanted = idOf(id);
  return levels.find((level) => level.id === wanted);
}
