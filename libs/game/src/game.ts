import type { z } from 'zod';
import type { Achievements } from './achievements';
import type { PlayedStep } from './analysis';
import type { GameEvent, MatchStatus } from './append';
import type { Attempts, Par } from './attempts';
import type { Counter, CounterSection, Scoring } from './counters';
import { GameTypes, Published, Viewer } from './game-types';
import type { Leaderboard } from './leaderboard';
import type { LevelSupport, TextFile } from './levels';
import type { Offline } from './offline';
import type { Random } from './random';
import type { Refusal, Result } from './refusal';
import type { Simulation } from './simulation';

export type { GameTypes, Published, Viewer };

export const POPULATIONS = ['human', 'simulated', 'playtest'] as const;
export type Population = (typeof POPULATIONS)[number];

export interface Actor {
  readonly id: string;
  /** `system` is the scheduler. */
  readonly kind: Population | 'system';
  readonly timeZone: string;
  /** Set for the designer, and for simulated players who are sent to one level. */
  readonly skipsLocks: boolean;
}

export const SYSTEM: Actor = { id: 'system', kind: 'system', timeZone: 'UTC', skipsLocks: false };

export const SPECTATOR: Viewer = { playerId: null, designer: false };

export interface Context<T extends GameTypes> extends Published<T> {
  /** The present clock, which days and deadlines follow. After a clock that ran fast, events bear a later time. */
  readonly now: number;
  readonly random: Random;
  readonly actor: Actor;
  /** Set throughout an attempt that was played offline, and is now decided whole. */
  readonly offline?: true;
  /** The id of a match that does not exist yet and will have a stream of its own. */
  newMatchId(): string;
}

/** An event that belongs to another match than the command's, or with `null` to none. */
export interface Elsewhere<Event> {
  readonly matchId: string | null;
  readonly event: Event;
}

export type Decided<T extends GameTypes> = readonly (T['event'] | Elsewhere<T['event']>)[];

export interface Started<T extends GameTypes> {
  readonly events: Decided<T>;
  /** The id of an open match to go on with, in place of a new one. */
  readonly resume?: string;
}

/** A player's career with their unfinished matches, by id. */
export interface PlayerState<T extends GameTypes> {
  readonly career: T['career'];
  readonly open: Readonly<Record<string, { readonly state: T['match'] }>>;
}

export interface Situation<T extends GameTypes> extends PlayerState<T> {
  readonly matchId: string;
  readonly match: T['match'];
}

/** What lists, access checks and statistics need of any match. Public: it holds no secret. */
export interface MatchSummary {
  /** Player ids in seat order. */
  readonly players: readonly string[];
  readonly population: Population;
  readonly rulesVersion: number;
  readonly level: string | null;
  /** A kind of match within the game, such as `daily` or `quick`. */
  readonly mode: string;
  /** How it ended, such as `solved` or `resigned`; null until then. */
  readonly outcome: string | null;
  readonly winnerId: string | null;
  /** One per player, in the game's main measure: mines, stars or words. */
  readonly scores: readonly number[];
  /** How many players the match seats once it is full. By default, the game's most. */
  readonly seats?: number;
  /** One per player, from 1, once a match has a result; equals tie. By default the winner is first. */
  readonly placings?: readonly number[];
  /** One per player. Team-mates are not rated against each other. */
  readonly teams?: readonly number[];
  /** Only those who have its link may find it. */
  readonly private?: boolean;
}

/** Work that falls to the scheduler at `at`, unless another command gets there first. */
export type Due<T extends GameTypes> =
  | { readonly at: number; readonly botId: string }
  | {
      readonly at: number;
      readonly command: T['command'];
      /** A match that the system starts before it sends the command. */
      readonly start?: { readonly matchId: string; readonly options: T['start'] };
    };

/** A time when no server was up, in epoch milliseconds. */
export interface Outage {
  readonly from: number;
  readonly to: number;
}

/** A game that has this keeps all of a player's matches in one stream. */
export interface Career<T extends GameTypes> {
  readonly initial: T['career'];
  readonly schemas: { readonly command: z.ZodType<T['careerCommand']>; readonly view: z.ZodType<T['careerView']> };
  /** May accept with no events; nothing is stored then. */
  decide(playerState: PlayerState<T>, command: T['careerCommand'], context: Context<T>): Result<Decided<T>>;
  evolve(career: T['career'], event: T['event'], at: number, matchId: string | null): T['career'];
  view(playerState: PlayerState<T>, context: Omit<Context<T>, 'random' | 'newMatchId'>): T['careerView'];
  /** Lets support add coins, or take some back. */
  readonly wallet?: {
    coins(view: T['careerView']): number;
    /** A command that `schemas.command` must not admit. */
    adjust(amount: number): T['careerCommand'];
  };
}

/** What the server must know of a game that seats several players. */
export interface Seating<T extends GameTypes> {
  /** The command by which a player who goes for good keeps nobody waiting; null when nobody is. */
  leave(match: T['match'], playerId: string): T['command'] | null;
  /** Whether the command leads to new play with the match's other players, who must therefore still exist. */
  needsOthers(command: T['command']): boolean;
  /** Whether the event begins timed play, which its players are told of wherever they are. */
  startsClock(event: T['event']): boolean;
  /** The ids of the players whose turn it is. */
  awaits?(match: T['match']): readonly string[];
}

/**
 * What a change to a rule does to history. `play`: the same moves could not be made again, so only simulated players
 * can try it. `score`: history is scored again exactly. `estimate`: it is scored again on a stated assumption.
 */
export const EFFECTS = ['play', 'score', 'estimate'] as const;
export type Effect = (typeof EFFECTS)[number];

/** A whole-number rule that can be swept through all its values. */
export interface Threshold {
  readonly label: string;
  /** What it counts. */
  readonly axis: string;
}

/** Paths are relative to the game's own file. */
export interface GameFiles {
  /** An ES module whose default export is a `Board`. */
  readonly board?: string;
  /** The folder of the levels that a new store gets, or those files themselves. */
  readonly levels?: string | readonly TextFile[];
}

/**
 * A game's rules and declarations: pure functions that never change their arguments. The kits make one; write one by
 * hand only to store events of your own design.
 *
 * @example
 * const titleOf = (game: Game) => game.title;
 */
export interface Game<T extends GameTypes = GameTypes> {
  /** Lower-case letters and digits, starting with a letter. */
  readonly id: string;
  readonly title: string;
  /** One sentence for players. */
  readonly description?: string;
  /** Raise it when the same events would fold to another state, or count otherwise. What was derived is then redone. */
  readonly version: number;
  readonly seats: { readonly min: number; readonly max: number };
  readonly defaultRules: T['rules'];
  readonly affects: Readonly<Record<keyof T['rules'], Effect>>;
  /** `start` and `command` admit only what a player may send, which leaves out the scheduler's forms. */
  readonly schemas: {
    readonly rules: z.ZodType<T['rules']>;
    readonly start: z.ZodType<T['start']>;
    readonly command: z.ZodType<T['command']>;
    readonly view: z.ZodType<T['view']>;
  };
  /** Each event type with its current schema version. */
  readonly eventVersions: Readonly<Record<T['event']['type'], number>>;
  /** Set when it also stores events whose types it cannot list, all at schema version 1. */
  readonly namesEventsFreely?: boolean;
  /** Lifts an event from `version` to the next one. */
  upcast?(event: GameEvent, version: number): GameEvent;
  /** Checks what the schema cannot, besides pars, which the server checks. `current` are the rules to be replaced. */
  checkRules?(rules: T['rules'], library: T['library'], current?: T['rules']): Refusal | null;

  start(playerState: PlayerState<T>, options: T['start'], context: Context<T>): Result<Started<T>>;
  /** An accepted command gives at least one event in its match. */
  decide(situation: Situation<T>, command: T['command'], context: Context<T>): Result<Decided<T>>;
  /** The state after a match's first event. */
  begin(event: T['event'], at: number): T['match'];
  evolve(match: T['match'], event: T['event'], at: number): T['match'];
  status(match: T['match']): MatchStatus;
  summary(match: T['match']): MatchSummary;

  /** The commands of play that a player may send now, without those that give up or take back. */
  moves?(match: T['match'], playerId: string): readonly T['command'][];

  /** Built by listing what may be shown, as is `show`. */
  view(match: T['match'], viewer: Viewer): T['view'];
  /** An event's public form, or null when it has none. */
  show(event: T['event'], viewer: Viewer): T['publicEvent'] | null;
  /** Set when `show` ignores the viewer, so that a step is encoded once for all watchers. */
  readonly showsAllAlike?: boolean;
  /** Says that its views, events and commands are those of `kit/puzzle/shapes` or `kit/table/shapes`, for screens. */
  readonly shapes?: 'puzzle' | 'table';
  readonly files?: GameFiles;
  /** Without this, anyone who has the id may watch. */
  refuseViewer?(match: T['match'], viewer: Viewer, now: number): Refusal | null;

  due?(match: T['match']): Due<T> | null;
  /** When the wait for what is due began. If the clock is set back before this, the work is due at once. */
  dueSince?(match: T['match']): number;
  /** The command that gives a player back the time of an outage; null when none is owed. */
  extendDeadline?(match: T['match'], outage: Outage): T['command'] | null;
  /** `moves` are the bot's legal commands, for a game that lists them. */
  bot?(view: T['view'], botId: string, random: Random, moves: readonly T['command'][]): T['command'];
  /** The display name of each bot that can take a seat, by player id. */
  readonly botNames?: Readonly<Record<string, string>>;
  readonly seating?: Seating<T>;
  /** Pairs strangers: a start for which `wanted` holds joins the oldest waiting match of this `mode`. */
  readonly quickMatch?: {
    wanted(options: T['start']): boolean;
    /** The size of table that a start asks for, to be matched with a summary's `seats`. */
    seats?(options: T['start']): number;
    readonly mode: string;
    readonly join: T['command'];
  };

  readonly career?: Career<T>;
  readonly levels?: LevelSupport<T>;
  readonly offline?: Offline<T>;
  readonly simulation?: Simulation<T>;
  /** Runs in a worker, within a budget of its own, on what each player could see at the time. */
  analyse?(steps: readonly PlayedStep<T>[]): T['analysis'];

  /** Set for a game whose rules run elsewhere. `levels` are those that the configuration puts in order. */
  readonly reported?: { readonly levels: readonly string[] };

  readonly attempts?: Attempts<T>;
  readonly par?: Par<T>;
  readonly counters?: Readonly<Record<string, Counter<T>>>;
  /** Without it, each counter gets a mean and a histogram. */
  readonly counterSections?: readonly CounterSection[];
  readonly scoring?: Scoring<T>;
  /** By rule. */
  readonly thresholds?: Readonly<Record<string, Threshold>>;
  readonly achievements?: Achievements<T>;
  readonly leaderboard?: Leaderboard<T>;
}

/** A solo match is its player's own business: it is not listed, and its id is not shown to others. */
export function isSolo({ seats }: Pick<Game, 'seats'>): boolean {
  return seats.max === 1;
}
