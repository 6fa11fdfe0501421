import { Injectable } from '@nestjs/common';
import { opponentOf } from '#engines/mineseeker/board';
import { OUTCOMES } from '#engines/mineseeker/events';
import { toTenths } from '#engines/mineseeker/scoring';
import type { MineSeekerTypes } from '#engines/mineseeker/types';
import type { View } from '#engines/mineseeker/view';
import type { MatchStep, Projection, Rows } from '../../projections/projection';
import { factOf, type Fact } from './facts';
import { packLine } from './line';
import { bonusRows, factRows, NONE, type MeasureName } from './tables';

interface Tally {
  readonly facts: Fact[];
  fewestLeft: number;
}

/** Bonus statistics, and the raw facts that let history be re-scored. */
@Injectable()
export class MineSeekerProjection implements Projection<MineSeekerTypes, Tally> {
  readonly name = 'mineseeker';
  readonly version = 2;
  readonly game = 'mineseeker';
  readonly tables = [bonusRows, factRows];

  onStep(step: MatchStep<MineSeekerTypes>, rows: Rows, tally: Tally = { facts: [], fewestLeft: NONE }): Tally {
    for (const event of step.events) {
      const fact = factOf(event);
      if (fact !== null) tally.facts.push(fact);
      if (event.type === 'MineFound') tally.fewestLeft = event.minesLeft;
    }
    const { view, population, rulesVersion } = step.after;
    if (!step.ended || !view.first) return tally;

    const placing = { population, started_at: step.startedAt, match_id: step.matchId, rules_version: rulesVersion };
    const measures = measuresOf(view, tally);
    const line = packLine(measures, step.game.summary(step.after).players);
    rows.put(bonusRows, { ...placing, ...measures, line });
    rows.put(factRows, { ...placing, facts: tally.facts.join(',') });
    return tally;
  }
}

function measuresOf({ seats, rules, winner, first, outcome }: View, tally: Tally): Record<MeasureName, number> {
  const { red, blue } = seats;
  const [blindHits, edgeMines] = [red.blindHits + blue.blindHits, red.edgeMines + blue.edgeMines];
  const winnerPoints = winner ? toTenths(seats[winner].bonusPoints) : NONE;
  const loserPoints = winner ? toTenths(seats[opponentOf(winner)].bonusPoints) : NONE;
  return {
    points: toTenths(red.bonusPoints) + toTenths(blue.bonusPoints),
    blind_points: blindHits * toTenths(rules.blindHitPoints),
    edge_points: edgeMines * toTenths(rules.edgeMinePoints),
    endgame_points: (red.endgameMines + blue.endgameMines) * toTenths(rules.endgamePoints),
    safe_points: toTenths(red.safeCellBonus) + toTenths(blue.safeCellBonus),
    blind_hits: blindHits,
    edge_mines: edgeMines,
    best_chain: Math.max(red.chainBest, blue.chainBest),
    biggest_reveal: Math.max(red.biggestReveal, blue.biggestReveal),
    fewest_left: tally.fewestLeft,
    winner_points: winnerPoints,
    loser_points: loserPoints,
    loser_scored_more: winner ? Number(loserPoints > winnerPoints) : NONE,
    starter_won: winner ? Number(winner === first) : NONE,
    bombs: Number(red.bombs === 0) + Number(blue.bombs === 0),
    outcome: outcome ? OUTCOMES.indexOf(outcome) : NONE,
  };
}
