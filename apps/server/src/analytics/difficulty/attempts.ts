import { Injectable } from '@nestjs/common';
import { sql, type Expression, type SqlBool } from 'kysely';
import type { GameTypes } from '#game/game';
import { IDLE_ATTEMPT_MS, SECOND } from '#game/time';
import type { MatchStep, Projection, Rows } from '../../projections/projection';
import { table, type Tables } from '../../projections/table';

/** A row for each player and board: their first attempt at it, and from `attempts` on, totals over all of them. */
export const firstAttempts = table(
  'first_attempts',
  {
    game: 'text',
    population: 'text',
    level: 'text',
    board: 'text',
    player_id: 'text',
    match_id: 'text',
    rules_version: 'int',
    started_at: 'int',
    /** When it was last played; null once it has ended. */
    open_at: 'int?',
    seconds: 'int',
    solved: 'int',
    clean: 'int',
    moves: 'int',
    hints: 'int',
    misses: 'int',
    words: 'int',
    attempts: 'int',
    solves: 'int',
    /** When the newest attempt was last played; null once that has ended. */
    playing_at: 'int?',
  },
  {
    key: ['game', 'population', 'level', 'board', 'player_id'],
    owner: 'match_id',
    merge: {
      rules_version: 'first',
      started_at: 'first',
      open_at: 'owned',
      seconds: 'owned',
      solved: 'owned',
      clean: 'owned',
      moves: 'owned',
      hints: 'owned',
      misses: 'owned',
      words: 'owned',
      attempts: 'sum',
      solves: 'sum',
    },
  },
);

export type AttemptTables = Tables<typeof firstAttempts>;

/** An attempt as it stands after a step. */
export interface AttemptFacts {
  readonly level: string;
  /** The `board` of the level's card. */
  readonly board: string;
  readonly solved: boolean;
  /** Solved with no undo and no hint. */
  readonly clean: boolean;
  readonly hints: number;
  /** Net of undo. */
  readonly moves?: number;
  readonly misses?: number;
  /** Grid words found. */
  readonly words?: number;
}

/** Time spent playing, which leaves out any break long enough to make an attempt idle. */
export interface AttemptClock {
  readonly at: number;
  readonly activeMs: number;
}

/** Call it at every step of an attempt that counts towards difficulty, with what it returned for the step before. */
export function putAttempt<T extends GameTypes>(
  rows: Rows,
  { game, matchId, seq, startedAt, at, after, status, ended }: MatchStep<T>,
  { level, board, solved, clean, hints, moves = 0, misses = 0, words = 0 }: AttemptFacts,
  clock: AttemptClock = { at, activeMs: 0 },
): AttemptClock {
  const activeMs = clock.activeMs + (at - clock.at < IDLE_ATTEMPT_MS ? at - clock.at : 0);
  const { players, population, rulesVersion } = game.summary(after);
  const openAt = status === 'finished' ? null : at;
  rows.put(firstAttempts, {
    game: game.id,
    population,
    level,
    board,
    player_id: players[0] ?? '',
    match_id: matchId,
    rules_version: rulesVersion,
    started_at: startedAt,
    open_at: openAt,
    seconds: Math.round(activeMs / SECOND),
    solved: Number(solved),
    clean: Number(solved && clean),
    moves,
    hints,
    misses,
    words,
    attempts: Number(seq === 0),
    solves: Number(solved && ended),
    playing_at: openAt,
  });
  return { at, activeMs };
}

/** A first attempt counts once it has ended or gone idle; until then it is pending. */
export function counted(now: number): Expression<SqlBool> {
  return sql<SqlBool>`(open_at is null or open_at <= ${now - IDLE_ATTEMPT_MS})`;
}

/** Owns the table that each solo game's projection fills through `putAttempt`. */
@Injectable()
export class AttemptsProjection implements Projection {
  readonly name = 'attempts';
  readonly version = 1;
  readonly game = null;
  readonly tables = [firstAttempts];
}
