import { Injectable } from '@nestjs/common';
import type { MineSeekerTypes } from '#engines/mineseeker/game';
import type { MatchStep, Projection, Rows } from '../../projections/projection';
import { ACHIEVEMENTS } from './definitions';
import { creditTo, feats, nearestMisses } from './tables';

@Injectable()
export class MineSeekerAchievements implements Projection<MineSeekerTypes> {
  readonly name = 'mineseeker-achievements';
  readonly version = 1;
  readonly game = 'mineseeker';
  readonly tables = [feats, nearestMisses];

  onStep({ events, before, after, at, matchId }: MatchStep<MineSeekerTypes>, rows: Rows): void {
    const { seats } = after.view;
    for (const event of events) {
      if (event.type === 'MineFound') {
        const { playerId, chainBest } = seats[event.side];
        const credit = creditTo(rows, playerId, at, matchId);
        const longer = chainBest !== before?.view.seats[event.side].chainBest;
        if (longer && chainBest <= ACHIEVEMENTS['chain-of-five'].goal) credit('chain-of-five', chainBest);
        if (event.blind && event.edge) credit('blind-edge-mine');
      } else if (event.type === 'BombDropped') {
        creditTo(rows, seats[event.side].playerId, at, matchId)('big-bomb', event.claimed.length);
      } else if (event.type === 'MatchFinished' && event.winner) {
        const credit = creditTo(rows, seats[event.winner].playerId, at, matchId);
        credit('first-win');
        credit('ten-wins');
      }
    }
  }
}
