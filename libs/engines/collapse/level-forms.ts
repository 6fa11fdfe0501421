import type { Published, Viewer } from '#game/game';
import type { Block, Board, Cell } from './board';
import type { Level } from './level';
import { parOf } from './rules';
import type { CollapseTypes } from './types';

const FIRST_MERGING_WORLD = 2;

export interface LevelOutline {
  readonly id: string;
  readonly world: number;
  readonly level: number;
  readonly title: string;
  /** The par in force, which the rules may have set. */
  readonly par: number;
  readonly grid: { readonly width: number; readonly height: number };
  readonly blocks: readonly Omit<Block, 'id'>[];
  readonly walls: readonly Cell[];
}

/** A level in the shape of its file. */
export interface ShownLevel extends LevelOutline {
  readonly twoStarSlack: number;
  readonly special_tiles: readonly never[];
  readonly objective: { readonly type: 'clear_all' };
  /** For the designer only, as is `optimum`. */
  readonly hints?: readonly string[];
  readonly optimum?: number;
}

export function boardOf({
  world,
  grid,
  blocks,
  walls,
}: Pick<LevelOutline, 'world' | 'grid' | 'blocks' | 'walls'>): Board {
  return {
    width: grid.width,
    height: grid.height,
    merging: world >= FIRST_MERGING_WORLD,
    walls: walls.map(({ x, y }) => ({ x, y })),
    blocks: blocks.map(({ x, y, color }, index) => ({ id: index + 1, x, y, color })),
  };
}

export function outlineLevel(level: Level, { rules }: Published<CollapseTypes>): LevelOutline {
  const { width, height, blocks, walls } = level.board;
  return {
    id: level.id,
    world: level.world.id,
    level: level.number,
    title: level.title,
    par: parOf(level, rules),
    grid: { width, height },
    blocks: blocks.map(({ x, y, color }) => ({ x, y, color })),
    walls,
  };
}

export function showLevel(level: Level, published: Published<CollapseTypes>, viewer: Viewer): ShownLevel {
  return {
    ...outlineLevel(level, published),
    twoStarSlack: published.rules.twoStarSlack,
    special_tiles: [],
    objective: { type: 'clear_all' },
    ...(viewer.designer ? { hints: level.hints, optimum: level.optimum } : {}),
  };
}
