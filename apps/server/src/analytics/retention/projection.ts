import { crc32 } from 'node:zlib';
import type { GameTypes } from '#game/game';
import { locateMatch } from '#game/match-id';
import { isBot } from '../../players/built-in';
import type { MatchStep, Projection, Rows } from '../../projections/projection';
import { dayOf, playedAt } from '../played-at';
import { lastPlays, playerDays, rankAt } from './tables';

interface Tally {
  /** When each player sat down. Null once play has begun. */
  seatedAt: Record<string, number> | null;
  /** The day that was last put for each player, so that most moves put nothing. */
  readonly days: Record<string, number>;
  /** In a game with levels: null for a match that is at none of them. */
  readonly board: string | null;
  /** When the level was last played, and when any step of the player's last arrived. */
  movedAt: number | null;
  seenAt: number | null;
}

/** The days on which each player played, and the level that they played last. */
export const retentionProjection: Projection<GameTypes, Tally> = {
  name: 'retention',
  version: 1,
  serves: (game) => !game.reported,
  tables: [playerDays, lastPlays],

  onStep(step, rows, known) {
    const { game, at, claimedAt, actor, before, after, status, ended } = step;
    const tally = known ?? newTally(step);
    // An uploaded step without a time is dated by the others. Only if none has one does the upload's count.
    if (claimedAt === null && !(ended && tally.seenAt === null)) return tally;
    if (status === 'finished' && !ended) return tally;
    const time = playedAt(step);
    if (tally.seatedAt) {
      const { seatedAt } = tally;
      const seated = game.summary(after).players.map((player) => [player, seatedAt[player] ?? time] as const);
      const waits = status === 'waiting' || (ended && before !== null && game.status(before) === 'waiting');
      tally.seatedAt = waits ? Object.fromEntries(seated) : null;
      // Until play begins, the match may yet be called off, or change its population.
      if (waits) return tally;
      for (const [player, since] of seated) if (!isBot(player)) putDay(step, rows, tally, player, since);
    }
    if (!Object.hasOwn(tally.days, actor)) {
      if (isBot(actor) || !game.summary(after).players.includes(actor)) return tally;
    }
    putDay(step, rows, tally, actor, time);
    tally.seenAt = at;
    // Starting one level may be what gives up another, which is not playing that one.
    const givesUp = ended && tally.movedAt !== null && !game.attempts?.of(after).solved;
    if (!givesUp) tally.movedAt = Math.max(time, tally.movedAt ?? time);
    return tally;
  },

  onLatest({ game, matchId, after }, rows, { board, movedAt, seenAt }) {
    if (!game.attempts || movedAt === null || seenAt === null) return;
    const { population, players, level } = game.summary(after);
    const attempt =
      board === null
        ? { match_id: '', level: '', board: '', rank: 0 }
        : { match_id: matchId, level: level ?? '', board, rank: -rankAt(movedAt, placeOf(matchId)) };
    rows.put(lastPlays, { game: game.id, population, player_id: players[0] ?? '', seen_at: seenAt, ...attempt });
  },
};

function newTally({ game, after }: MatchStep): Tally {
  return { seatedAt: {}, days: {}, board: game.attempts?.board(after) ?? null, movedAt: null, seenAt: null };
}

function putDay({ game, matchId, after }: MatchStep, rows: Rows, tally: Tally, player: string, time: number): void {
  const day = dayOf(time);
  if (tally.days[player] === day) return;
  tally.days[player] = day;
  const { population, rulesVersion } = game.summary(after);
  const match = { match_id: matchId, rules_version: rulesVersion, rank: rankAt(time, placeOf(matchId)) };
  rows.put(playerDays, { game: game.id, population, player_id: player, day, ...match });
}

/** A career orders its matches. Those with streams of their own have no order, so any fixed one will do. */
function placeOf(matchId: string): number {
  const location = locateMatch(matchId);
  return location?.ownerId ? location.revision : crc32(matchId);
}
