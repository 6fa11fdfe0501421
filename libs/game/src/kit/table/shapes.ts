import type { AnyMove, PlayShown } from '../shapes';

// What every turn-based game shows and takes, around the game's own view and moves.

export const STRENGTHS = ['easy', 'medium', 'hard'] as const;
export type Strength = (typeof STRENGTHS)[number];

export const TURN_SECONDS = { min: 5, max: 30 * 86_400 } as const;

export interface TableStart {
  /** `invite` unless given: others send `join`. `anyone` is a quick match. With `bot`, bots fill every other seat. */
  readonly opponent?: 'invite' | 'anyone' | 'bot';
  /** The game's fewest unless given. */
  readonly seats?: number;
  readonly strength?: Strength;
  /** A limit on each move. A quick match has the game's own. */
  readonly turnSeconds?: number;
  /** Keeps the match out of public lists. */
  readonly private?: boolean;
}

export type TableControl =
  /** `resign` also leaves a table that is still waiting. `rematch` both offers and accepts. */
  | { readonly type: 'join' | 'resign' | 'rematch' | 'declineRematch' }
  /** For the player in the first seat, while the table is waiting. */
  | { readonly type: 'addBot'; readonly strength?: Strength };

export const TABLE_MODES = ['invite', 'quick', 'bot'] as const;
export type TableMode = (typeof TABLE_MODES)[number];

export const DEPARTURES = ['resigned', 'timed-out'] as const;
export type Departure = (typeof DEPARTURES)[number];

export const TABLE_OUTCOMES = ['won', 'drawn', ...DEPARTURES, 'abandoned', 'cancelled'] as const;
export type TableOutcome = (typeof TABLE_OUTCOMES)[number];

export interface SeatView {
  readonly playerId: string;
  readonly bot: boolean;
  /** From 0; null in a game without teams. */
  readonly team: number | null;
  /** Why its player has gone. The server then plays the seat at random, and it is placed last. */
  readonly gone: Departure | null;
  /** When its clock runs out; null unless it is running. */
  readonly turnEndsAt: string | null;
  /** From bonuses. */
  readonly points: number;
  /** From 1; null until there is a result. */
  readonly placing: number | null;
  /** Set when the game's result gives scores. */
  readonly score: number | null;
}

export interface TableView<Drawn = unknown> {
  /** The game's `view` for this viewer, or its state if it has none. Null until every seat is taken. */
  readonly state: Drawn | null;
  /** The viewer's own; null for a spectator. */
  readonly seat: number | null;
  /** How many seats the table has. */
  readonly size: number;
  /** Those that are taken. */
  readonly seats: readonly SeatView[];
  /** The seats that may move now. */
  readonly turn: readonly number[];
  readonly mode: TableMode;
  readonly private: boolean;
  readonly turnSeconds: number | null;
  readonly outcome: TableOutcome | null;
  /** The seats that want one, and its id once all do. */
  readonly rematch: { readonly askedBy: readonly number[]; readonly matchId: string | null };
}

export type TableShown<Move = AnyMove> =
  | { readonly type: 'TableOpened'; readonly size: number }
  | { readonly type: 'PlayerJoined' | 'PlayerLeft'; readonly playerId: string }
  | { readonly type: 'PlayBegan' }
  | { readonly type: 'SeatForfeited'; readonly seat: number; readonly reason: Departure }
  | { readonly type: 'DeadlineExtended'; readonly byMs: number }
  | { readonly type: 'MatchFinished'; readonly outcome: TableOutcome; readonly placings: readonly number[] | null }
  | { readonly type: 'RematchAsked'; readonly seat: number }
  | { readonly type: 'RematchClosed' }
  | { readonly type: 'RematchStarted'; readonly rematchId: string }
  | PlayShown<Move>;
