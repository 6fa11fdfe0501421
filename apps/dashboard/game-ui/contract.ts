import type { ComponentType } from 'react';
import type { GameId, TypesByGame } from '#engines/registry';
import type { MatchHeader, Replay, ReplayStep } from '#protocol/matches';
import type { GameDescription } from '#protocol/server';
import type { LiveMatch } from '@/data/live-match';
import type { Advance } from '@/data/match-follower';
import type { EditorPart } from './editor-part';

type AnalysisOf<G extends GameId> = TypesByGame[G]['analysis'];

export interface HostedGame extends GameDescription {
  readonly card: GameCard;
}

/** What a game's folder adds to the server's description of it. Every page has it, so keep it light. */
export interface GameCard<G extends GameId = GameId> {
  readonly id: G;
  /** One sentence. */
  readonly blurb: string;
  /** Such as "Two players" or "Solo puzzle". */
  readonly kind: string;
  /** What a match's `score` counts, in the plural. */
  readonly scoreUnit: string;
  /** For a game that may have a winner and no scores. */
  keepsScore?(view: TypesByGame[G]['view']): boolean;
  /** Decorative. Fills a box of about 16:9, and is also cropped to a small square about its centre. */
  readonly Artwork: ComponentType;
  /** For a game whose levels have titles. */
  levelTitle?(view: TypesByGame[G]['view']): string;
  /** A line under a solo match's title, such as "World 2 · 5 moves". */
  caption?(view: TypesByGame[G]['view']): string;
  /** A match that needs no level to be chosen and no second person. The home page leads with the first game that has one. */
  readonly quickStart?: { readonly options: Partial<TypesByGame[G]['start']>; readonly note: string };
  /** For a game with timed turns: while this holds, every other page points its player to the match. */
  clockRuns?(view: TypesByGame[G]['view']): boolean;
  /** For a game whose tables may close unplayed although they hold its fewest players. */
  began?(view: TypesByGame[G]['view']): boolean;
  /** The events that opening the lobby records by itself, and that are therefore no progress worth keeping. */
  readonly visitEvents?: readonly TypesByGame[G]['publicEvent']['type'][];
  /** What the player's time zone decides, as a sentence or two for the account page. */
  readonly timeZoneNote?: string;
  /** What a career earns and spends, in the plural. See `GamePanels.balanceChange`. */
  readonly currency?: string;
  readonly load: () => Promise<GameUi<G>>;
  readonly loadPanels?: () => Promise<GamePanels<G>>;
  readonly loadEditor?: () => Promise<EditorPart>;
}

/** Given to a board in a replay, and nowhere else. */
export interface ReplayPosition<G extends GameId> {
  readonly steps: readonly ReplayStep<G>[];
  /** The step on show, which is also its index. */
  readonly seq: number;
  /** Each of the game's `replayOptions`, by key. */
  readonly options: Readonly<Record<string, boolean>>;
  /** Null while it loads, when there is none, and when the viewer has switched it off. */
  readonly analysis: AnalysisOf<G> | null;
}

export interface BoardProps<G extends GameId> {
  readonly match: MatchHeader;
  readonly view: TypesByGame[G]['view'];
  /** The events that led to this view; empty when they are not known. */
  readonly events: readonly TypesByGame[G]['publicEvent'][];
  /** A small picture inside a link: nothing focusable, no animation. */
  readonly thumbnail?: boolean;
  readonly replay?: ReplayPosition<G>;
}

export interface StepDescription {
  /** A few words, without the player's name: "Mine at H8". */
  readonly title: string;
  /** The step's other events: "Opened 11 cells". */
  readonly details?: readonly string[];
  /** What it earned: "Blind Hit +2". */
  readonly bonuses?: readonly string[];
}

export interface GraphSeries {
  readonly name: string;
  /** A CSS colour, such as `var(--color-red)`. */
  readonly color: string;
  /** One for each step. */
  readonly values: readonly (number | null)[];
}

export interface ReplayOption {
  /** Its name in the address and in `ReplayPosition.options`. */
  readonly key: string;
  readonly label: string;
  readonly initial?: boolean;
  /** Offered only for a finished match, or only along with analysis. */
  readonly needs?: 'finished' | 'analysis';
}

export interface AnalysisUi<G extends GameId> {
  /** Names the graph of each analysed step's `value`. */
  readonly graph: { readonly title: string; readonly yLabel: string; format?(value: number): string };
  /** Shown under the grade and note of the step on show. */
  readonly StepDetail?: ComponentType<{ replay: ReplayPosition<G> }>;
  /** A player's figures, shown beside their count of each grade. */
  summary(
    player: AnalysisOf<G>['players'][number],
    moveNumber: (seq: number) => number,
  ): readonly { label: string; value: string; hint?: string }[];
  /** What a move gave away. Of two with one grade, the dearer is the worse; without this, the earlier. */
  cost?(step: AnalysisOf<G>['steps'][number]): number;
  /** A section of the game's own, at full width under the replay. */
  readonly Report?: ComponentType<{ replay: Replay<G>; analysis: AnalysisOf<G>; seq: number; seek(seq: number): void }>;
}

export interface GameUi<G extends GameId = GameId> {
  /** The page at `/play/<game>/`, with its own `h1`. */
  readonly Lobby: ComponentType<{ game: HostedGame }>;
  /** The page at `/match/?id=`, with its own `h1`: for the match's players, and for anyone while it is waiting. */
  readonly Play: ComponentType<{ live: LiveMatch<G>; game: HostedGame }>;
  /** Draws play, spectating, thumbnails and replay. It takes its parent's width, and is at most about square. */
  readonly Board: ComponentType<BoardProps<G>>;
  /** Scores, turn and the like: goes above the board in spectating and replay. */
  readonly Scoreboard?: ComponentType<BoardProps<G>>;
  /** Without it, each step that someone else makes costs a request. With `server`, steps come with views and moves. */
  readonly advance?: Advance<G> | 'server';
  /** Set when a player's replay may show more than a spectator's. */
  readonly replaysBySeat?: boolean;
  /** A CSS colour for each seat, in the order of `match.players`. */
  readonly seatColors?: readonly string[];
  describeStep(step: ReplayStep<G>, replay: Replay<G>): StepDescription;
  /** 1 for a move, -1 for taking one back, 0 for a step such as joining. Without it, all but the start are moves. */
  movesIn?(step: ReplayStep<G>): number;
  /** The step that a link's `at` names, in the game's own terms, or -1. */
  findStep?(replay: Replay<G>, at: string): number;
  /** Left out of a replay for which it has no series. */
  readonly graph?: { readonly title: string; readonly yLabel: string; series(replay: Replay<G>): GraphSeries[] };
  readonly replayOptions?: readonly ReplayOption[];
  readonly analysis?: AnalysisUi<G>;
}

/** What happened, and the rest of the sentence. */
export type EventDescription = readonly [title: string, detail?: string];

export interface BalanceChange {
  readonly amount: number;
  readonly balance: number;
}

/** What a game adds to the designer's pages, all of which work without it. */
export interface GamePanels<G extends GameId = GameId> {
  /** A level's board, beside its par. */
  readonly LevelPicture?: ComponentType<{ id: string }>;
  /** Goes on a level's page, above the charts that the server describes. */
  readonly LevelPanel?: ComponentType<{ id: string }>;
  /** Goes at the end of the Bonuses page. */
  readonly BonusesPanel?: ComponentType;
  /** The stars of a solve. Without it, the par tuner tells only those within par from the rest. */
  stars?(moves: number, par: number, rules: TypesByGame[G]['rules']): number;
  /** Whether a preview shows the figure of this key even when it does not move. */
  alwaysPreviewed?(key: string): boolean;
  /** A row of a player's timeline. Without it, the event's type is put into words. */
  describeEvent?(event: TypesByGame[G]['publicEvent']): EventDescription;
  /** What an event did to the card's `currency`; null for nothing. */
  balanceChange?(event: TypesByGame[G]['publicEvent']): BalanceChange | null;
}
