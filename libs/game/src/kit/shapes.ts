// What the games of both kits show. Screens import this too.

export const PLAY_EVENTS = ['MoveMade', 'BonusEarned'] as const;
export const PUZZLE_EVENTS = [...PLAY_EVENTS, 'AttemptStarted', 'MoveUndone', 'LevelSolved', 'AttemptEnded'] as const;
export const TABLE_EVENTS = [
  ...PLAY_EVENTS,
  ...(['TableOpened', 'PlayerJoined', 'PlayerLeft', 'PlayBegan', 'SeatForfeited', 'DeadlineExtended'] as const),
  ...(['MatchFinished', 'RematchAsked', 'RematchClosed', 'RematchAgreed', 'RematchStarted'] as const),
] as const;
/** Any other event is a fact of the game's own. */
export const KIT_EVENTS: readonly string[] = [...PUZZLE_EVENTS, ...TABLE_EVENTS];

/** A move of the game's own: its name, and the fields of its input. */
export interface AnyMove {
  readonly type: string;
}

/** `move` is null where it is another seat's secret. */
export interface MoveShown<Move = AnyMove> {
  readonly type: 'MoveMade';
  readonly seat: number;
  readonly move: Move | null;
  /** Set when the server moved for a seat whose player has gone. */
  readonly automatic?: true;
}

/** What a move emitted, under its own name and with its own fields. */
export interface FactShown {
  readonly type: string;
  readonly [field: string]: unknown;
}

export interface BonusShown {
  readonly type: 'BonusEarned';
  readonly seat: number;
  readonly bonus: string;
  readonly title: string;
  readonly points: number;
}

export type PlayShown<Move = AnyMove> = MoveShown<Move> | BonusShown | FactShown;
