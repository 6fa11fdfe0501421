import type { CollapseTypes } from '#engines/collapse/types';
import type { GameAnalytics } from '../../analytics/game-analytics';
import { collapseBonuses } from './bonuses';
import { observeCollapse } from './observe';
import { movesChart, parConcerns } from './par';
import { previewCollapse } from './preview';
import { mergesSlice, pushSlice, standingSlice, starsSlice } from './slices';
import type { CollapseCard, CollapseTables } from './tables';

export const collapseAnalytics: GameAnalytics<CollapseTypes, CollapseTables, CollapseCard> = {
  game: 'collapse',
  splitsVersions: true,
  slices: [starsSlice, mergesSlice, standingSlice, pushSlice],
  bonuses: collapseBonuses,
  thresholds: [],
  playRules: [],
  preview: previewCollapse,
  observe: observeCollapse,
  concerns: parConcerns,
  cards: ({ levels, worlds }) =>
    levels.map((content) => ({
      level: content.id,
      title: content.title,
      group: (worlds.find(({ id }) => id === content.world.id) ?? content.world).name,
      board: content.boardHash,
      optimum: content.optimum,
      content,
    })),
  level: async (inquiry, card) => ({ figures: [], charts: [await movesChart(inquiry, card)] }),
};
