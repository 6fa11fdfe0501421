import { z } from 'zod';
import type { Career } from '#game/game';
import { refuse } from '#game/refusal';
import { careerViewSchema, evolveProgress, Standing } from './career';
import { gateOf, parOf } from './rules';
import type { CollapseTypes } from './types';

const NO_COMMANDS = 'Collapse Logic has no commands outside a match.';

export const career: Career<CollapseTypes> = {
  initial: { bests: [] },
  schemas: { command: z.never({ error: NO_COMMANDS }), view: careerViewSchema },
  decide: () => refuse('unknown-command', NO_COMMANDS, 'invalid'),
  evolve: evolveProgress,
  view({ career: progress, open }, { library, rules, actor }) {
    const standing = new Standing(progress, library, rules);
    return {
      stars: standing.stars,
      worlds: library.worlds.map((world) => ({
        id: world.id,
        name: world.name,
        description: world.description,
        open: actor.skipsLocks || standing.worldLock(world.id) === null,
        unlockStars: gateOf(world, rules),
        stars: standing.starsIn(world.id),
        maxStars: standing.mostStarsIn(world.id),
      })),
      levels: library.levels.map((level) => {
        const best = standing.bestOn(level);
        return {
          id: level.id,
          world: level.world.id,
          level: level.number,
          title: level.title,
          par: parOf(level, rules),
          starsRequired: level.starsRequired,
          open: actor.skipsLocks || standing.levelLock(level) === null,
          stars: best?.stars ?? 0,
          bestMoves: best?.boardHash === level.boardHash ? best.moves : null,
        };
      }),
      openMatch: Object.keys(open)[0] ?? null,
      openLevel: Object.values(open)[0]?.state.start.level ?? null,
    };
  },
};
