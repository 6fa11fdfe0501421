import type { GameTypes } from './game-types';

interface Counted {
  readonly label: string;
  /** Values are rounded to steps of one over this, which makes their sums exact. By default they are whole. */
  readonly scale?: number;
  /** It could give away what a view hides, so it is kept from other players and from a demo's visitors. */
  readonly secret?: boolean;
}

/** One number for each player, which profiles total. */
interface SeatCounter<T extends GameTypes> extends Counted {
  /** `seat` indexes the summary's `players`. */
  ofSeat(match: T['match'], seat: number): number;
  /** How seats make the match's value, and matches a player's. By default they are summed. */
  readonly combine?: 'sum' | 'max';
}

interface MatchCounter<T extends GameTypes> extends Counted {
  ofMatch(match: T['match']): number | null;
}

/** For what a match's state does not keep. */
interface EventCounter<T extends GameTypes> extends Counted {
  readonly initial: number | null;
  onEvent(count: number | null, event: T['event']): number | null;
}

/** A number about a match, never negative, or null where the match lacks it. Its name appears in shared links. */
export type Counter<T extends GameTypes> = SeatCounter<T> | MatchCounter<T> | EventCounter<T>;

export interface Naming {
  readonly key: string;
  readonly label: string;
  /** What it is measured on, where that is not all "matches". */
  readonly of?: string;
}

/** A counter's mean, or the share of matches in which it is above 0. */
export type CounterFigure<Name extends string> = Naming & ({ readonly mean: Name } | { readonly share: Name });

export type CounterChart<Name extends string> = Naming & { readonly xLabel: string } & (
    | { readonly histogram: readonly [Name, ...Name[]] }
    | {
        /** A counter that numbers kinds of match, and the name of each kind from 0. */
        readonly kinds: Name;
        readonly names: readonly string[];
      }
  );

/** A part of a game's Bonuses page. */
export interface CounterSection<Name extends string = string> {
  readonly key: string;
  readonly title: string;
  readonly description?: string;
  readonly figures: readonly CounterFigure<Name>[];
  readonly charts: readonly CounterChart<Name>[];
}

/** What a bonus needs to know of an event, free of any rule. */
export type Fact = number | string;

/** The matches whose counter lies from `min` to `max`. */
export interface CounterRange<Name extends string = string> {
  readonly counter: Name;
  readonly min: number;
  readonly max?: number;
}

export interface Bonus<T extends GameTypes, Name extends string = string> {
  readonly title: string;
  /** Null for an event that no rules could make pay. */
  fact?(event: T['event']): Fact | null;
  /** In place of `fact`, for a match that keeps its own. */
  facts?(match: T['match']): readonly Fact[];
  /** What play itself calls, so that a preview is exact. */
  points(fact: Fact, rules: T['rules']): number;
  /** The counter of what it paid in a match. */
  readonly paid: Name;
  /** The matches that meet its condition under these rules, whatever they were scored by. */
  met?(rules: T['rules']): CounterRange<Name>;
  /** A rule that decides when it is met. The counter of `met`, if there is one, must then hold a match's most favourable fact. */
  readonly threshold?: string;
}

/** Gives a game bonus charts, exact previews, sweeps, and predicted beside observed. */
export interface Scoring<T extends GameTypes, Name extends string = string> {
  /** The counter of a match's points from all bonuses. Theirs have its scale. */
  readonly total: Name;
  /** Whose points the charts count. */
  readonly description?: string;
  /** By id, which stored predictions refer to. */
  readonly bonuses: Readonly<Record<string, Bonus<T, Name>>>;
}
