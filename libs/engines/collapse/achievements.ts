import type { Achievements } from '#game/achievements';
import { MAX_STARS } from '#game/attempts';
import type { CollapseTypes } from './types';

const list = {
  'first-solve': { title: 'Clean Sweep', description: 'Solve a level.', goal: 1 },
  'all-merges': { title: 'Full Palette', description: 'Merge a purple, an orange and a green.', goal: 3 },
  'five-optimal': {
    title: 'Not a Move Wasted',
    description: 'Solve five levels in the fewest moves possible.',
    goal: 5,
  },
  'perfect-world': {
    title: 'Constellation',
    description: 'Earn three stars on every level of a world (progress in per cent).',
    goal: 100,
  },
} as const;

interface Memory {
  solves: number;
  readonly merged: string[];
  /** Level ids. */
  readonly optimal: string[];
  readonly threeStarsByWorld: Record<number, string[]>;
}

/** Gives whether the item is new to the list. */
function collect(items: string[], item: string): boolean {
  return !items.includes(item) && items.push(item) > 0;
}

export const achievements: Achievements<CollapseTypes, keyof typeof list, Memory> = {
  list,
  newMemory: () => ({ solves: 0, merged: [], optimal: [], threeStarsByWorld: {} }),
  onEvent(event, { match, credit }, memory) {
    const { merged, optimal, threeStarsByWorld } = memory;
    if (event.type === 'BlocksMerged' && collect(merged, event.color)) credit('all-merges', { value: merged.length });
    if (event.type !== 'LevelSolved' || !match) return;
    const { level, world, worldSize, optimum } = match.start;
    if (++memory.solves === 1) credit('first-solve');
    if (event.moves === optimum && optimal.length < list['five-optimal'].goal && collect(optimal, level)) {
      credit('five-optimal', { value: optimal.length });
    }
    const perfect = (threeStarsByWorld[world] ??= []);
    if (event.stars === MAX_STARS && collect(perfect, level)) {
      credit('perfect-world', { value: Math.floor((100 * perfect.length) / worldSize) });
    }
  },
};
