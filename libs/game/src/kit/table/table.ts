import { changed } from '../../changed';
import type { Population } from '../../game';
import { DAY, MINUTE, SECOND } from '../../time';
import { evolvePlayed, isFact, type BonusEarned, type FactEmitted, type MoveMade, type Played } from '../played';
import type { Departure, TableMode, TableOutcome } from './shapes';

/** How long a table waits for players, or for a move when it has no clock. */
const IDLE_MS = 7 * DAY;
const LEAST_OFFER_MS = 10 * MINUTE;

/** An event that starts a wait bears the clock of its time, which the append's time may be ahead of. */
interface Timed {
  readonly now: number;
}

/** Pins everything that the match is played and scored by. */
export interface TableOpened extends Timed {
  readonly type: 'TableOpened';
  readonly size: number;
  readonly teams: number | null;
  readonly mode: TableMode;
  readonly private: boolean;
  readonly turnSeconds: number | null;
  readonly rulesVersion: number;
  readonly rules: object;
  readonly scoring: object;
}

/** For a seat's move, or with `null` for players or for an answer to an offer. */
export interface Wait {
  readonly seat: number | null;
  readonly from: number;
  readonly until: number;
}

export interface MatchFinished {
  readonly type: 'MatchFinished';
  readonly outcome: TableOutcome;
  readonly placings: readonly number[] | null;
  readonly scores: readonly number[] | null;
}

/** Whose turn it is next is stored too, so that a change to the game's `turn` leaves history alone. */
interface Turned extends Timed {
  readonly turn: readonly number[];
}

export type TableEvent =
  | TableOpened
  | { readonly type: 'PlayerJoined'; readonly playerId: string; readonly population: Population }
  | { readonly type: 'PlayerLeft'; readonly playerId: string }
  | ({
      readonly type: 'PlayBegan';
      readonly version: number;
      readonly state: unknown;
      readonly timed: boolean;
    } & Turned)
  | (MoveMade & Turned)
  | FactEmitted
  | BonusEarned
  | { readonly type: 'SeatForfeited'; readonly seat: number; readonly reason: Departure }
  | { readonly type: 'DeadlineExtended'; readonly byMs: number; readonly waits: readonly Wait[] }
  | MatchFinished
  | ({ readonly type: 'RematchAsked'; readonly seat: number } & Timed)
  | { readonly type: 'RematchClosed' }
  | ({ readonly type: 'RematchAgreed'; readonly rematchId: string } & Timed)
  | { readonly type: 'RematchStarted'; readonly rematchId: string };

export interface Seat {
  readonly playerId: string;
  readonly population: Population;
  readonly hasMoved: boolean;
  /** Why its player went, and after how many of the match's moves. */
  readonly gone: { readonly reason: Departure; readonly after: number } | null;
}

export interface Table extends Played {
  readonly opened: TableOpened;
  readonly seats: readonly Seat[];
  readonly begun: boolean;
  readonly waits: readonly Wait[];
  readonly end: MatchFinished | null;
  readonly rematch: {
    readonly askedBy: readonly number[];
    readonly offers: number;
    /** Set once all have agreed. */
    readonly id: string | null;
    readonly started: boolean;
  };
}

export function begin(opened: TableEvent): Table {
  if (isFact(opened) || opened.type !== 'TableOpened') throw new Error(`A match cannot begin with ${opened.type}.`);
  return {
    state: null,
    version: 0,
    scoring: opened.scoring,
    moves: 0,
    facts: [],
    earned: [],
    opened,
    seats: [],
    begun: false,
    waits: [{ seat: null, from: opened.now, until: opened.now + IDLE_MS }],
    end: null,
    rematch: { askedBy: [], offers: 0, id: null, started: false },
  };
}

/** A seat that was awaited already, and has not just moved, keeps its clock. */
function waitsAfter({ opened, waits }: Table, { turn, now }: Turned, mover?: number): Wait[] {
  const until = now + (opened.turnSeconds === null ? IDLE_MS : opened.turnSeconds * SECOND);
  return turn.map((seat) => waits.find((wait) => wait.seat === seat && seat !== mover) ?? { seat, from: now, until });
}

function withSeat({ seats }: Table, index: number, changes: Partial<Seat>): Seat[] {
  return seats.map((seat, at) => (at === index ? changed(seat, changes) : seat));
}

export function evolve(table: Table, event: TableEvent): Table {
  if (isFact(event)) return evolvePlayed(table, event);
  const { seats, rematch } = table;
  switch (event.type) {
    case 'TableOpened':
      return table;
    case 'PlayerJoined': {
      const { playerId, population } = event;
      return changed(table, { seats: [...seats, { playerId, population, hasMoved: false, gone: null }] });
    }
    case 'PlayerLeft':
      return changed(table, { seats: seats.filter(({ playerId }) => playerId !== event.playerId) });
    case 'PlayBegan':
      return changed(table, {
        begun: true,
        state: event.state,
        version: event.version,
        waits: waitsAfter(table, event),
      });
    case 'MoveMade': {
      const first = !event.automatic && !seats[event.seat]?.hasMoved;
      const waits = waitsAfter(table, event, event.seat);
      return changed(evolvePlayed(table, event), {
        waits,
        seats: first ? withSeat(table, event.seat, { hasMoved: true }) : seats,
      });
    }
    case 'BonusEarned':
      return evolvePlayed(table, event);
    case 'SeatForfeited':
      return changed(table, {
        seats: withSeat(table, event.seat, { gone: { reason: event.reason, after: table.moves } }),
      });
    case 'DeadlineExtended':
      return changed(table, { waits: event.waits });
    case 'MatchFinished':
      return changed(table, { end: event, waits: [] });
    case 'RematchAsked': {
      const until = event.now + Math.max(LEAST_OFFER_MS, (table.opened.turnSeconds ?? 0) * SECOND);
      const askedBy = [...rematch.askedBy, event.seat];
      return changed(table, { rematch: { ...rematch, askedBy }, waits: [{ seat: null, from: event.now, until }] });
    }
    case 'RematchClosed':
      return changed(table, { rematch: { ...rematch, askedBy: [], offers: rematch.offers + 1 }, waits: [] });
    case 'RematchAgreed': {
      const waits = [{ seat: null, from: event.now, until: event.now }];
      return changed(table, { rematch: { ...rematch, id: event.rematchId }, waits });
    }
    case 'RematchStarted':
      return changed(table, { rematch: { ...rematch, started: true }, waits: [] });
  }
}

/** -1 for anyone who has none. */
export function seatOf({ seats }: Table, playerId: string | null): number {
  return seats.findIndex((seat) => seat.playerId === playerId);
}

/** The seats that may move now. */
export function turnAt({ waits }: Table): number[] {
  return waits.map(({ seat }) => seat).filter((seat) => seat !== null);
}

export function mayMove(table: Table, seat: number): boolean {
  return table.waits.some((wait) => wait.seat === seat) && !table.seats[seat]?.gone;
}
