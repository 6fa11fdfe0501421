import type { Game } from '#game/game';
import type { UnratedReason } from '#protocol/leaderboards';
import { endsPlay } from '../../analytics/counters/counters';
import { CodedError } from '../../errors';
import { isBot, populationOf } from '../../players/built-in';
import type { Projection } from '../../projections/projection';
import { table } from '../../projections/table';

/** A player's result in a solo game. Among equal scores, the lower `moves` ranks higher. */
export const soloStandings = table(
  'solo_standings',
  { game: 'text', population: 'text', player_id: 'text', score: 'int', moves: 'int', levels: 'int' },
  { key: ['game', 'population', 'player_id'] },
);

/** The duels that `whyUnrated` lets through. Ratings are derived from these, in key order. */
export const ratedDuels = table(
  'rated_duels',
  { game: 'text', population: 'text', ended_at: 'int', match_id: 'text', winner_id: 'text', loser_id: 'text' },
  { key: ['game', 'population', 'ended_at', 'match_id'] },
);

/** A player's results against one kind of opponent. */
export const duelRecords = table(
  'duel_records',
  { game: 'text', player_id: 'text', opponents: 'text', won: 'int', lost: 'int', undecided: 'int' },
  { key: ['game', 'player_id', 'opponents'], merge: { won: 'sum', lost: 'sum', undecided: 'sum' } },
);

/** What in a duel itself keeps it from being rated; null when nothing does. */
export function whyUnrated(game: Game, match: object): UnratedReason | null {
  if (game.leaderboard?.by !== 'rating') throw new CodedError('missing', 'no-rating', `${game.title} has no ratings.`);
  const { players, outcome, winnerId } = game.summary(match);
  if (!outcome) return 'unfinished';
  if (players.some(isBot)) return 'bot';
  if (new Set(players.map(populationOf)).size > 1) return 'mixed-populations';
  if (!winnerId) return 'no-winner';
  return game.leaderboard.wasContested(match) ? null : 'too-short';
}

export const duelsProjection: Projection = {
  name: 'duels',
  version: 3,
  serves: ({ leaderboard }) => leaderboard?.by === 'rating',
  tables: [ratedDuels, duelRecords],
  onStep(step, rows) {
    if (!endsPlay(step)) return;
    const { game, after, at, matchId } = step;
    const { players, winnerId } = game.summary(after);
    for (const [seat, playerId] of players.entries()) {
      const opponentId = players[1 - seat] ?? '';
      const opponents = populationOf(opponentId);
      const [won, lost] = [Number(winnerId === playerId), Number(winnerId === opponentId)];
      rows.put(duelRecords, { game: game.id, player_id: playerId, opponents, won, lost, undecided: 1 - won - lost });
      if (!won || whyUnrated(game, after)) continue;
      const duel = { ended_at: at, match_id: matchId, winner_id: playerId, loser_id: opponentId };
      rows.put(ratedDuels, { game: game.id, population: opponents, ...duel });
    }
  },
};

export const standingsProjection: Projection = {
  name: 'standings',
  version: 1,
  serves: ({ leaderboard }) => leaderboard?.by === 'score',
  tables: [soloStandings],
  onCareer({ game: { id, leaderboard }, playerId, before, after }, rows) {
    if (after === before || leaderboard?.by !== 'score') return;
    const [was, { score, moves, levels }] = [leaderboard.of(before), leaderboard.of(after)];
    if (score === was.score && moves === was.moves && levels === was.levels) return;
    const population = populationOf(playerId);
    rows.put(soloStandings, { game: id, population, player_id: playerId, score, moves: moves ?? 0, levels });
  },
};
