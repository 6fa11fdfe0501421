import { isoTime } from '#game/time';
import type * as Stored from './events';

type WithClock<Event> = Event & { readonly turnEndsAt?: string };
type Listed<Event extends { type: string }, Field extends keyof Event> = Pick<Event, 'type' | Field>;

export type PublicMove = WithClock<
  | Listed<Stored.MineFound, 'side' | 'row' | 'col' | 'bonuses'>
  | Listed<Stored.CellsOpened, 'side' | 'row' | 'col' | 'cells' | 'clues' | 'bonuses'>
  | Listed<Stored.BombDropped, 'side' | 'row' | 'col' | 'cells' | 'clues' | 'claimed'>
>;

export type PublicCreation = Listed<Stored.MatchCreated, 'playerId' | 'mode' | 'turnSeconds' | 'rematchOf' | 'rules'>;

export type PublicEvent =
  | PublicCreation
  | WithClock<Listed<Stored.PlayerJoined, 'playerId' | 'first'>>
  | PublicMove
  | WithClock<Listed<Stored.DeadlineExtended, 'byMs'>>
  | Listed<Stored.MatchFinished, 'outcome' | 'winner' | 'unclaimed'>
  | Listed<Stored.RematchAsked, 'side'>
  | Listed<Stored.RematchClosed, 'side' | 'reason'>
  | Listed<Stored.RematchStarted, 'rematchId'>;

function withClock<Event>(shown: Event, { turnEndsAt }: { readonly turnEndsAt?: number }): WithClock<Event> {
  return (turnEndsAt === undefined ? shown : { ...shown, turnEndsAt: isoTime(turnEndsAt) }) as WithClock<Event>;
}

/** Players, spectators and the designer all see the same. */
export function show(event: Stored.MineSeekerEvent): PublicEvent | null {
  switch (event.type) {
    case 'MineFound': {
      const { type, side, row, col, bonuses } = event;
      return withClock({ type, side, row, col, bonuses }, event);
    }
    case 'CellsOpened': {
      const { type, side, row, col, cells, clues, bonuses } = event;
      return withClock({ type, side, row, col, cells, clues, bonuses }, event);
    }
    case 'BombDropped': {
      const { type, side, row, col, cells, clues, claimed } = event;
      return withClock({ type, side, row, col, cells, clues, claimed }, event);
    }
    case 'MatchCreated': {
      const { type, playerId, mode, turnSeconds, rematchOf, rules } = event;
      return { type, playerId, mode, turnSeconds, rematchOf, rules };
    }
    case 'PlayerJoined':
      return withClock({ type: event.type, playerId: event.playerId, first: event.first }, event);
    case 'DeadlineExtended':
      return withClock({ type: event.type, byMs: event.byMs }, event);
    case 'MatchFinished':
      return { type: event.type, outcome: event.outcome, winner: event.winner, unclaimed: event.unclaimed };
    case 'RematchAsked':
      return { type: event.type, side: event.side };
    case 'RematchClosed':
      return { type: event.type, side: event.side, reason: event.reason };
    case 'RematchStarted':
      return { type: event.type, rematchId: event.rematchId };
    case 'MinesLaid':
    case 'RematchAgreed':
      return null;
  }
}
