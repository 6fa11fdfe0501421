import { event, type EventOf } from '#game/append';
import type { Population } from '#game/game';
import type { Mode } from './commands';
import type { Day } from './day';
import type { Cell, Direction, LetterCell, Level } from './levels/level';
import type { Ranges } from './ranges';
import type { BoardRules, Hint, Tokens, Trigger } from './rules';
import type { SavedStreak, Streak } from './triggers';
import type { PAYOUTS, View } from './view-schema';

export type Payout = (typeof PAYOUTS)[number];
/** The last two are support's. */
export type CoinReason = Payout | Hint | 'welcome' | 'gift' | 'spin' | 'granted' | 'takenBack';

/** Why a met trigger gave no bonus. */
export const DROP_REASONS = ['bonus-offered', 'bonus-active', 'no-level'] as const;
export type DropReason = (typeof DROP_REASONS)[number];

export type PinnedLevel = Pick<Level, 'number' | 'group' | 'pack' | 'placements' | 'bonusWords'>;

/** These hold no secret, and are shown as they are stored. */
const OPEN_EVENTS = {
  WordFound: event<
    Cell & {
      word: string;
      direction: Direction;
      coinWord: boolean;
      /** Unless `typed`, it completed by itself: `helped` if a hint, target or rocket showed one of its cells. */
      how: 'typed' | 'crossed' | 'helped';
    }
  >(),
  BonusWordFound: event<{
    word: string;
    /** The bonus words now counted towards the next free cell. */
    counter: number;
  }>(),
  WordMissed: event<{ word: string }>(),
  HintUsed: event<{ hint: Hint; paidWith: 'token' | 'coins' }>(),
  CellRevealed: event<LetterCell & { by: Hint | 'bonusWords' }>(),
  StarCollected: event<
    Cell & {
      /** How many the board has now. Every third fills a slot. */
      collected: number;
    }
  >(),
  StarLost: event<Cell>(),
  BoardSolved: event<{
    mode: Mode;
    level: number;
    /** The date that the board started with. */
    date: string;
  }>(),
  /** The frontier level was solved. */
  LevelReached: event<{
    /** The new frontier; one past the last level when none is left. */
    level: number;
    /** By the present clock, which the event's own time is ahead of after a clock ran fast. Older events lack it. */
    solvedAt?: number;
  }>(),
  /** An imported save had solved this board's level, so the rest of the board pays nothing. */
  BoardBecameReplay: event(),
  BonusForfeited: event(),
  /** A daily puzzle's day is over, or the player has started one board too many. */
  BoardClosed: event<{ reason: 'expired' | 'abandoned' }>(),
  CoinsChanged: event<{
    /** Negative for a purchase. */
    amount: number;
    reason: CoinReason;
    balance: number;
  }>(),
  TokensChanged: event<{ hint: Hint; amount: number; reason: 'level' | 'spin' | 'spent'; balance: number }>(),
  /** Followed at once by `BonusOffered` or `TriggerDropped`. */
  TriggerMet: event<{
    trigger: Trigger;
    date: string;
    rulesVersion: number;
    /** For the pack trigger: the pack's name, and its first and last levels. */
    pack: { name: string; first: number; last: number } | null;
    /** For a streak that an import joined: its days that count towards the next trigger. */
    daysOver?: number;
  }>(),
  BonusOffered: event<{ trigger: Trigger; level: number }>(),
  TriggerDropped: event<{ trigger: Trigger; reason: DropReason }>(),
  GiftClaimed: event<{ date: string; rulesVersion: number }>(),
  WheelSpun: event<{
    date: string;
    rulesVersion: number;
    /** An index into the career's `spin.slices`. */
    slice: number;
    prize: Hint | 'coins';
    amount: number;
  }>(),
};

export const EVENT_VERSIONS = {
  ...OPEN_EVENTS,
  BoardStarted: event<{
    playerId: string;
    population: Population;
    mode: Mode;
    level: PinnedLevel;
    /** The wheel, shuffled. */
    letters: string;
    rulesVersion: number;
    rules: BoardRules;
    /** The player's local date. On a daily board, the puzzle's date. */
    date: string;
    /** A regular level that was solved before, and so pays nothing. */
    replay: boolean;
    /** What earned a bonus board. */
    trigger: Trigger | null;
    stars: readonly Cell[];
  }>(),
  DailyCoinMoved: event<
    Cell & {
      /** The unfound word that pays. A secret. */
      word: string;
    }
  >(),
  CareerStarted: event<{ population: Population; rulesVersion: number }>(),
  DayVisited: event<{
    date: string;
    /** Days running, this one included. */
    streak: number;
    rulesVersion: number;
    /** When the day ends. A secret, since it tells the player's time zone. Older events lack it. */
    endsAt?: number;
    /** A move east passed over a date, and the streak goes on. */
    bridged?: true;
  }>(),
  /** The player is still on this date after its recorded end, having moved west. */
  DayExtended: event<Day>(),
  /** Holds the career's values after the save was merged into it. */
  SaveImported: event<{
    population: Population;
    rulesVersion: number;
    coins: number;
    /** What the import added to the wallet. */
    coinsAdded: number;
    lifetimeCoins: number;
    tokens: Tokens;
    highestLevel: number;
    levelsCompleted: number;
    solved: Ranges;
    bonusWordCounter: number;
    streak: Streak;
    giftDate: string | null;
    solveTimes: readonly number[];
    /** The bonus that the import offers, if any. */
    bonus: { trigger: Trigger; level: number } | null;
    // Older events lack the rest.
    /** The player's day at the time. */
    day?: Day;
    /** The save's own run of days, so that previews can join it under other rules. */
    savedStreak?: SavedStreak | null;
    /** What the career did not take from the save, in sentences. */
    leftOut?: readonly string[];
  }>(),
};

export type WordPlayEvent<Type extends keyof typeof EVENT_VERSIONS = keyof typeof EVENT_VERSIONS> = EventOf<
  typeof EVENT_VERSIONS,
  Type
>;

export type PublicEvent =
  | EventOf<typeof OPEN_EVENTS>
  | { readonly type: 'BoardStarted'; readonly view: View }
  | Omit<WordPlayEvent<'DailyCoinMoved'>, 'word'>
  | Omit<WordPlayEvent<'DayVisited'>, 'endsAt' | 'bridged'>
  | Pick<WordPlayEvent<'SaveImported'>, 'type' | 'coins' | 'coinsAdded' | 'highestLevel' | 'leftOut'>;
