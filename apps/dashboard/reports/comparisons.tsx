import { useState, type ReactNode } from 'react';
import type { Comparison } from '#protocol/figures';
import { Button } from '@/ui/button';
import { formatNumber } from '@/ui/format';
import { Badge } from '@/ui/inline';
import { Table, type Column } from '@/ui/table';
import { formatDifference } from './format';
import { Measured } from './measured';

export function moves({ before, after }: Comparison): boolean {
  return before.value !== after.value;
}

export function ComparisonName({ label, exact, before, of }: Comparison): ReactNode {
  return (
    <>
      <span className="wrap-anywhere">{label}</span> {!exact && <Badge>Estimate</Badge>}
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

const FIRST_SHOWN = 12;

export function Comparisons({ label, rows }: { label: string; rows: readonly Comparison[] }): ReactNode {
  const [all, setAll] = useState(false);
  if (rows.length === 0) return null;
  const shown = all || rows.length <= 2 * FIRST_SHOWN ? rows : rows.slice(0, FIRST_SHOWN);
  return (
    <div className="overflow-hidden rounded-control border">
      <Table label={label} columns={COLUMNS} rows={shown} rowKey={({ key }) => key} />
      {shown.length < rows.length && (
        <div className="border-t p-1 text-center">
          <Button size="sm" variant="ghost" onClick={() => setAll(true)}>
            Show all {formatNumber(rows.length)}
          </Button>
        </div>
      )}
    </div>
  );
}
