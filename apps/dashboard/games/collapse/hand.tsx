import clsx from 'clsx';
import { ChevronUp } from 'lucide-react';
import { useEffect, useRef, useState, type CSSProperties, type PointerEvent, type ReactNode } from 'react';
import {
  blockAt,
  DIRECTIONS,
  OFFSETS,
  type Block,
  type Board,
  type Cell,
  type Direction,
} from '#engines/collapse/board';
import { push } from '#engines/collapse/push';
import { useKeys } from '@/browser/keys';
import { useSteps, type LiveMatch } from '@/data/live-match';
import { sentenceCase } from '@/ui/format';
import { moverIn } from './transition';
import { describeBlock } from './words';

const KEYS = new Map<string, Direction>([
  ['arrowup', 'up'],
  ['arrowdown', 'down'],
  ['arrowleft', 'left'],
  ['arrowright', 'right'],
  ['w', 'up'],
  ['s', 'down'],
  ['a', 'left'],
  ['d', 'right'],
]);
const TURNS = { up: '', right: 'rotate-90', down: 'rotate-180', left: '-rotate-90' };
/** How far a drag goes, in cells, before it is a push. */
const DRAG_CELLS = 0.3;

interface HandProps {
  live: LiveMatch<'collapse'>;
  /** Whether blocks are on the move. */
  busy: boolean;
  onPush: (blockId: number, direction: Direction) => void;
}

/** Lies over the cells, and turns drags, swipes, taps and keys into pushes. */
export function Hand({ live, busy, onPush }: HandProps): ReactNode {
  const board = live.match.view;
  const [chosenId, setChosenId] = useState<number>();
  const chosen = board.blocks.find(({ id }) => id === chosenId);
  const drag = useRef<{ from: Cell; blockId: number | undefined } | null>(null);
  const area = useRef<HTMLDivElement>(null);

  // The choice follows a block into a merge, and back out of one.
  useSteps(live, ({ events }) => {
    const [first, second] = events;
    if (first?.type === 'MoveUndone') setChosenId(moverIn(events));
    if (second?.type === 'BlocksMerged') {
      setChosenId((id) => (second.blockIds.some((merged) => merged === id) ? second.blockId : id));
    }
  });

  useEffect(() => {
    const focus = document.activeElement;
    if (focus !== document.body && !area.current?.contains(focus)) return;
    area.current?.querySelector<HTMLElement>('[aria-pressed=true]')?.focus({ preventScroll: true });
  }, [chosen?.id]);

  useKeys(({ key, shiftKey, repeat }) => {
    const direction = KEYS.get(key.toLowerCase());
    if (!direction) return false;
    if (!chosen) setChosenId(board.blocks[0]?.id);
    else if (shiftKey) setChosenId(neighbour(board, chosen, direction).id);
    else if (!repeat) onPush(chosen.id, direction);
    return true;
  });

  /** Where the pointer is, in cells and fractions of them. */
  const pointOf = ({ currentTarget, clientX, clientY }: PointerEvent): Cell => {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    return { x: ((clientX - left) / width) * board.width, y: ((clientY - top) / height) * board.height };
  };

  const press = (event: PointerEvent): void => {
    if (!event.isPrimary || event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const from = pointOf(event);
    const blockId = (blockAt(board, cellOf(from)) ?? chosen)?.id;
    drag.current = { from, blockId };
    setChosenId(blockId);
  };

  const move = (event: PointerEvent): void => {
    if (!drag.current || !event.isPrimary) return;
    const { from, blockId } = drag.current;
    const to = pointOf(event);
    if (Math.hypot(to.x - from.x, to.y - from.y) < DRAG_CELLS) return;
    drag.current = null;
    if (blockId !== undefined) onPush(blockId, directionTo(from, to));
  };

  /** A tap on an empty cell in the chosen block's row or column pushes it that way. */
  const release = (): void => {
    const cell = drag.current && cellOf(drag.current.from);
    drag.current = null;
    if (!cell || !chosen || blockAt(board, cell)) return;
    if (cell.x === chosen.x || cell.y === chosen.y) onPush(chosen.id, directionTo(chosen, cell));
  };

  const over = ({ x, y }: Cell): CSSProperties => ({
    left: `${(100 * x) / board.width}%`,
    top: `${(100 * y) / board.height}%`,
    width: `${100 / board.width}%`,
    height: `${100 / board.height}%`,
  });

  return (
    <div
      ref={area}
      role="group"
      aria-label="Blocks: choose one, then push it with the arrow keys"
      data-moving={busy}
      className="absolute inset-0 touch-none"
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={release}
      onPointerCancel={() => (drag.current = null)}
    >
      {board.blocks.map((block) => (
        <button
          key={block.id}
          type="button"
          aria-label={sentenceCase(describeBlock(block))}
          aria-pressed={block === chosen}
          onFocus={() => setChosenId(block.id)}
          onClick={() => setChosenId(block.id)}
          style={over(block)}
          className={clsx(
            'absolute cursor-grab! rounded-[24%] outline-none',
            block === chosen && !busy && 'inset-ring-3 inset-ring-ink',
          )}
        />
      ))}
      {chosen &&
        !busy &&
        DIRECTIONS.filter((direction) => push(board, { ...chosen, direction })).map((direction) => {
          const { x, y } = OFFSETS[direction];
          const cell = { x: chosen.x + x, y: chosen.y + y };
          return (
            !blockAt(board, cell) && (
              <span key={direction} style={over(cell)} className="absolute grid cursor-pointer place-items-center">
                <ChevronUp className={clsx('size-1/3 text-muted', TURNS[direction])} strokeWidth={3} />
              </span>
            )
          );
        })}
    </div>
  );
}

const cellOf = ({ x, y }: Cell): Cell => ({ x: Math.floor(x), y: Math.floor(y) });

function directionTo(from: Cell, to: Cell): Direction {
  const [across, down] = [to.x - from.x, to.y - from.y];
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? 'right' : 'left';
  return down > 0 ? 'down' : 'up';
}

/** The nearest block on that side, favouring those in line; the block itself when there is none. */
function neighbour({ blocks }: Board, from: Block, direction: Direction): Block {
  const { x, y } = OFFSETS[direction];
  const ahead = (block: Block): number => (block.x - from.x) * x + (block.y - from.y) * y;
  const cost = (block: Block): number => ahead(block) + 2 * Math.abs((block.x - from.x) * y + (block.y - from.y) * x);
  return blocks.filter((block) => ahead(block) > 0).sort((one, other) => cost(one) - cost(other))[0] ?? from;
}
