import { hash } from 'node:crypto';
import { isSolo } from '#game/game';
import type { MatchStep, Projection, Rows } from '../projection';
import { audience, matches, matchPlayers, matchStates } from './tables';

/** Storing a duel at every move would be most of the projector's work. Lists bring one in play up to date. */
const MOVES_PER_STORED_DUEL = 32;

/** Each match with its state, for lists. */
export const matchesProjection: Projection = {
  name: 'matches',
  version: 3,
  serves: () => true,
  tables: [matches, matchStates, matchPlayers, audience],

  /** What lists filter by changes only while seats fill and when the status does, so a move costs no index a write. */
  onStep(step, rows) {
    const { game, matchId, seq, startedAt, before, after, status } = step;
    const sameStatus = before !== null && status !== 'waiting' && game.status(before) === status;
    if (!isSolo(game) && (!sameStatus || status === 'finished' || seq % MOVES_PER_STORED_DUEL === 0))
      putState(step, rows);
    if (sameStatus) return;
    const { players, level, mode, outcome, population, rulesVersion, private: hidden = false } = game.summary(after);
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
      listed: Number(status !== 'waiting' && players.length > 1 && !hidden),
      private: Number(hidden),
      lot: parseInt(hash('sha1', matchId).slice(0, 8), 16) >>> 1,
    });
    for (const playerId of before ? game.summary(before).players : []) {
      if (!players.includes(playerId)) rows.put(matchPlayers, { player_id: playerId, match_id: matchId, seated: 0 });
    }
    for (const playerId of players) {
      rows.put(matchPlayers, { player_id: playerId, match_id: matchId, seated: 1 });
      if (status === 'playing') rows.put(audience, { game: game.id, population, player_id: playerId });
    }
  },

  onLatest(step, rows) {
    if (isSolo(step.game)) putState(step, rows);
  },
};

function putState({ matchId, seq, at, after }: MatchStep, rows: Rows): void {
  rows.put(matchStates, { id: matchId, seq, updated_at: at, state: after });
}
