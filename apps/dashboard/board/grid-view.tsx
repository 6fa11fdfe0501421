import clsx from 'clsx';
import { createContext, use, type ReactNode } from 'react';
import { describeValue } from '#game/kit/words';
import type { Cell, Grid } from './grid';
import type { Spot } from './shortcuts';

/** What a click on a cell does. The keyboard reaches the same moves by their buttons. */
export interface Pointing {
  readonly picked: readonly Spot[];
  /** An action is `onward` if it carries on from the spots that are picked. */
  actionAt(spot: Spot): { readonly title?: string; readonly onward: boolean; readonly act: () => void } | null;
}

export const PointingContext = createContext<Pointing | null>(null);

const BLANKS: readonly Cell[] = [null, false, '', ' ', '.', '_'];
const TINTS = 8;
const TALLEST_REM = 26;
const LARGEST_CELL_REM = 5.5;

/** Equal cells get equal tints, and a small number that of its seat. */
function tintOf(cell: Cell): string {
  if (cell === true) return 'var(--color-marker)';
  const code = typeof cell === 'number' ? Math.abs(Math.trunc(cell)) : (String(cell).codePointAt(0) ?? 0);
  return `color-mix(in srgb, var(--seat-${code % TINTS}) 26%, var(--color-surface))`;
}

function GridCell({ cell, spot, index }: { cell: Cell; spot: Spot; index: number | null }): ReactNode {
  const pointing = use(PointingContext);
  const action = pointing?.actionAt(spot);
  const picked = pointing?.picked.some(({ row, column }) => row === spot.row && column === spot.column);
  const blank = BLANKS.includes(cell);
  return (
    <td className="p-0" title={action?.title} onClick={action?.act}>
      <div
        className={clsx(
          'relative grid aspect-square place-items-center overflow-hidden rounded-[14%] font-semibold',
          cell === true && 'text-felt',
          action && 'cursor-pointer inset-ring-accent select-none hover:inset-ring-2',
          picked && 'outline-3 -outline-offset-1 outline-ink',
          action?.onward && 'outline-2 -outline-offset-4 outline-accent outline-dashed',
        )}
        style={{ background: blank ? 'var(--color-sunken)' : tintOf(cell) }}
      >
        {index !== null && <span className="absolute top-0.5 left-1 text-[0.625rem]/3 font-normal">{index}</span>}
        {cell === true && <span role="img" aria-label="yes" className="size-1/4 rounded-full bg-current" />}
        {blank && <span className="sr-only">{cell === false ? 'no' : 'empty'}</span>}
        {!blank && cell !== true && describeValue(cell)}
      </div>
    </td>
  );
}

/** Numbered from 0, as the game's moves most likely are. */
export function GridView({ rows, flat }: Grid): ReactNode {
  const width = Math.max(...rows.map((row) => row.length));
  const heading = 'text-xs font-normal text-muted';
  return (
    <table
      className={clsx('mx-auto w-full table-fixed border-separate border-spacing-0.5', width > 10 && 'text-xs')}
      style={{ maxWidth: `min(${width * LARGEST_CELL_REM}rem, ${(width / rows.length) * TALLEST_REM}rem)` }}
    >
      {!flat && (
        <thead>
          <tr>
            <td className="w-5" />
            {Array.from({ length: width }, (_, column) => (
              <th key={column} scope="col" className={heading}>
                {column}
              </th>
            ))}
          </tr>
        </thead>
      )}
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {!flat && (
              <th scope="row" className={heading}>
                {row}
              </th>
            )}
            {cells.map((cell, column) => (
              <GridCell key={column} cell={cell} spot={{ row, column }} index={flat ? row * width + column : null} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
