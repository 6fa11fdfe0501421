import clsx from 'clsx';
import type { ReactNode } from 'react';
import { isRecord } from '#game/file-fields';
import { sentenceCase } from '@/ui/format';
import { asGrid, isCell, type Cell, type Grid } from './grid';
import { valueInWords } from './words';

const BLANKS: readonly Cell[] = [null, false, '', ' ', '.', '_'];
const TINTS = 8;
const LARGEST_CELL_REM = 4;

/** Equal cells get equal tints, and a small number that of its seat. */
function tintOf(cell: Cell): string {
  if (cell === true) return 'var(--color-marker)';
  const code = typeof cell === 'number' ? Math.abs(Math.trunc(cell)) : (String(cell).codePointAt(0) ?? 0);
  return `color-mix(in srgb, var(--seat-${code % TINTS}) 26%, var(--color-surface))`;
}

function GridCell({ cell, index }: { cell: Cell; index: number | null }): ReactNode {
  const blank = BLANKS.includes(cell);
  return (
    <td className="p-0">
      <div
        className={clsx(
          'relative grid aspect-square place-items-center overflow-hidden rounded-[14%] font-semibold',
          cell === true && 'text-felt',
        )}
        style={{ background: blank ? 'var(--color-sunken)' : tintOf(cell) }}
      >
        {index !== null && <span className="absolute top-0.5 left-1 text-[0.625rem]/3 font-normal">{index}</span>}
        {cell === true && <span role="img" aria-label="yes" className="size-1/4 rounded-full bg-current" />}
        {blank && <span className="sr-only">{cell === false ? 'no' : 'empty'}</span>}
        {!blank && cell !== true && valueInWords(cell)}
      </div>
    </td>
  );
}

/** Numbered from 0, as the game's moves most likely are. */
function GridView({ rows, flat }: Grid): ReactNode {
  const width = Math.max(...rows.map((row) => row.length));
  const heading = 'text-xs font-normal text-muted';
  return (
    <table
      className={clsx('mx-auto w-full table-fixed border-separate border-spacing-0.5', width > 10 && 'text-xs')}
      style={{ maxWidth: `${width * LARGEST_CELL_REM}rem` }}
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
              <GridCell key={column} cell={cell} index={flat ? row * width + column : null} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function List({ items }: { items: readonly unknown[] }): ReactNode {
  if (items.length === 0) return <span className="text-muted">None</span>;
  return (
    <ol className="flex flex-wrap gap-1.5">
      {items.map((item, index) => (
        <li
          key={index}
          className={clsx(
            'max-w-full rounded-lg border border-line-strong',
            isCell(item) ? 'min-w-9 bg-page px-2 py-1 text-center' : 'p-2',
          )}
        >
          {item === null ? <span className="text-muted">–</span> : <Value value={item} />}
        </li>
      ))}
    </ol>
  );
}

function Fields({ fields }: { fields: Record<string, unknown> }): ReactNode {
  return (
    <dl className="flex flex-wrap gap-x-6 gap-y-3">
      {Object.entries(fields).map(([name, value]) => {
        const grid = asGrid(value, name, fields);
        return (
          <div key={name} className={clsx('min-w-0', (grid || !isCell(value)) && 'basis-full')}>
            <dt className="eyebrow mb-1">{sentenceCase(name)}</dt>
            <dd>{grid ? <GridView {...grid} /> : <Value value={value} />}</dd>
          </div>
        );
      })}
    </dl>
  );
}

function Value({ value }: { value: unknown }): ReactNode {
  const grid = asGrid(value);
  if (grid) return <GridView {...grid} />;
  if (Array.isArray(value)) return <List items={value} />;
  if (isRecord(value)) return <Fields fields={value} />;
  const text = valueInWords(value);
  return (
    <bdi className="font-semibold wrap-anywhere tabular-nums">
      {typeof value === 'string' ? text : text.replace(/^./, (first) => first.toUpperCase())}
    </bdi>
  );
}

/** Any view, for a game that has no board. */
export function PlainView({ view }: { view: unknown }): ReactNode {
  return (
    <div role="group" aria-label="The position" className="card p-4">
      <Value value={view} />
    </div>
  );
}
