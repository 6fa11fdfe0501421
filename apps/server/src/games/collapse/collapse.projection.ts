import { Injectable } from '@nestjs/common';
import type { Secondary } from '#engines/collapse/board';
import { encodePush } from '#engines/collapse/push-code';
import type { CollapseTypes } from '#engines/collapse/types';
import { putAttempt, type AttemptClock } from '../../analytics/difficulty/attempts';
import type { MatchStep, Projection, Rows } from '../../projections/projection';
import { encodeResult } from './result';
import { collapseAttempts, collapseLines } from './tables';

interface Tally {
  clock?: AttemptClock;
  readonly merges: Record<Secondary, number>;
  readonly pushes: string[];
}

/** Attempts, their stars and merges, and the pushes of first attempts. */
@Injectable()
export class CollapseProjection implements Projection<CollapseTypes, Tally> {
  readonly name = 'collapse';
  readonly version = 1;
  readonly game = 'collapse';
  readonly tables = [collapseAttempts, collapseLines];

  onStep(
    step: MatchStep<CollapseTypes>,
    rows: Rows,
    tally: Tally = { merges: { purple: 0, orange: 0, green: 0 }, pushes: [] },
  ): Tally {
    for (const event of step.events) {
      if (event.type === 'BlocksMerged') tally.merges[event.color] += 1;
      if (event.type !== 'BlockSlid' || !step.before) continue;
      const code = encodePush(step.before.view.blocks, { ...event.from, direction: event.direction });
      if (!tally.pushes.includes(code)) tally.pushes.push(code);
    }
    const { start, view } = step.after;
    const facts = {
      level: start.level,
      board: start.boardHash,
      solved: view.outcome === 'solved',
      clean: view.undos === 0 && view.hints.length === 0,
      hints: view.hints.length,
      moves: view.moves,
    };
    tally.clock = putAttempt(rows, step, facts, tally.clock);
    return tally;
  }

  onLatest({ matchId, startedAt, after: { start, view } }: MatchStep<CollapseTypes>, rows: Rows, tally: Tally): void {
    const { population, playerId, level, boardHash: board, world, par } = start;
    const { purple, orange, green } = tally.merges;
    const stars = view.stars ?? 0;
    const pushes = ` ${tally.pushes.join(' ')} `;
    rows.put(collapseLines, { population, level, board, player_id: playerId, match_id: matchId, pushes });
    rows.put(collapseAttempts, {
      population,
      player_id: playerId,
      match_id: matchId,
      level,
      world,
      rules_version: start.rulesVersion,
      started_at: startedAt,
      result: encodeResult({ level, board, world, par, moves: view.outcome === 'solved' ? view.moves : null, stars }),
      stars,
      purple,
      orange,
      green,
    });
  }
}
