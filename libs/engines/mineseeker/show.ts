import { isoTime } from '#game/time';
import type { MineSeekerEvent } from './events';

type WithClock<Event> = Event & { readonly turnEndsAt?: string };
type Listed<Type extends MineSeekerEvent['type'], Field extends keyof MineSeekerEvent<Type>> = {
  readonly type: Type;
} & Pick<MineSeekerEvent<Type>, Field>;

export type PublicMove = WithClock<
  | Listed<'MineFound', 'side' | 'row' | 'col' | 'bonuses'>
  | Listed<'CellsOpened', 'side' | 'row' | 'col' | 'cells' | 'clues' | 'bonuses'>
  | Listed<'BombDropped', 'side' | 'row' | 'col' | 'cells' | 'clues' | 'claimed'>
>;

export type PublicCreation = Listed<'MatchCreated', 'playerId' | 'mode' | 'turnSeconds' | 'rematchOf' | 'rules'>;

export type PublicEvent =
  | PublicCreation
  | WithClock<Listed<'PlayerJoined', 'playerId' | 'first'>>
  | PublicMove
  | WithClock<Listed<'DeadlineExtended', 'byMs'>>
  | Listed<'MatchFinished', 'outcome' | 'winner' | 'unclaimed'>
  | Listed<'RematchAsked', 'side'>
  | Listed<'RematchClosed', 'side' | 'reason'>
  | Listed<'RematchStarted', 'rematchId'>;

function withClock<Event>(shown: Event, { turnEndsAt }: { readonly turnEndsAt?: number }): WithClock<Event> {
  return (turnEndsAt === undefined ? shown : { ...shown, turnEndsAt: isoTime(turnEndsAt) }) as WithClock<Event>;
}

/** Players, spectators and the designer all see the same. */
export function show(event: MineSeekerEvent): PublicEvent | null {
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
