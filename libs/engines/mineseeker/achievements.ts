import type { Achievements } from '#game/achievements';
import type { MineSeekerTypes } from './types';

const list = {
  'first-win': { title: 'First Claim', description: 'Win a match.', goal: 1 },
  'ten-wins': { title: 'Prospector', description: 'Win ten matches.', goal: 10, repeated: true },
  'chain-of-five': { title: 'On a Roll', description: 'Click five mines in a row.', goal: 5 },
  'blind-edge-mine': { title: 'Edge of Darkness', description: 'Find an edge mine with no clue beside it.', goal: 1 },
  'big-bomb': { title: 'Motherlode', description: 'Claim seven mines with one bomb.', goal: 7 },
} as const;

export const achievements: Achievements<MineSeekerTypes, keyof typeof list> = {
  list,
  onEvent(event, { match, credit }) {
    if (!match) return;
    const { seats } = match.view;
    if (event.type === 'MineFound') {
      const { playerId, chainCurrent: value, chainBest } = seats[event.side];
      if (value === chainBest && value <= list['chain-of-five'].goal) credit('chain-of-five', { playerId, value });
      if (event.blind && event.edge) credit('blind-edge-mine', { playerId });
    } else if (event.type === 'BombDropped') {
      credit('big-bomb', { playerId: seats[event.side].playerId, value: event.claimed.length });
    } else if (event.type === 'MatchFinished' && event.winner) {
      const { playerId } = seats[event.winner];
      credit('first-win', { playerId });
      credit('ten-wins', { playerId });
    }
  },
};
