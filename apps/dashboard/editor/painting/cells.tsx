import clsx from 'clsx';
import { useRef, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import type { Grid, GridCell, Painting } from '#game/painting';
import { emptyBrush, sizeOf } from './grids';

const STEPS: Partial<Record<string, readonly [down: number, right: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const SECONDARY_BUTTON = 2;
/** A cell shows its own content only where no board is under it. */
const CELL =
  'grid min-w-0 flex-1 place-items-center overflow-hidden font-mono text-sm in-data-plain:aspect-square in-data-plain:border in-data-plain:border-line-strong';
const ROWS = 'flex size-full flex-col select-none';

function Glyph({ painting, brush }: { painting: Painting; brush: string }): ReactNode {
  return (
    <span aria-hidden className="hidden in-data-plain:inline">
      {brush !== emptyBrush(painting) && [...brush].slice(0, 2).join('')}
    </span>
  );
}

/** The cells after `from` on the way to `to`, since a quick drag skips some. */
function cellsBetween(from: GridCell, to: GridCell): GridCell[] {
  const [down, right] = [to.row - from.row, to.column - from.column];
  const length = Math.max(Math.abs(down), Math.abs(right));
  return Array.from({ length }, (_, index) => ({
    row: from.row + Math.round((down * (index + 1)) / length),
    column: from.column + Math.round((right * (index + 1)) / length),
  }));
}

interface CellsProps {
  painting: Painting;
  grid: Grid;
  brush: string;
  /** The calls of one drag share a `stroke`. */
  onPaint: (brush: string, cells: readonly GridCell[], stroke?: string) => void;
}

/** Lies over a board, and paints it by mouse, touch or keyboard. */
export function Cells({ painting, grid, brush, onPaint }: CellsProps): ReactNode {
  const { width, height } = sizeOf(grid);
  const within = ({ row, column }: GridCell): GridCell => ({
    row: Math.max(0, Math.min(height - 1, row)),
    column: Math.max(0, Math.min(width - 1, column)),
  });
  const [focused, setFocused] = useState<GridCell>({ row: 0, column: 0 });
  const cursor = within(focused);
  const stroke = useRef<{ name: string; pointer: number; brush: string; last: GridCell }>(null);

  const cellAt = ({ currentTarget, clientX, clientY }: PointerEvent): GridCell => {
    const box = currentTarget.getBoundingClientRect();
    return {
      row: Math.floor(((clientY - box.top) / box.height) * height),
      column: Math.floor(((clientX - box.left) / box.width) * width),
    };
  };
  const press = (event: PointerEvent): void => {
    if (!event.isPrimary || ![0, SECONDARY_BUTTON].includes(event.button)) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const held = event.button === SECONDARY_BUTTON ? emptyBrush(painting) : brush;
    const last = within(cellAt(event));
    stroke.current = { name: `stroke ${event.timeStamp}`, pointer: event.pointerId, brush: held, last };
    onPaint(held, [last], stroke.current.name);
  };
  const drag = (event: PointerEvent): void => {
    if (stroke.current?.pointer !== event.pointerId) return;
    const cell = cellAt(event);
    const crossed = cellsBetween(stroke.current.last, cell).filter(
      ({ row, column }) => grid[row]?.[column] !== undefined,
    );
    stroke.current.last = cell;
    if (crossed.length > 0) onPaint(stroke.current.brush, crossed, stroke.current.name);
  };
  const type = (event: KeyboardEvent): void => {
    const { key, currentTarget } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = STEPS[key];
    if (step) {
      const next = within({ row: cursor.row + step[0], column: cursor.column + step[1] });
      (currentTarget.children[next.row]?.children[next.column] as HTMLElement).focus();
      if (event.shiftKey) onPaint(brush, [cursor, next]);
    } else if (key === ' ' || key === 'Enter') onPaint(brush, [cursor]);
    else if (key === 'Delete' || key === 'Backspace') onPaint(emptyBrush(painting), [cursor]);
    else return;
    event.preventDefault();
  };

  return (
    <div
      role="grid"
      aria-label="Cells"
      className={clsx(ROWS, 'cursor-crosshair touch-none')}
      onPointerDown={press}
      onPointerMove={drag}
      onLostPointerCapture={() => (stroke.current = null)}
      onContextMenu={(event) => event.preventDefault()}
      onKeyDown={type}
    >
      {grid.map((cells, row) => (
        <div key={row} role="row" className="flex flex-1">
          {cells.map((held, column) => (
            <div
              key={column}
              role="gridcell"
              aria-label={`Row ${row + 1}, column ${column + 1}: ${painting.brushes[held] ?? held}`}
              tabIndex={row === cursor.row && column === cursor.column ? 0 : -1}
              onFocus={() => setFocused({ row, column })}
              className={clsx(CELL, 'rounded-sm -outline-offset-2 hover:bg-accent/20 focus-visible:outline-3')}
            >
              <Glyph painting={painting} brush={held} />
            </div>
          ))}
        </div>
      ))}
    </div>
  );
}

/** Lies over a board, and rings some of its cells. */
export function MarkedCells(props: Pick<CellsProps, 'painting' | 'grid'> & { marked: readonly GridCell[] }): ReactNode {
  const { painting, grid, marked } = props;
  return (
    <div className={ROWS}>
      {grid.map((cells, row) => (
        <div key={row} className="flex flex-1">
          {cells.map((held, column) => {
            const rings = marked.some((cell) => cell.row === row && cell.column === column);
            return (
              <div
                key={column}
                data-marked={rings ? '' : undefined}
                className={clsx(CELL, rings && 'z-10 rounded-md ring-6 ring-black outline-4 outline-marker')}
              >
                <Glyph painting={painting} brush={held} />
              </div>
            );
          })}
        </div>
      ))}
    </div>
  );
}
