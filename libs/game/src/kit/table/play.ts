import type { Context } from '../../game';
import { accept, type Result } from '../../refusal';
import { deepFreeze } from '../change';
import { firstState, isFull, makeMove, valuesOf } from '../make-move';
import type { AnyMove } from '../shapes';
import { strengthOf } from './bot';
import type { AnyTable, TableResult } from './definition';
import { meritsOf, placingsOf, sideOf, turnOf } from './result';
import type { Departure, TableOutcome } from './shapes';
import { evolve, type MatchFinished, type Table, type TableEvent } from './table';
import type { TableTypes } from './types';

type Moment = Pick<Context<TableTypes>, 'random' | 'now'>;

export function withoutResult(outcome: TableOutcome): MatchFinished {
  return { type: 'MatchFinished', outcome, placings: null, scores: null };
}

function finish({ opened: { size, teams }, seats }: Table, result: TableResult): MatchFinished {
  const merits = meritsOf(result, size);
  const placings = placingsOf(merits, teams, seats);
  const outcome = placings.every((placing) => placing === 1) ? 'drawn' : 'won';
  return { type: 'MatchFinished', outcome, placings, scores: 'scores' in result ? [...merits] : null };
}

export function beginPlay(game: AnyTable, table: Table, { random, now }: Moment): TableEvent[] {
  const { size, turnSeconds } = table.opened;
  const rules = deepFreeze(valuesOf(game.rules ?? {}, table.opened.rules));
  const state = firstState(game.setup({ seats: size, random, rules }));
  const result = game.result(state);
  const turn = result ? [] : turnOf(game, state, size);
  const began: TableEvent = {
    type: 'PlayBegan',
    version: game.version ?? 1,
    state,
    timed: turnSeconds !== null,
    turn,
    now,
  };
  return result ? [began, finish(table, result)] : [began];
}

export function playMove(
  game: AnyTable,
  table: Table,
  seat: number,
  move: AnyMove,
  { random, now }: Moment,
): Result<TableEvent[]> {
  if (isFull(table)) return accept([withoutResult('abandoned')]);
  const { playerId = '', gone } = table.seats[seat] ?? {};
  const played = makeMove(game, table, { seat, playerId }, move, random);
  if (!played.ok) return played;
  const { made, results, state } = played.value;
  const result = game.result(state);
  const turn = result ? [] : turnOf(game, state, table.opened.size);
  const moved: TableEvent = Object.assign(made, { turn, now }, gone && { automatic: true as const });
  return accept(result ? [moved, ...results, finish(table, result)] : [moved, ...results]);
}

/** Play goes on without them while it can, and while there is a person left with someone to play against. */
export function forfeit(game: AnyTable, table: Table, leaving: readonly number[], reason: Departure): TableEvent[] {
  const events = leaving.map((seat): TableEvent => ({ type: 'SeatForfeited', seat, reason }));
  const { seats, opened } = events.reduce(evolve, table);
  const staying = seats.flatMap(({ playerId, gone }, seat) =>
    gone ? [] : { playerId, side: sideOf(seat, opened.teams) },
  );
  if (staying.length === 0) return [...events, withoutResult('abandoned')];
  const contested = new Set(staying.map(({ side }) => side)).size > 1;
  if (game.legalMoves && contested && staying.some(({ playerId }) => !strengthOf(playerId))) return events;
  const placings = placingsOf(
    seats.map(() => 0),
    opened.teams,
    seats,
  );
  return [...events, { type: 'MatchFinished', outcome: reason, placings, scores: null }];
}
