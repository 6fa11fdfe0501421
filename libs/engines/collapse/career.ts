import { z } from 'zod';
import { MAX_STARS } from '#game/attempts';
import type { CollapseEvent } from './events';
import type { Level, Library } from './level';
import { gateOf, type Rules } from './rules';

interface Best {
  readonly level: string;
  /** Never taken back, even when the level gets a new board. */
  readonly stars: number;
  /** The fewest moves on the board that was solved last. */
  readonly moves: number;
  readonly boardHash: string;
}

/** A player's best result on each level that they have solved. */
export interface Progress {
  readonly bests: readonly Best[];
}

export const careerViewSchema = z.object({
  stars: z.int(),
  worlds: z.array(
    z.object({
      id: z.int(),
      name: z.string(),
      description: z.string(),
      open: z.boolean(),
      unlockStars: z.int(),
      stars: z.int(),
      maxStars: z.int(),
    }),
  ),
  levels: z.array(
    z.object({
      id: z.string(),
      world: z.int(),
      level: z.int(),
      title: z.string(),
      par: z.int(),
      starsRequired: z.int().nullable().describe('Set for a challenge level: the stars to earn in its own world.'),
      open: z.boolean(),
      stars: z.int().describe('0 until solved.'),
      bestMoves: z.int().nullable(),
    }),
  ),
  openMatch: z.string().nullable().describe("The unfinished attempt's id."),
  openLevel: z.string().nullable().describe("That attempt's level."),
});
export type CareerView = z.infer<typeof careerViewSchema>;

export function evolveProgress(progress: Progress, event: CollapseEvent): Progress {
  if (event.type !== 'LevelSolved') return progress;
  const { level, boardHash } = event;
  const old = progress.bests.find((best) => best.level === level);
  const stars = Math.max(event.stars, old?.stars ?? 0);
  const moves = old?.boardHash === boardHash ? Math.min(event.moves, old.moves) : event.moves;
  return { bests: [...progress.bests.filter((best) => best !== old), { level, stars, moves, boardHash }] };
}

/** What a player has earned, and what that opens under the rules of the moment. */
export class Standing {
  private readonly bests: ReadonlyMap<string, Best>;
  private readonly worldStars = new Map<number, number>();
  readonly stars: number = 0;

  constructor(
    { bests }: Progress,
    private readonly library: Library,
    private readonly rules: Rules,
  ) {
    this.bests = new Map(bests.map((best) => [best.level, best]));
    for (const level of [...library.levels, ...library.withdrawn]) {
      const stars = this.bestOn(level)?.stars ?? 0;
      this.worldStars.set(level.world.id, this.starsIn(level.world.id) + stars);
      this.stars += stars;
    }
  }

  bestOn({ id }: Level): Best | undefined {
    return this.bests.get(id);
  }

  starsIn(worldId: number): number {
    return this.worldStars.get(worldId) ?? 0;
  }

  /** What was earned on a withdrawn level is kept, so it is part of the most that this player can have. */
  mostStarsIn(worldId: number): number {
    const inWorld = ({ world }: Level): boolean => world.id === worldId;
    const kept = this.library.withdrawn
      .filter(inWorld)
      .reduce((sum, level) => sum + (this.bestOn(level)?.stars ?? 0), 0);
    return MAX_STARS * this.library.levels.filter(inWorld).length + kept;
  }

  /** Why the world is locked; null when it is open. A raised gate never shuts out those who have scored behind it. */
  worldLock(worldId: number): string | null {
    const world = this.library.worlds.find(({ id }) => id === worldId);
    const gate = world ? gateOf(world, this.rules) : 0;
    if (this.stars >= gate || this.starsIn(worldId) > 0) return null;
    return `World ${worldId} opens at ${gate} stars, and you have ${this.stars}.`;
  }

  levelLock(level: Level): string | null {
    if (this.bestOn(level)) return null;
    const worldId = level.world.id;
    const worldLock = this.worldLock(worldId);
    if (worldLock) return worldLock;
    if (level.starsRequired !== null) {
      const earned = this.starsIn(worldId);
      if (earned >= level.starsRequired) return null;
      return `This challenge needs ${level.starsRequired} stars from World ${worldId}, and you have ${earned}.`;
    }
    const before = this.library.levels[this.library.levels.indexOf(level) - 1];
    return before?.world.id !== worldId || this.bestOn(before) ? null : `Solve ${before.title} first.`;
  }
}
