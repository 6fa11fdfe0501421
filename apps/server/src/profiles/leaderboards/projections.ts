import type { Game, Population } from '#game/game';
import type { UnratedReason } from '#protocol/leaderboards';
import { endsPlay } from '../../analytics/counters/counters';
import { CodedError } from '../../errors';
import { placingsOf } from '../../play/placings';
import { isBot, populationOf } from '../../players/built-in';
import type { Projection } from '../../projections/projection';
import { table } from '../../projections/table';
import type { RatedSeat } from './ratings';

/**
 * A player's result in a solo game. Among equal scores, the lower `moves` ranks higher.
 * The score is negated so that the index runs from first place to last.
 */
export const soloStandings = table(
  'solo_standings',
  { game: 'text', population: 'text', player_id: 'text', minus_score: 'int', moves: 'int', levels: 'int' },
  {
    key: ['game', 'population', 'player_id'],
    indexes: [['game', 'population', 'minus_score', 'moves', 'player_id', 'levels']],
  },
);

/** The matches that `whyUnrated` lets through. Ratings are derived from these, in key order. */
export const ratedMatches = table(
  'rated_matches',
  { game: 'text', population: 'text', ended_at: 'int', match_id: 'text', seats: 'json' },
  { key: ['game', 'population', 'ended_at', 'match_id'] },
);

/** A player's results against one kind of opponent. */
export const matchRecords = table(
  'match_records',
  { game: 'text', player_id: 'text', opponents: 'text', won: 'int', lost: 'int', drawn: 'int', undecided: 'int' },
  { key: ['game', 'player_id', 'opponents'], merge: { won: 'sum', lost: 'sum', drawn: 'sum', undecided: 'sum' } },
);

/** What in a match itself keeps it from being rated; null when nothing does. */
export function whyUnrated(game: Game, match: object): UnratedReason | null {
  if (game.leaderboard?.by !== 'rating') throw new CodedError('missing', 'no-rating', `${game.title} has no ratings.`);
  const summary = game.summary(match);
  const { players, outcome } = summary;
  if (!outcome) return 'unfinished';
  if (players.some(isBot)) return 'bot';
  if (new Set(players.map(populationOf)).size > 1) return 'mixed-populations';
  if (!placingsOf(summary)) return 'no-winner';
  return game.leaderboard.wasContested(match) ? null : 'too-short';
}

/** Only first place wins, and only above somebody. */
export function resultOf(placings: readonly number[] | null, seat: number): 'won' | 'lost' | 'drawn' | 'undecided' {
  if (!placings) return 'undecided';
  if (new Set(placings).size === 1) return 'drawn';
  return placings[seat] === Math.min(...placings) ? 'won' : 'lost';
}

/** One bot at the table makes it a match against bots. */
function populationAmong(playerIds: readonly string[]): Population {
  const populations = playerIds.map(populationOf);
  return (['simulated', 'playtest'] as const).find((each) => populations.includes(each)) ?? 'human';
}

export const resultsProjection: Projection = {
  name: 'results',
  version: 1,
  serves: ({ leaderboard }) => leaderboard?.by === 'rating',
  tables: [ratedMatches, matchRecords],
  onStep(step, rows) {
    if (!endsPlay(step)) return;
    const { game, after, at, matchId } = step;
    const summary = game.summary(after);
    const { players, teams } = summary;
    const placings = placingsOf(summary);
    for (const [seat, playerId] of players.entries()) {
      const opponents = populationAmong(players.filter((id) => id !== playerId));
      const counts = { won: 0, lost: 0, drawn: 0, undecided: 0, [resultOf(placings, seat)]: 1 };
      rows.put(matchRecords, { game: game.id, player_id: playerId, opponents, ...counts });
    }
    if (whyUnrated(game, after)) return;
    const seats = players.map((playerId, seat): RatedSeat => ({
      playerId,
      placing: placings?.[seat] ?? 1,
      team: teams?.[seat],
    }));
    const population = populationAmong(players);
    rows.put(ratedMatches, { game: game.id, population, ended_at: at, match_id: matchId, seats });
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
    rows.put(soloStandings, {
      game: id,
      population,
      player_id: playerId,
      minus_score: 0 - score,
      moves: moves ?? 0,
      levels,
    });
  },
};
