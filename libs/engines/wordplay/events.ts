import type { Population } from '#game/game';
import type { Mode } from './commands';
import type { Day } from './day';
import type { Cell, Direction, LetterCell, Level } from './levels/level';
import type { Ranges } from './ranges';
import type { BoardRules, Hint, Tokens, Trigger } from './rules';
import type { SavedStreak, Streak } from './triggers';
import type { PAYOUTS, View } from './view-schema';

export type Payout = (typeof PAYOUTS)[number];
export type CoinReason = Payout | Hint | 'welcome' | 'gift' | 'spin';

/** Why a met trigger gave no bonus. */
export const DROP_REASONS = ['bonus-offered', 'bonus-active', 'no-level'] as const;
export type DropReason = (typeof DROP_REASONS)[number];

export type PinnedLevel = Pick<Level, 'number' | 'group' | 'pack' | 'placements' | 'bonusWords'>;

export interface BoardStarted {
  readonly type: 'BoardStarted';
  readonly playerId: string;
  readonly population: Population;
  readonly mode: Mode;
  readonly level: PinnedLevel;
  /** The wheel, shuffled. */
  readonly letters: string;
  readonly rulesVersion: number;
  readonly rules: BoardRules;
  /** The player's local date. On a daily board, the puzzle's date. */
  readonly date: string;
  /** A regular level that was solved before, and so pays nothing. */
  readonly replay: boolean;
  /** What earned a bonus board. */
  readonly trigger: Trigger | null;
  readonly stars: readonly Cell[];
}

export interface WordFound extends Cell {
  readonly type: 'WordFound';
  readonly word: string;
  readonly direction: Direction;
  readonly coinWord: boolean;
  /** Unless `typed`, it completed by itself: `helped` if a hint, target or rocket showed one of its cells. */
  readonly how: 'typed' | 'crossed' | 'helped';
}

export interface BonusWordFound {
  readonly type: 'BonusWordFound';
  readonly word: string;
  /** The bonus words now counted towards the next free cell. */
  readonly counter: number;
}

export interface WordMissed {
  readonly type: 'WordMissed';
  readonly word: string;
}

export interface HintUsed {
  readonly type: 'HintUsed';
  readonly hint: Hint;
  readonly paidWith: 'token' | 'coins';
}

export interface CellRevealed extends LetterCell {
  readonly type: 'CellRevealed';
  readonly by: Hint | 'bonusWords';
}

export interface StarCollected extends Cell {
  readonly type: 'StarCollected';
  /** How many the board has now. Every third fills a slot. */
  readonly collected: number;
}

export interface StarLost extends Cell {
  readonly type: 'StarLost';
}

export interface DailyCoinMoved extends Cell {
  readonly type: 'DailyCoinMoved';
  /** The unfound word that pays. A secret. */
  readonly word: string;
}

export interface BoardSolved {
  readonly type: 'BoardSolved';
  readonly mode: Mode;
  readonly level: number;
  /** The date that the board started with. */
  readonly date: string;
}

/** The frontier level was solved. */
export interface LevelReached {
  readonly type: 'LevelReached';
  /** The new frontier; one past the last level when none is left. */
  readonly level: number;
  /** By the present clock, which the event's own time is ahead of after a clock ran fast. Older events lack it. */
  readonly solvedAt?: number;
}

/** An imported save had solved this board's level, so the rest of the board pays nothing. */
export interface BoardBecameReplay {
  readonly type: 'BoardBecameReplay';
}

export interface BonusForfeited {
  readonly type: 'BonusForfeited';
}

/** A daily puzzle's day is over, or the player has started one board too many. */
export interface BoardClosed {
  readonly type: 'BoardClosed';
  readonly reason: 'expired' | 'abandoned';
}

export interface CareerStarted {
  readonly type: 'CareerStarted';
  readonly population: Population;
  readonly rulesVersion: number;
}

export interface CoinsChanged {
  readonly type: 'CoinsChanged';
  /** Negative for a purchase. */
  readonly amount: number;
  readonly reason: CoinReason;
  readonly balance: number;
}

export interface TokensChanged {
  readonly type: 'TokensChanged';
  readonly hint: Hint;
  readonly amount: number;
  readonly reason: 'level' | 'spin' | 'spent';
  readonly balance: number;
}

export interface DayVisited {
  readonly type: 'DayVisited';
  readonly date: string;
  /** Days running, this one included. */
  readonly streak: number;
  readonly rulesVersion: number;
  /** When the day ends. A secret, since it tells the player's time zone. Older events lack it. */
  readonly endsAt?: number;
  /** A move east passed over a date, and the streak goes on. */
  readonly bridged?: true;
}

/** The player is still on this date after its recorded end, having moved west. */
export interface DayExtended extends Day {
  readonly type: 'DayExtended';
}

/** Followed at once by `BonusOffered` or `TriggerDropped`. */
export interface TriggerMet {
  readonly type: 'TriggerMet';
  readonly trigger: Trigger;
  readonly date: string;
  readonly rulesVersion: number;
  /** For the pack trigger: the pack's name, and its first and last levels. */
  readonly pack: { readonly name: string; readonly first: number; readonly last: number } | null;
  /** For a streak that an import joined: its days that count towards the next trigger. */
  readonly daysOver?: number;
}

export interface BonusOffered {
  readonly type: 'BonusOffered';
  readonly trigger: Trigger;
  readonly level: number;
}

export interface TriggerDropped {
  readonly type: 'TriggerDropped';
  readonly trigger: Trigger;
  readonly reason: DropReason;
}

export interface GiftClaimed {
  readonly type: 'GiftClaimed';
  readonly date: string;
  readonly rulesVersion: number;
}

export interface WheelSpun {
  readonly type: 'WheelSpun';
  readonly date: string;
  readonly rulesVersion: number;
  /** An index into the career's `spin.slices`. */
  readonly slice: number;
  readonly prize: Hint | 'coins';
  readonly amount: number;
}

/** Holds the career's values after the save was merged into it. */
export interface SaveImported {
  readonly type: 'SaveImported';
  readonly population: Population;
  readonly rulesVersion: number;
  readonly coins: number;
  /** What the import added to the wallet. */
  readonly coinsAdded: number;
  readonly lifetimeCoins: number;
  readonly tokens: Tokens;
  readonly highestLevel: number;
  readonly levelsCompleted: number;
  readonly solved: Ranges;
  readonly bonusWordCounter: number;
  readonly streak: Streak;
  readonly giftDate: string | null;
  readonly solveTimes: readonly number[];
  /** The bonus that the import offers, if any. */
  readonly bonus: { readonly trigger: Trigger; readonly level: number } | null;
  // Older events lack the rest.
  /** The player's day at the time. */
  readonly day?: Day;
  /** The save's own run of days, so that previews can join it under other rules. */
  readonly savedStreak?: SavedStreak | null;
  /** What the career did not take from the save, in sentences. */
  readonly leftOut?: readonly string[];
}

/** Events that hold no secret, and are shown as they are stored. */
export type OpenEvent =
  | WordFound
  | BonusWordFound
  | WordMissed
  | HintUsed
  | CellRevealed
  | StarCollected
  | StarLost
  | BoardSolved
  | LevelReached
  | BoardBecameReplay
  | BonusForfeited
  | BoardClosed
  | CoinsChanged
  | TokensChanged
  | TriggerMet
  | BonusOffered
  | TriggerDropped
  | GiftClaimed
  | WheelSpun;

export type WordPlayEvent =
  OpenEvent | BoardStarted | DailyCoinMoved | CareerStarted | DayVisited | DayExtended | SaveImported;

export type PublicEvent =
  | OpenEvent
  | { readonly type: 'BoardStarted'; readonly view: View }
  | Omit<DailyCoinMoved, 'word'>
  | Omit<DayVisited, 'endsAt' | 'bridged'>
  | Pick<SaveImported, 'type' | 'coins' | 'coinsAdded' | 'highestLevel' | 'leftOut'>;

export const EVENT_VERSIONS: Readonly<Record<WordPlayEvent['type'], number>> = {
  BoardStarted: 1,
  WordFound: 1,
  BonusWordFound: 1,
  WordMissed: 1,
  HintUsed: 1,
  CellRevealed: 1,
  StarCollected: 1,
  StarLost: 1,
  DailyCoinMoved: 1,
  BoardSolved: 1,
  LevelReached: 1,
  BoardBecameReplay: 1,
  BonusForfeited: 1,
  BoardClosed: 1,
  CareerStarted: 1,
  CoinsChanged: 1,
  TokensChanged: 1,
  DayVisited: 1,
  DayExtended: 1,
  TriggerMet: 1,
  BonusOffered: 1,
  TriggerDropped: 1,
  GiftClaimed: 1,
  WheelSpun: 1,
  SaveImported: 1,
};
