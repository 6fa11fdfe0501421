import type { Population } from '#game/game';
import type { Side, Square } from './board';
import type { Opening } from './minefield';
import type { Rules } from './rules';
import type { Bonuses, MineFacts } from './scoring';

export const MODES = ['invite', 'quick', 'bot'] as const;
export type Mode = (typeof MODES)[number];

export const OUTCOMES = ['won', 'resigned', 'timed-out', 'abandoned', 'cancelled'] as const;
export type Outcome = (typeof OUTCOMES)[number];

interface Timed {
  /** When the next move is due. Left out in a match with no turn limit. */
  readonly turnEndsAt?: number;
}

export interface MatchCreated {
  readonly type: 'MatchCreated';
  /** The creator, who plays red. */
  readonly playerId: string;
  readonly population: Population;
  readonly mode: Mode;
  readonly turnSeconds: number | null;
  readonly rematchOf: string | null;
  readonly rulesVersion: number;
  readonly rules: Rules;
}

/** Has no public form. */
export interface MinesLaid {
  readonly type: 'MinesLaid';
  readonly mines: readonly number[];
}

/** Blue sits down, and play begins. */
export interface PlayerJoined extends Timed {
  readonly type: 'PlayerJoined';
  readonly playerId: string;
  /** The match's population, now that both players are known. */
  readonly population: Population;
  readonly first: Side;
}

export interface MineFound extends Square, MineFacts, Timed {
  readonly type: 'MineFound';
  readonly side: Side;
  readonly bonuses: Bonuses;
}

export interface CellsOpened extends Square, Opening, Timed {
  readonly type: 'CellsOpened';
  readonly side: Side;
  readonly bonuses: Bonuses;
}

/** `row` and `col` are the centre after clamping. */
export interface BombDropped extends Square, Opening, Timed {
  readonly type: 'BombDropped';
  readonly side: Side;
  readonly claimed: readonly number[];
}

/** `byMs` is negative when the server's clock was set back, and the deadline with it. */
export interface DeadlineExtended extends Timed {
  readonly type: 'DeadlineExtended';
  readonly byMs: number;
  readonly outageEndedAt: number;
}

export interface MatchFinished {
  readonly type: 'MatchFinished';
  readonly outcome: Outcome;
  readonly winner: Side | null;
  readonly unclaimed: readonly number[];
}

export interface RematchAsked {
  readonly type: 'RematchAsked';
  readonly side: Side;
}

/** An offer ended without a rematch. Either player may make another. */
export interface RematchClosed {
  readonly type: 'RematchClosed';
  /** Who had asked. */
  readonly side: Side;
  readonly reason: 'withdrawn' | 'declined' | 'lapsed';
}

/** Names the match for the scheduler to start. It has no public form, as that match does not exist yet. */
export interface RematchAgreed {
  readonly type: 'RematchAgreed';
  readonly rematchId: string;
  readonly rematchOf: string;
}

export interface RematchStarted {
  readonly type: 'RematchStarted';
  readonly rematchId: string;
}

export type MoveEvent = MineFound | CellsOpened | BombDropped;

interface Made {
  /** What the clock said, where the event bears a later time because times never go back within a stream. */
  readonly madeAt?: number;
}

export type MineSeekerEvent = Made &
  (
    | MatchCreated
    | MinesLaid
    | PlayerJoined
    | MoveEvent
    | DeadlineExtended
    | MatchFinished
    | RematchAsked
    | RematchClosed
    | RematchAgreed
    | RematchStarted
  );

export const EVENT_VERSIONS: Readonly<Record<MineSeekerEvent['type'], number>> = {
  MatchCreated: 1,
  MinesLaid: 1,
  PlayerJoined: 1,
  MineFound: 1,
  CellsOpened: 1,
  BombDropped: 1,
  DeadlineExtended: 1,
  MatchFinished: 1,
  RematchAsked: 1,
  RematchClosed: 1,
  RematchAgreed: 1,
  RematchStarted: 1,
};
