import type { GameUi } from '@/game-ui/contract';
import { isMove, SEAT_COLORS } from '../steps';
import type { Table } from '../types';
import { Board } from './board';
import { Lobby } from './lobby';
import { Play } from './play';
import { Seats } from './seats';
import { describeStep } from './words';

export const ui: GameUi<Table> = {
  Lobby,
  Play,
  Board,
  Scoreboard: Seats,
  advance: 'server',
  replaysBySeat: true,
  seatColors: SEAT_COLORS,
  describeStep,
  movesIn: ({ events }) => Number(events.some(isMove)),
  graph: {
    title: 'Bonus points',
    yLabel: 'Points',
    series({ players, steps }) {
      const series = players.map(({ name }, seat) => ({
        name,
        color: `var(--seat-${seat})`,
        values: steps.map(({ view }) => view.seats[seat]?.points ?? 0),
      }));
      return series.some(({ values }) => values.some(Boolean)) ? series : [];
    },
  },
};
