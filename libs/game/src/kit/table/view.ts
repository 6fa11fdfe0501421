import { z } from 'zod';
import type { MatchSummary, Viewer } from '../../game';
import { isoTime } from '../../time';
import { isFact, pointsShown, showPlayed, stateOf } from '../played';
import { strengthOf } from './bot';
import type { AnyTable } from './definition';
import { sideOf } from './result';
import { DEPARTURES, TABLE_MODES, TABLE_OUTCOMES, type SeatView, type TableShown, type TableView } from './shapes';
import { seatOf, turnAt, type Table, type TableEvent } from './table';

export const viewSchema: z.ZodType<TableView> = z.object({
  state: z.unknown().describe("The game's own view; null until every seat is taken."),
  seat: z.int().nullable().describe("The viewer's own."),
  size: z.int(),
  seats: z.array(
    z.object({
      playerId: z.string(),
      bot: z.boolean(),
      team: z.int().nullable(),
      gone: z.enum(DEPARTURES).nullable(),
      turnEndsAt: z.iso.datetime().nullable(),
      points: z.int(),
      placing: z.int().nullable(),
      score: z.number().nullable(),
    }),
  ),
  turn: z.array(z.int()).describe('The seats that may move now.'),
  mode: z.enum(TABLE_MODES),
  private: z.boolean(),
  turnSeconds: z.int().nullable(),
  outcome: z.enum(TABLE_OUTCOMES).nullable(),
  rematch: z.object({ askedBy: z.array(z.int()), matchId: z.string().nullable() }),
});

export function view(game: AnyTable, table: Table, { playerId, hindsight = false }: Viewer): TableView {
  const { opened, end, waits, rematch } = table;
  const { size, mode, turnSeconds, teams } = opened;
  const [own, ended] = [seatOf(table, playerId), hindsight || end !== null];
  const seat = own < 0 ? null : own;
  const whole = table.begun ? stateOf(game, table) : null;
  const seats = table.seats.map(({ playerId, gone }, at): SeatView => {
    const bot = strengthOf(playerId) !== undefined;
    const until = turnSeconds === null || bot || gone ? undefined : waits.find((wait) => wait.seat === at)?.until;
    return {
      playerId,
      bot,
      team: teams && sideOf(at, teams),
      gone: gone?.reason ?? null,
      turnEndsAt: until === undefined ? null : isoTime(until),
      points: pointsShown(game, table, at, ended),
      placing: end?.placings?.[at] ?? null,
      score: end?.scores?.[at] ?? null,
    };
  });
  return {
    state: table.begun && game.view ? game.view(whole, { seat, ended }) : whole,
    seat,
    size,
    seats,
    turn: turnAt(table),
    mode,
    private: opened.private,
    turnSeconds,
    outcome: end?.outcome ?? null,
    rematch: { askedBy: rematch.askedBy, matchId: rematch.started ? rematch.id : null },
  };
}

export function show(game: AnyTable, event: TableEvent, { playerId }: Viewer): TableShown | null {
  if (isFact(event)) return showPlayed(game, event, playerId);
  switch (event.type) {
    case 'MoveMade':
    case 'BonusEarned':
      return showPlayed(game, event, playerId);
    case 'TableOpened':
      return { type: event.type, size: event.size };
    case 'PlayerJoined':
    case 'PlayerLeft':
      return { type: event.type, playerId: event.playerId };
    case 'PlayBegan':
    case 'RematchClosed':
      return { type: event.type };
    case 'SeatForfeited':
      return { type: event.type, seat: event.seat, reason: event.reason };
    case 'DeadlineExtended':
      return { type: event.type, byMs: event.byMs };
    case 'MatchFinished':
      return { type: event.type, outcome: event.outcome, placings: event.placings };
    case 'RematchAsked':
      return { type: event.type, seat: event.seat };
    case 'RematchStarted':
      return { type: event.type, rematchId: event.rematchId };
    case 'RematchAgreed':
      return null;
  }
}

export function summary({ opened, seats, end }: Table): MatchSummary {
  const { teams } = opened;
  const has = (population: string): boolean => seats.some((seat) => seat.population === population);
  const firsts = seats.filter((_, seat) => end?.placings?.[seat] === 1);
  return {
    players: seats.map(({ playerId }) => playerId),
    population: has('simulated') ? 'simulated' : has('playtest') ? 'playtest' : 'human',
    rulesVersion: opened.rulesVersion,
    level: null,
    mode: opened.mode,
    outcome: end?.outcome ?? null,
    winnerId: firsts.length === 1 ? (firsts[0]?.playerId ?? null) : null,
    scores: end?.scores ?? seats.map((seat) => Number(end?.outcome !== 'drawn' && firsts.includes(seat))),
    seats: opened.size,
    placings: end?.placings ?? undefined,
    teams: teams ? seats.map((_, seat) => sideOf(seat, teams)) : undefined,
    private: opened.private,
  };
}
