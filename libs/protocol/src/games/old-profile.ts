import { z } from 'zod';
import { gameProfile, type GameProfile } from '../leaderboards';

const ranked = gameProfile.pick({ standing: true });

/** What a profile said of the three bundled games before it had `games`. Programs still read it. */
export const oldProfileKeys = z.object({
  mineseeker: gameProfile.omit({ totals: true }).extend({
    bonuses: z.object({
      bonusPoints: z.number(),
      blindHits: z.int(),
      edgeMines: z.int(),
      endgameMines: z.int(),
      safeCellBonus: z.number(),
      chainBest: z.int(),
      biggestReveal: z.int(),
    }),
  }),
  collapse: ranked,
  wordplay: ranked,
});

/** A game that the server does not host has no key. The type is the one that programs for the three were written to. */
export function oldProfileOf(games: Readonly<Record<string, GameProfile>>): z.infer<typeof oldProfileKeys> {
  const { standing = null, record = [], ratings = [], totals = [] } = games.mineseeker ?? {};
  const total = (counter: string): number => totals.find(({ key }) => key === counter)?.value ?? 0;
  const bonuses = {
    bonusPoints: total('points'),
    blindHits: total('blind_hits'),
    edgeMines: total('edge_mines'),
    endgameMines: total('endgame_mines'),
    safeCellBonus: total('safe_points'),
    chainBest: total('best_chain'),
    biggestReveal: total('biggest_reveal'),
  };
  const all = {
    mineseeker: { standing, record, ratings, bonuses },
    collapse: { standing: games.collapse?.standing ?? null },
    wordplay: { standing: games.wordplay?.standing ?? null },
  };
  return Object.fromEntries(Object.entries(all).filter(([id]) => id in games)) as typeof all;
}
