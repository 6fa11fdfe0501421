import { advance } from '#engines/mineseeker/advance';
import type { GameUi } from '@/game-ui/contract';
import { analysis } from './analysis';
import { Board } from './board';
import { Lobby } from './lobby';
import { Play } from './play';
import { Scoreboard } from './scoreboard';
import { SIDE_COLORS } from './sides';
import { describeStep, moveIn, scoreSeries } from './steps';

export const ui: GameUi<'mineseeker'> = {
  Lobby,
  Play,
  Board,
  Scoreboard,
  advance: (view, step) => step.events.reduce(advance, view),
  seatColors: SIDE_COLORS,
  describeStep,
  movesIn: ({ events }) => Number(moveIn(events) !== undefined),
  graph: { title: 'Score', yLabel: 'Mines', series: scoreSeries },
  replayOptions: [
    { key: 'mines', label: 'Show mines', needs: 'finished' },
    { key: 'heatmap', label: 'Heatmap', needs: 'analysis' },
  ],
  analysis,
};
