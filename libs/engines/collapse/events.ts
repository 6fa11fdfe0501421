import type { Population } from '#game/game';
import type { Block, Board, Cell, Color, Direction, Secondary } from './board';
import type { Scoring, Stars } from './stars';

/** Pins everything that the attempt is played and scored by. */
export interface AttemptStarted extends Scoring {
  readonly type: 'AttemptStarted';
  readonly playerId: string;
  readonly population: Population;
  readonly rulesVersion: number;
  /** The level's id. */
  readonly level: string;
  readonly world: number;
  /** How many levels that world had. */
  readonly worldSize: number;
  readonly title: string;
  readonly board: Board;
  /** Of the board alone: a new par, title or hint leaves it as it is. */
  readonly boardHash: string;
  readonly optimum: number;
  readonly hints: readonly string[];
}

/** One for every move. `to` equals `from` when the block already touched the one that it struck. */
export interface BlockSlid {
  readonly type: 'BlockSlid';
  readonly blockId: number;
  readonly color: Color;
  readonly direction: Direction;
  readonly from: Cell;
  readonly to: Cell;
}

/** `x` and `y` are the struck block's cell. */
interface Collision extends Cell {
  /** The mover, then the struck block. */
  readonly blockIds: readonly [number, number];
}

export interface BlocksCancelled extends Collision {
  readonly type: 'BlocksCancelled';
  readonly color: Color;
}

export interface BlocksMerged extends Collision {
  readonly type: 'BlocksMerged';
  /** The new block's id and colour. */
  readonly blockId: number;
  readonly color: Secondary;
}

/** How to take one move back. */
export interface Takeback {
  /** The mover, then any block that it struck, as they stood before the move. */
  readonly restored: readonly Block[];
  /** The block that a merge made. */
  readonly removedIds: readonly number[];
}

export interface MoveUndone extends Takeback {
  readonly type: 'MoveUndone';
}

export interface HintRevealed {
  readonly type: 'HintRevealed';
  readonly text: string;
}

/** The raw facts of a finished attempt, from which it can be scored again. */
interface Tally {
  readonly level: string;
  readonly boardHash: string;
  /** Net of undo. */
  readonly moves: number;
  readonly undos: number;
  readonly hintsUsed: number;
}

export interface LevelSolved extends Tally {
  readonly type: 'LevelSolved';
  readonly stars: Stars;
}

export interface AttemptAbandoned extends Tally {
  readonly type: 'AttemptAbandoned';
  readonly reason: 'quit' | 'restarted';
}

export type PushEvents = readonly [BlockSlid] | readonly [BlockSlid, BlocksCancelled | BlocksMerged];
export type BoardEvent = BlockSlid | BlocksCancelled | BlocksMerged | MoveUndone;
export type PlayEvent = BoardEvent | HintRevealed | LevelSolved | AttemptAbandoned;
export type CollapseEvent = AttemptStarted | PlayEvent;

export type PublicStart = Pick<AttemptStarted, 'type' | 'level' | 'par'>;
export type PublicEvent = PublicStart | PlayEvent;

export const EVENT_VERSIONS: Readonly<Record<CollapseEvent['type'], number>> = {
  AttemptStarted: 1,
  BlockSlid: 1,
  BlocksCancelled: 1,
  BlocksMerged: 1,
  MoveUndone: 1,
  HintRevealed: 1,
  LevelSolved: 1,
  AttemptAbandoned: 1,
};
