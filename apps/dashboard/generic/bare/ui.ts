import type { GameUi } from '@/game-ui/contract';
import { describeEvents } from '../steps';
import type { Bare } from '../types';
import { Board } from './board';
import { Lobby } from './lobby';
import { Play } from './play';

export const ui: GameUi<Bare> = {
  Lobby,
  Play,
  Board,
  advance: 'server',
  replaysBySeat: true,
  describeStep: ({ events }) => describeEvents(events, {}),
};
