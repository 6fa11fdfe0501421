import type { ReactNode } from 'react';
import { ReferenceLine } from 'recharts';
import type { Mark } from '#protocol/figures';
import { formatDay } from '../format';

const NAMED_AT_ONCE = 3;
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** All that changed on one UTC date, with its place among a chart's changes, from 1. */
export interface ChangeDay {
  readonly number: number;
  readonly date: string;
  readonly marks: readonly Mark[];
}

/** Those of `dates` on which something changed. */
export function changeDays(marks: readonly Mark[], dates: readonly string[]): ChangeDay[] {
  return dates
    .map((date) => ({ date, marks: marks.filter(({ at }) => at.startsWith(date)) }))
    .filter((day) => day.marks.length > 0)
    .map((day, index) => ({ ...day, number: index + 1 }));
}

/** A, B, … Z, AA: a number would be taken for a version's. */
function letterOf(number: number): string {
  const last = (number - 1) % LETTERS.length;
  return number === 0 ? '' : letterOf((number - 1 - last) / LETTERS.length) + LETTERS.charAt(last);
}

/** A lettered line across a chart. Letters take turns between two rows, so that those of neighbouring days stay apart. */
export function ChangeLine({ x, number }: { x: string | number; number: number }): ReactNode {
  const ink = 'var(--color-ink)';
  const label = {
    value: letterOf(number),
    position: 'top',
    dy: number % 2 ? 2 : -10,
    fill: ink,
    fontSize: 11,
  } as const;
  return (
    <ReferenceLine
      x={x}
      stroke={ink}
      strokeDasharray="4 3"
      pointerEvents="none"
      label={{ ...label, fontWeight: 700 }}
    />
  );
}

function Change({ mark: { label, note } }: { mark: Mark }): ReactNode {
  return (
    <li className="wrap-anywhere">
      {label}
      {note && <bdi className="text-muted">: {note}</bdi>}
    </li>
  );
}

/** Names the first `most` changes, and the rest on request. */
export function Changes({ marks, most = NAMED_AT_ONCE }: { marks: readonly Mark[]; most?: number }): ReactNode {
  const items = marks.map((mark, index) => <Change key={index} mark={mark} />);
  return (
    <div className="min-w-0">
      <ul>{items.slice(0, most)}</ul>
      {items.length > most && (
        <details>
          <summary className="w-fit cursor-pointer py-1 text-accent">{items.length - most} more</summary>
          <ul>{items.slice(most)}</ul>
        </details>
      )}
    </div>
  );
}

/** The key to a chart's lettered lines. */
export function ChangeKey({ days }: { days: readonly ChangeDay[] }): ReactNode {
  return (
    <ol aria-label="Changes" className="grid grid-cols-[auto_auto_minmax(0,1fr)] gap-x-2 gap-y-1.5 border-t pt-3">
      {days.map(({ number, date, marks }) => (
        <li key={date} className="col-span-full grid grid-cols-subgrid items-start">
          <span className="grid size-5 place-items-center rounded-full bg-sunken text-xs font-bold">
            {letterOf(number)}
          </span>
          <time dateTime={date} className="font-medium">
            {formatDay(date)}
          </time>
          <Changes marks={marks} />
        </li>
      ))}
    </ol>
  );
}
