import { event, type EventOf } from '#game/append';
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

interface Made {
  /** What the clock said, where the event bears a later time because times never go back within a stream. */
  readonly madeAt?: number;
}

export const EVENT_VERSIONS = {
  MatchCreated: event<{
    /** The creator, who plays red. */
    playerId: string;
    population: Population;
    mode: Mode;
    turnSeconds: number | null;
    rematchOf: string | null;
    rulesVersion: number;
    rules: Rules;
  }>(),
  /** Has no public form. */
  MinesLaid: event<{ mines: readonly number[] }>(),
  /** Blue sits down, and play begins. */
  PlayerJoined: event<
    Timed & {
      playerId: string;
      /** The match's population, now that both players are known. */
      population: Population;
      first: Side;
    }
  >(),
  MineFound: event<Square & MineFacts & Timed & { side: Side; bonuses: Bonuses }>(),
  CellsOpened: event<Square & Opening & Timed & { side: Side; bonuses: Bonuses }>(),
  /** `row` and `col` are the centre after clamping. */
  BombDropped: event<Square & Opening & Timed & { side: Side; claimed: readonly number[] }>(),
  /** `byMs` is negative when the server's clock was set back, and the deadline with it. */
  DeadlineExtended: event<Timed & { byMs: number; outageEndedAt: number }>(),
  MatchFinished: event<{ outcome: Outcome; winner: Side | null; unclaimed: readonly number[] }>(),
  RematchAsked: event<{ side: Side }>(),
  /** An offer ended without a rematch. Either player may make another. */
  RematchClosed: event<{
    /** Who had asked. */
    side: Side;
    reason: 'withdrawn' | 'declined' | 'lapsed';
  }>(),
  /** Names the match for the scheduler to start. It has no public form, as that match does not exist yet. */
  RematchAgreed: event<{ rematchId: string; rematchOf: string }>(),
  RematchStarted: event<{ rematchId: string }>(),
};

export type MineSeekerEvent<Type extends keyof typeof EVENT_VERSIONS = keyof typeof EVENT_VERSIONS> = Made &
  EventOf<typeof EVENT_VERSIONS, Type>;
export type MoveEvent = MineSeekerEvent<'MineFound' | 'CellsOpened' | 'BombDropped'>;
