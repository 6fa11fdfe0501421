import type { Extension } from '../extension';
import { fatalMoves } from './fatal-moves';
import { gatesSection, standingSlice } from './gate-standings';
import { observeGates, previewGates, type CollapseContext } from './gates';
import { mergesSection, mergesSlice } from './merges';
import { pushesProjection, pushesQuery, pushSlice } from './pushes';

export const collapseExtension: Extension<CollapseContext> = {
  game: 'collapse',
  projections: [pushesProjection],
  analytics: {
    slices: [mergesSlice, standingSlice, pushSlice],
    bonuses: async (context) => ({ sections: [await mergesSection(context), await gatesSection(context)] }),
    preview: previewGates,
    observe: observeGates,
  },
  tasks: { analytics: [pushesQuery, fatalMoves] },
  controllers: async () => [(await import('./pushes.controller')).PushesController],
};
