import { useRef, useState, type KeyboardEvent, type SyntheticEvent } from 'react';
import {
  bombCentre,
  cellOf,
  COVERED,
  isOnBoard,
  markAt,
  SIZE,
  squareOf,
  type Side,
  type Square,
} from '#engines/mineseeker/board';
import type { Move } from '#engines/mineseeker/commands';
import { mayBomb } from '#engines/mineseeker/view';
import { useKeys } from '@/browser/keys';
import type { LiveMatch } from '@/data/live-match';
import type { Controls } from './grid';
import { useMarks } from './marks';

export type Tool = 'reveal' | 'mark' | 'bomb';

export interface Hand {
  readonly controls: Controls;
  readonly tool: Tool;
  /** Takes up a tool, or puts it down again. */
  readonly toggleTool: (tool: Tool) => void;
  readonly canBomb: boolean;
  readonly aim: Square | null;
}

const MIDDLE = cellOf({ row: 7, col: 7 });

function cellUnder({ target }: SyntheticEvent): number | null {
  const cell = target instanceof HTMLElement ? target.dataset.cell : undefined;
  return cell === undefined ? null : Number(cell);
}

function onCell(event: SyntheticEvent, listener: (cell: number) => void): void {
  const cell = cellUnder(event);
  if (cell !== null) listener(cell);
}

function squareAfter(key: string, { row, col }: Square): Square | undefined {
  return new Map([
    ['ArrowUp', { row: row - 1, col }],
    ['ArrowDown', { row: row + 1, col }],
    ['ArrowLeft', { row, col: col - 1 }],
    ['ArrowRight', { row, col: col + 1 }],
    ['Home', { row, col: 0 }],
    ['End', { row, col: SIZE - 1 }],
    ['PageUp', { row: 0, col }],
    ['PageDown', { row: SIZE - 1, col }],
  ]).get(key);
}

/** Turns pointer, touch and keys into one player's moves. */
export function useHand({ match, act }: LiveMatch<'mineseeker'>, side: Side): Hand {
  const { view } = match;
  const { marks, toggleMark } = useMarks(match.id);
  const [chosen, setChosen] = useState<Tool>('reveal');
  const [cursor, setCursor] = useState(MIDDLE);
  const [aimed, setAimed] = useState<number | null>(null);
  const answering = useRef<number | null>(null);
  const touching = useRef(false);
  const grid = useRef<HTMLDivElement>(null);

  const myTurn = view.turn === side;
  const canBomb = myTurn && mayBomb(view, side);
  const tool = chosen === 'bomb' && !canBomb ? 'reveal' : chosen;
  const isCovered = (cell: number): boolean => markAt(view.board, cell) === COVERED;

  const toggleTool = (next: Tool): void => {
    setChosen(tool === next ? 'reveal' : next);
    setAimed(null);
  };

  const play = (type: Move['type'], cell: number): void => {
    // One move for each board seen, so that a double click is not also a move out of turn.
    if (answering.current === match.seq) return;
    answering.current = match.seq;
    setChosen('reveal');
    void act({ type, ...squareOf(cell) }).then((answer) => {
      if (!answer) answering.current = null;
    });
  };

  const mark = (cell: number): void => {
    if (isCovered(cell)) toggleMark(cell);
  };

  const press = (cell: number): void => {
    if (tool === 'mark') return mark(cell);
    if (tool === 'reveal') {
      if (myTurn && isCovered(cell) && !marks.has(cell)) play('reveal', cell);
    } else if (touching.current && cell !== aimed) {
      // A finger cannot hover, so its first tap aims.
      setAimed(cell);
    } else {
      play('bomb', cell);
    }
  };

  const focus = (cell: number): void => grid.current?.querySelector<HTMLElement>(`[data-cell="${cell}"]`)?.focus();

  const onKeyDown = (event: KeyboardEvent<HTMLDivElement>): void => {
    const cell = cellUnder(event);
    if (cell === null || event.ctrlKey || event.metaKey || event.altKey) return;
    touching.current = false;
    const next = squareAfter(event.key, squareOf(cell));
    if (next && isOnBoard(next)) focus(cellOf(next));
    const marking = event.key.toLowerCase() === 'm';
    if (marking) mark(cell);
    if (next || marking) event.preventDefault();
  };

  useKeys(({ key }) => {
    if (key === 'Escape' && tool !== 'reveal') toggleTool(tool);
    else if (key.toLowerCase() === 'b' && canBomb) toggleTool('bomb');
    else if (key.startsWith('Arrow') && view.turn) focus(cursor);
    else return false;
    return true;
  });

  const handlers: Controls['handlers'] = {
    ref: grid,
    onKeyDown,
    onClick: (event) => onCell(event, press),
    onPointerDown: ({ pointerType }) => (touching.current = pointerType === 'touch'),
    onPointerMove: (event) => tool === 'bomb' && event.pointerType !== 'touch' && onCell(event, setAimed),
    onFocus: (event) =>
      onCell(event, (cell) => {
        setCursor(cell);
        if (!touching.current) setAimed(cell);
      }),
    onContextMenu: (event) => {
      event.preventDefault();
      onCell(event, mark);
    },
  };

  return {
    controls: { cursor, marks, handlers, ready: myTurn || tool === 'mark', aiming: tool === 'bomb' },
    tool,
    toggleTool,
    canBomb,
    aim: tool === 'bomb' ? bombCentre(squareOf(aimed ?? cursor)) : null,
  };
}
