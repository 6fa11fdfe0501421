import { event, type EventOf } from '#game/append';
import type { Population } from '#game/game';
import type { StarLimits, Stars } from '#game/stars';
import type { Block, Board, Cell, Color, Direction, Secondary } from './board';

/** `x` and `y` are the struck block's cell. */
interface Collision extends Cell {
  /** The mover, then the struck block. */
  readonly blockIds: readonly [number, number];
}

/** How to take one move back. */
export interface Takeback {
  /** The mover, then any block that it struck, as they stood before the move. */
  readonly restored: readonly Block[];
  /** The block that a merge made. */
  readonly removedIds: readonly number[];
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

export const EVENT_VERSIONS = {
  /** Pins everything that the attempt is played and scored by. */
  AttemptStarted: event<
    StarLimits & {
      playerId: string;
      population: Population;
      rulesVersion: number;
      /** The level's id. */
      level: string;
      world: number;
      /** How many levels that world had. */
      worldSize: number;
      title: string;
      board: Board;
      /** Of the board alone: a new par, title or hint leaves it as it is. */
      boardHash: string;
      optimum: number;
      hints: readonly string[];
      offline?: true;
    }
  >(),
  /** One for every move. `to` equals `from` when the block already touched the one that it struck. */
  BlockSlid: event<{ blockId: number; color: Color; direction: Direction; from: Cell; to: Cell }>(),
  BlocksCancelled: event<Collision & { color: Color }>(),
  BlocksMerged: event<
    Collision & {
      /** The new block's id and colour. */
      blockId: number;
      color: Secondary;
    }
  >(),
  MoveUndone: event<Takeback>(),
  HintRevealed: event<{ text: string }>(),
  LevelSolved: event<Tally & { stars: Stars }>(),
  AttemptAbandoned: event<Tally & { reason: 'quit' | 'restarted' }>(),
};

export type CollapseEvent<Type extends keyof typeof EVENT_VERSIONS = keyof typeof EVENT_VERSIONS> = EventOf<
  typeof EVENT_VERSIONS,
  Type
>;

export type PushEvents =
  | readonly [CollapseEvent<'BlockSlid'>]
  | readonly [CollapseEvent<'BlockSlid'>, CollapseEvent<'BlocksCancelled' | 'BlocksMerged'>];
export type BoardEvent = CollapseEvent<'BlockSlid' | 'BlocksCancelled' | 'BlocksMerged' | 'MoveUndone'>;
export type PublicEvent =
  | Pick<CollapseEvent<'AttemptStarted'>, 'type' | 'level' | 'par'>
  | BoardEvent
  | CollapseEvent<'HintRevealed' | 'LevelSolved' | 'AttemptAbandoned'>;
