import { hash } from 'node:crypto';
import { isSolo } from '#game/game';
import type { MatchStep, Projection, Rows } from '../projection';
import { audience, matches, matchKinds, matchPlayers, matchStates } from './tables';

/** Storing a duel at every move would be most of the projector's work. Lists bring one in play up to date. */
const MOVES_PER_STORED_DUEL = 32;
/** As many as a safe integer holds. */
const KIND_DIGITS = 13;

/** Each match with its state, for lists. */
export const matchesProjection: Projection = {
  name: 'matches',
  version: 4,
  serves: () => true,
  tables: [matchKinds, matches, matchStates, matchPlayers, audience],

  /** What lists filter by changes only while seats fill and when the status does, so a move costs no index a write. */
  onStep(step, rows) {
    const { game, matchId, seq, startedAt, before, after, status } = step;
    const sameStatus = before !== null && status !== 'waiting' && game.status(before) === status;
    if (!isSolo(game) && (!sameStatus || status === 'finished' || seq % MOVES_PER_STORED_DUEL === 0))
      putState(step, rows);
    if (sameStatus) return;
    const { players, level, mode, outcome, population, rulesVersion, private: hidden = false } = game.summary(after);
    const filters = {
      game: game.id,
      mode,
      status,
      outcome,
      population,
      rules_version: rulesVersion,
      listed: Number(status !== 'waiting' && players.length > 1 && !hidden),
      private: Number(hidden),
    };
    const kind = hashOf(JSON.stringify(filters), KIND_DIGITS);
    const listing = { kind, level, started_at: startedAt };
    rows.put(matchKinds, { kind, ...filters });
    rows.put(matches, { id: matchId, lot: hashOf(matchId, 8) >>> 1, ...filters, ...listing });
    const seat = (playerId: string, seated: number): void =>
      rows.put(matchPlayers, { player_id: playerId, match_id: matchId, seated, ...listing });
    for (const playerId of before ? game.summary(before).players : []) {
      if (!players.includes(playerId)) seat(playerId, 0);
    }
    for (const playerId of players) {
      seat(playerId, 1);
      if (status === 'playing') rows.put(audience, { game: game.id, population, player_id: playerId });
    }
  },

  onLatest(step, rows) {
    if (isSolo(step.game)) putState(step, rows);
  },
};

function hashOf(text: string, hexDigits: number): number {
  return parseInt(hash('sha1', text).slice(0, hexDigits), 16);
}

function putState({ matchId, seq, at, after }: MatchStep, rows: Rows): void {
  rows.put(matchStates, { id: matchId, seq, updated_at: at, state: after });
}
