import type { ReactNode } from 'react';
import type { Unit } from '#protocol/figures';
import { formatDifference, formatValue } from '@/analytics/format';
import { Table } from '@/ui/table';
import { ruleName } from './rule-values';

type Named = Readonly<Record<string, number>>;

const unitOf = (key: string): Unit => (key.endsWith('Share') ? 'share' : 'number');

/** Named numbers under the current rules and under a candidate. */
export function Totals({ label, before, after }: { label: string; before: Named; after: Named }): ReactNode {
  const rows = Object.entries(before).map(([key, now]) => ({ key, now, then: after[key] ?? 0, unit: unitOf(key) }));
  return (
    <Table
      label={label}
      className="rounded-control border"
      rows={rows}
      rowKey={({ key }) => key}
      columns={[
        { header: label, cell: ({ key }) => ruleName([key]) },
        { header: 'Before', numeric: true, cell: ({ now, unit }) => formatValue(now, unit) },
        { header: 'After', numeric: true, cell: ({ then, unit }) => formatValue(then, unit) },
        { header: 'Difference', numeric: true, cell: ({ now, then, unit }) => formatDifference(then - now, unit) },
      ]}
    />
  );
}
