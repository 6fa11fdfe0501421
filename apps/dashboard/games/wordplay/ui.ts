import { advance } from '#engines/wordplay/advance';
import type { GameUi } from '@/game-ui/contract';
import { Board, Scoreboard } from './board';
import { Lobby } from './home/lobby';
import { Play } from './play/play';
import { analysis } from './replay/analysis';
import { describeStep, graph } from './replay/steps';

export const ui: GameUi<'wordplay'> = {
  Lobby,
  Play,
  Board,
  Scoreboard,
  advance: (view, { events }) => events.reduce(advance, view),
  describeStep,
  movesIn: ({ seq, events: [event] }) => Number(seq > 0 && event?.type !== 'BoardClosed'),
  graph,
  analysis,
};
