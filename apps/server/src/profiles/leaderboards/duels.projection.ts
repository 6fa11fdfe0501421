import { Injectable } from '@nestjs/common';
import { opponentOf, SIDES } from '#engines/mineseeker/board';
import type { MineSeekerTypes } from '#engines/mineseeker/game';
import { populationOf } from '../../players/built-in';
import type { MatchStep, Projection, Rows } from '../../projections/projection';
import { duelRecords, ratedDuels } from './tables';
import { whyUnrated } from './unrated';

@Injectable()
export class DuelsProjection implements Projection<MineSeekerTypes> {
  readonly name = 'duels';
  readonly version = 2;
  readonly game = 'mineseeker';
  readonly tables = [ratedDuels, duelRecords];

  onStep({ ended, after, at, matchId }: MatchStep<MineSeekerTypes>, rows: Rows): void {
    if (!ended) return;
    const { seats, winner } = after.view;
    for (const side of SIDES) {
      const seat = seats[side];
      const { playerId } = seat;
      const opponentId = seats[opponentOf(side)].playerId;
      if (playerId === null || opponentId === null) return;
      const opponents = populationOf(opponentId);
      rows.put(duelRecords, {
        player_id: playerId,
        opponents,
        won: Number(winner === side),
        lost: Number(winner === opponentOf(side)),
        undecided: Number(winner === null),
        bonus_tenths: Math.round(seat.bonusPoints * 10),
        blind_hits: seat.blindHits,
        edge_mines: seat.edgeMines,
        endgame_mines: seat.endgameMines,
        safe_cell_tenths: Math.round(seat.safeCellBonus * 10),
        chain_best: seat.chainBest,
        biggest_reveal: seat.biggestReveal,
      });
      if (winner === side && !whyUnrated(after.view)) {
        rows.put(ratedDuels, {
          population: opponents,
          ended_at: at,
          match_id: matchId,
          winner_id: playerId,
          loser_id: opponentId,
        });
      }
    }
  }
}
