import type { ReactNode } from 'react';
import type { Comparison } from '#protocol/figures';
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
