import { Injectable } from '@nestjs/common';
import type { CollapseTypes } from '#engines/collapse/game';
import type { WordPlayTypes } from '#engines/wordplay/game';
import { populationOf } from '../../players/built-in';
import type { CareerChange, Projection, Rows } from '../../projections/projection';
import { soloStandings } from './tables';

@Injectable()
export class CollapseStandingsProjection implements Projection<CollapseTypes> {
  readonly name = 'collapse-standings';
  readonly version = 1;
  readonly game = 'collapse';
  readonly tables = [soloStandings];

  onCareer({ playerId, before, after }: CareerChange<CollapseTypes>, rows: Rows): void {
    if (after === before) return;
    const { bests } = after;
    rows.put(soloStandings, {
      game: this.game,
      population: populationOf(playerId),
      player_id: playerId,
      score: bests.reduce((sum, { stars }) => sum + stars, 0),
      moves: bests.reduce((sum, { moves }) => sum + moves, 0),
      levels: bests.length,
    });
  }
}

@Injectable()
export class WordPlayStandingsProjection implements Projection<WordPlayTypes> {
  readonly name = 'wordplay-standings';
  readonly version = 1;
  readonly game = 'wordplay';
  readonly tables = [];

  onCareer({ playerId, before, after }: CareerChange<WordPlayTypes>, rows: Rows): void {
    if (after.lifetimeCoins === before.lifetimeCoins && after.levelsCompleted === before.levelsCompleted) return;
    rows.put(soloStandings, {
      game: this.game,
      population: populationOf(playerId),
      player_id: playerId,
      score: after.lifetimeCoins,
      moves: 0,
      levels: after.levelsCompleted,
    });
  }
}
