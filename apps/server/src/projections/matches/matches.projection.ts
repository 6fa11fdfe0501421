import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { MatchStep, Projection, Rows } from '../projection';
import { audience, matches, matchPlayers, matchStates } from './tables';

/** Each match with its current state, for lists. */
@Injectable()
export class MatchesProjection implements Projection {
  readonly name = 'matches';
  readonly version = 1;
  readonly game = null;
  readonly tables = [matches, matchStates, matchPlayers, audience];

  /** What lists filter by changes only while seats fill and when the status does, so a move costs no index a write. */
  onStep({ game, matchId, startedAt, before, after, status }: MatchStep, rows: Rows): void {
    if (before && status !== 'waiting' && game.status(before) === status) return;
    const { players, level, mode, outcome, population, rulesVersion } = game.summary(after);
    rows.put(matches, {
      id: matchId,
      game: game.id,
      level,
      mode,
      status,
      outcome,
      population,
      rules_version: rulesVersion,
      started_at: startedAt,
      listed: Number(status !== 'waiting' && players.length > 1),
      lot: parseInt(hash('sha1', matchId).slice(0, 8), 16) >>> 1,
    });
    for (const playerId of players) {
      rows.put(matchPlayers, { player_id: playerId, match_id: matchId });
      if (status === 'playing') rows.put(audience, { game: game.id, population, player_id: playerId });
    }
  }

  onLatest({ matchId, seq, at, after }: MatchStep, rows: Rows): void {
    rows.put(matchStates, { id: matchId, seq, updated_at: at, state: after });
  }
}
