import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Comparison } from '#protocol/figures';
import type { ResponseOf } from '#protocol/route';
import type { previewRules } from '#protocol/tuning';
import { formatDifference, formatValue } from '@/analytics/format';
import { Measured } from '@/analytics/measured';
import { replayHref } from '@/data/links';
import { Badge, Notice } from '@/ui/badge';
import { formatNumber, plural } from '@/ui/format';
import { Table, type Column } from '@/ui/table';
import { Totals } from './totals';

type Answer = ResponseOf<typeof previewRules>;

const MOST_LINKS = 8;

export function moves({ before, after }: Comparison): boolean {
  return before.value !== after.value;
}

export function ComparisonName({ label, exact, before, of }: Comparison): ReactNode {
  return (
    <>
      {label} {!exact && <Badge>Estimate</Badge>}
      <span className="block text-xs text-muted">
        {formatNumber(before.n)} {of}
      </span>
    </>
  );
}

const COLUMNS: readonly Column<Comparison>[] = [
  { header: 'Figure', cell: (row) => <ComparisonName {...row} /> },
  {
    header: 'Before',
    numeric: true,
    cell: ({ before, unit, label }) => <Measured measure={before} unit={unit} behind={{ title: `${label}, before` }} />,
  },
  {
    header: 'After',
    numeric: true,
    cell: ({ after, unit, label }) => <Measured measure={after} unit={unit} behind={{ title: `${label}, after` }} />,
  },
  {
    header: 'Difference',
    numeric: true,
    secondary: true,
    cell: ({ before, after, unit }) =>
      before.value === null || after.value === null ? '–' : formatDifference(after.value - before.value, unit),
  },
];

export function Comparisons({ label, rows }: { label: string; rows: readonly Comparison[] }): ReactNode {
  if (rows.length === 0) return null;
  return (
    <Table label={label} className="rounded-control border" columns={COLUMNS} rows={rows} rowKey={({ key }) => key} />
  );
}

function ChangedMatches({ changed, changedLabel }: Answer): ReactNode {
  if (changed.length === 0) return null;
  return (
    <div className="text-sm">
      <h3>Watch some that would differ</h3>
      <p className="text-xs text-muted">{changedLabel}, before and after</p>
      <ul aria-label="Matches that would differ" className="mt-1.5 flex flex-wrap gap-x-4 gap-y-1.5">
        {changed.slice(0, MOST_LINKS).map(({ id, level, before, after }) => (
          <li key={id}>
            <Link href={replayHref(id)} className="link tabular-nums">
              {level !== null && `Level ${level}: `}
              {formatValue(before, 'number')} → {formatValue(after, 'number')}
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** What a change would have done to recorded play. */
export function Preview({ answer, action }: { answer: Answer; action: ReactNode }): ReactNode {
  const { matches, changedMatches, figures, assumption, before, after } = answer;
  if (matches === 0) return <Notice>There is no recorded play under these filters to try the change on.</Notice>;
  // A gate that holds nobody more or less is news too: it is what a par's change puts at risk.
  const chief = figures.filter((figure, index) => index === 0 || moves(figure) || figure.key.startsWith('gate:'));
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <p className="flex-1 basis-56 text-sm">
          <b className="font-semibold">
            {formatNumber(changedMatches)} of {plural(matches, 'match', 'matches')} would differ
          </b>{' '}
          if everyone had played the same moves. “Before” scores all of them by today’s rules.
        </p>
        {action}
      </div>
      <Comparisons label="Before and after" rows={chief} />
      {assumption && <p className="text-xs text-muted">{assumption}</p>}
      <ChangedMatches {...answer} />
      <details className="text-sm">
        <summary className="font-medium text-muted">Totals, and figures that stay the same</summary>
        <div className="mt-3 flex flex-col gap-3">
          <Totals label="Totals" before={before} after={after} />
          <Comparisons label="Unchanged figures" rows={figures.filter((figure) => !chief.includes(figure))} />
        </div>
      </details>
    </>
  );
}
