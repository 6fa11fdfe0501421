import {
  blockAt,
  DIRECTIONS,
  MAX_SIDE,
  mix,
  OFFSETS,
  sameCell,
  type Block,
  type Board,
  type Cell,
  type Move,
} from './board';
import type { BoardEvent, PushEvents } from './events';

/** A primary merges at most once, so its id plus this names the secondary on every line of play. */
const MERGED_ID_OFFSET = MAX_SIDE * MAX_SIDE;

/** What a push does; null when no block is there or nothing would change. */
export function push(board: Board, move: Move): PushEvents | null {
  const mover = blockAt(board, move);
  if (!mover) return null;
  const { direction } = move;
  const ahead = ({ x, y }: Cell): Cell => ({ x: x + OFFSETS[direction].x, y: y + OFFSETS[direction].y });

  const from = { x: mover.x, y: mover.y };
  let to: Cell = from;
  while (isEmpty(board, ahead(to))) to = ahead(to);
  const slid = { type: 'BlockSlid', blockId: mover.id, color: mover.color, direction, from, to } as const;

  const struck = blockAt(board, ahead(to));
  if (struck) {
    const blockIds = [mover.id, struck.id] as const;
    const { x, y } = struck;
    if (struck.color === mover.color) return [slid, { type: 'BlocksCancelled', blockIds, color: mover.color, x, y }];
    const color = board.merging ? mix(mover.color, struck.color) : null;
    if (color) return [slid, { type: 'BlocksMerged', blockIds, blockId: struck.id + MERGED_ID_OFFSET, color, x, y }];
  }
  return sameCell(from, to) ? null : [slid];
}

function isEmpty(board: Board, cell: Cell): boolean {
  if (cell.x < 0 || cell.y < 0 || cell.x >= board.width || cell.y >= board.height) return false;
  return !board.walls.some((wall) => sameCell(wall, cell)) && !blockAt(board, cell);
}

export function blocksAfter(blocks: readonly Block[], event: BoardEvent): readonly Block[] {
  const replace = (gone: readonly number[], added: readonly Block[]): Block[] =>
    [...blocks.filter(({ id }) => !gone.includes(id)), ...added].sort((one, other) => one.id - other.id);
  switch (event.type) {
    case 'BlockSlid':
      return blocks.map((block) => (block.id === event.blockId ? { ...block, ...event.to } : block));
    case 'BlocksCancelled':
      return replace(event.blockIds, []);
    case 'BlocksMerged':
      return replace(event.blockIds, [{ id: event.blockId, x: event.x, y: event.y, color: event.color }]);
    case 'MoveUndone':
      return replace([...event.removedIds, ...event.restored.map(({ id }) => id)], event.restored);
  }
}

export function boardAfter<Shape extends Board>(board: Shape, events: readonly BoardEvent[]): Shape {
  return { ...board, blocks: events.reduce(blocksAfter, board.blocks) };
}

/** The board after each move of a line. */
export function boardsAlong(start: Board, line: readonly Move[]): Board[] {
  let board = start;
  return line.map((move) => (board = boardAfter(board, push(board, move) ?? [])));
}

/** Every push that changes the board, with what it does. */
export function legalPushes(board: Board): { move: Move; events: PushEvents }[] {
  return board.blocks.flatMap(({ x, y }) =>
    DIRECTIONS.flatMap((direction) => {
      const move = { x, y, direction };
      const events = push(board, move);
      return events ? [{ move, events }] : [];
    }),
  );
}
