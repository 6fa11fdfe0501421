import type { Attempts, LevelCard, Par } from '#game/attempts';
import type { Counter } from '#game/counters';
import type { Leaderboard } from '#game/leaderboard';
import { starsFor } from '#game/stars';
import type { Secondary } from './board';
import type { Level } from './level';
import type { CollapseTypes } from './types';

export interface CollapseCard extends LevelCard {
  readonly content: Level;
}

export const attempts: Attempts<CollapseTypes> = {
  levels: ({ levels, worlds }) =>
    levels.map((content): CollapseCard => ({
      level: content.id,
      title: content.title,
      group: (worlds.find(({ id }) => id === content.world.id) ?? content.world).name,
      board: content.boardHash,
      optimum: content.optimum,
      par: content.par,
      content,
    })),
  board: ({ start }) => start.boardHash,
  of: ({ view: { outcome, undos, hints, moves } }) => ({
    solved: outcome === 'solved',
    clean: undos === 0 && hints.length === 0,
    hints: hints.length,
    moves,
  }),
};

export const par: Par<CollapseTypes> = {
  rule: 'par',
  stars: (moves, par, { twoStarSlack }) => starsFor(moves, { par, twoStarSlack }),
  awarded: ({ start, view }) => ({ par: start.par, stars: view.stars ?? 0, group: start.world }),
};

/** Undone merges count too. */
function merges(label: string, color: Secondary): Counter<CollapseTypes> {
  return {
    label,
    initial: 0,
    onEvent: (count, event) => (event.type === 'BlocksMerged' && event.color === color ? (count ?? 0) + 1 : count),
  };
}

export const counters: Record<Secondary, Counter<CollapseTypes>> = {
  purple: merges('Purple merges', 'purple'),
  orange: merges('Orange merges', 'orange'),
  green: merges('Green merges', 'green'),
};

export const leaderboard: Leaderboard<CollapseTypes> = {
  by: 'score',
  label: 'Stars',
  method: 'The most stars, and then the fewest moves over all solved levels.',
  wayIn: 'Solve a level to be ranked.',
  of: ({ bests }) => ({
    score: bests.reduce((sum, { stars }) => sum + stars, 0),
    moves: bests.reduce((sum, { moves }) => sum + moves, 0),
    levels: bests.length,
  }),
};
