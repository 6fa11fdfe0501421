import type { ReactNode } from 'react';
import { formatDifference, formatValue } from '@/analytics/format';
import { Table } from '@/ui/table';
import { ruleName } from './rule-values';

type Named = Readonly<Record<string, number>>;

/** Named numbers under the current rules and under a candidate. */
export function Totals({ label, before, after }: { label: string; before: Named; after: Named }): ReactNode {
  const rows = Object.entries(before).map(([key, now]) => ({ key, now, then: after[key] ?? 0 }));
  return (
    <Table
      label={label}
      className="rounded-control border"
      rows={rows}
      rowKey={({ key }) => key}
      columns={[
        { header: label, cell: ({ key }) => ruleName([key]) },
        { header: 'Before', numeric: true, cell: ({ now }) => formatValue(now, 'number') },
        { header: 'After', numeric: true, cell: ({ then }) => formatValue(then, 'number') },
        { header: 'Difference', numeric: true, cell: ({ now, then }) => formatDifference(then - now, 'number') },
      ]}
    />
  );
}
