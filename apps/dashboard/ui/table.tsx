import clsx from 'clsx';
import type { ReactNode } from 'react';

export interface Column<Row> {
  header: ReactNode;
  cell: (row: Row) => ReactNode;
  /** Right-aligned, in figures of one width. */
  numeric?: boolean;
  /** Left out on a phone. */
  secondary?: boolean;
}

interface TableProps<Row> {
  /** Names the table for a screen reader. */
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row) => string | number;
  rowClassName?: (row: Row) => string | false | undefined;
  /** Goes on the scrolling wrapper: with a `max-h-*`, the header stays in view. */
  className?: string;
}

function cellClass({ numeric, secondary }: Pick<Column<never>, 'numeric' | 'secondary'>): string {
  return clsx(
    'px-2.5 py-2.5 first:pl-4 last:pr-4 sm:first:pl-5 sm:last:pr-5',
    'narrow:px-1 narrow:first:pl-2.5 narrow:last:pr-2.5',
    numeric ? 'text-right tabular-nums' : 'text-left',
    secondary && 'max-sm:hidden',
  );
}

/** Made for a flush `Card`. When too wide it scrolls by itself, and the page does not. */
export function Table<Row>({ label, columns, rows, rowKey, rowClassName, className }: TableProps<Row>): ReactNode {
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className={clsx('scroll-shadows relative overflow-auto -outline-offset-2', className)}
    >
      <table aria-label={label} className="w-full text-sm narrow:text-[0.8125rem]">
        <thead className="sticky top-0 z-10 bg-sunken text-xs text-muted">
          <tr>
            {columns.map((column, index) => (
              <th key={index} scope="col" className={clsx(cellClass(column), 'font-semibold')}>
                {column.header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y">
          {rows.map((row) => (
            <tr key={rowKey(row)} className={rowClassName?.(row) || 'hover:bg-page'}>
              {columns.map((column, index) => (
                <td key={index} className={cellClass(column)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
