import { z } from 'zod';
import type { Career } from '../../game';
import type { Leaderboard } from '../../leaderboard';
import { refuse } from '../../refusal';
import { isFact } from '../played';
import { parOf, type Level, type Library } from './level';
import { puzzleCareerSchema } from './shapes';
import type { Best, PuzzleTypes } from './types';

const NO_COMMANDS = 'This game has no commands outside a match.';

/** The level to solve before the one at `index` opens; undefined when it is open. */
export function lockOn({ levels }: Library, index: number, solved: ReadonlyMap<string, Best>): Level | undefined {
  const [before, level] = [levels[index - 1], levels[index]];
  return before && level && !solved.has(before.id) && !solved.has(level.id) ? before : undefined;
}

export function byLevel(bests: readonly Best[]): Map<string, Best> {
  return new Map(bests.map((best) => [best.level, best]));
}

function total(bests: readonly Best[], field: 'stars' | 'moves'): number {
  return bests.reduce((sum, best) => sum + best[field], 0);
}

export const career: Career<PuzzleTypes> = {
  initial: [],
  schemas: { command: z.never({ error: NO_COMMANDS }), view: puzzleCareerSchema },
  decide: () => refuse('unknown-command', NO_COMMANDS, 'invalid'),
  evolve(bests, event) {
    if (isFact(event) || event.type !== 'LevelSolved') return bests;
    const { level, fingerprint } = event;
    const old = bests.find((best) => best.level === level);
    const stars = Math.max(event.stars, old?.stars ?? 0);
    const moves = old?.fingerprint === fingerprint ? Math.min(event.moves, old.moves) : event.moves;
    return [...bests.filter((best) => best !== old), { level, stars, moves, fingerprint }];
  },
  view({ career: bests, open }, { library, rules, actor }) {
    const solved = byLevel(bests);
    return {
      stars: total(bests, 'stars'),
      levels: library.levels.map((level, index) => {
        const { id, title, group, fingerprint } = level;
        const best = solved.get(id);
        return {
          ...{ id, title, group, par: parOf(level, rules) },
          open: actor.skipsLocks || !lockOn(library, index, solved),
          stars: best?.stars ?? 0,
          bestMoves: best?.fingerprint === fingerprint ? best.moves : null,
        };
      }),
      openMatch: Object.keys(open)[0] ?? null,
      openLevel: Object.values(open)[0]?.state.start.level ?? null,
    };
  },
};

export const leaderboard: Leaderboard<PuzzleTypes> = {
  by: 'score',
  label: 'Stars',
  method: 'The most stars, and then the fewest moves over all solved levels.',
  wayIn: 'Solve a level to be ranked.',
  of: (bests) => ({ score: total(bests, 'stars'), moves: total(bests, 'moves'), levels: bests.length }),
};
