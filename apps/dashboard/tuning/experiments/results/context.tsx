import type { ReactNode } from 'react';
import type { ExperimentResults } from '#protocol/experiments';
import { Measured } from '@/reports/measured';
import { Card } from '@/ui/card';
import { formatNumber } from '@/ui/format';
import { Table, type Column } from '@/ui/table';
import { formatRange, formatSigned, type Arm } from '../words';

type Row = ExperimentResults['context'][number];

function columnsOf({ name }: Arm, index: number): Column<Row>[] {
  const value: Column<Row> = {
    header: <bdi className="wrap-anywhere">{name}</bdi>,
    numeric: true,
    cell: ({ arms, unit, label, of }) => {
      const result = arms[index]?.result;
      return (
        result && (
          <>
            <Measured
              measure={result}
              unit={unit}
              behind={result.value === null ? undefined : { title: `${name}: ${label}` }}
            />
            <span className="block text-xs text-muted">
              {formatNumber(result.n)} {of}
            </span>
          </>
        )
      );
    },
  };
  const difference: Column<Row> = {
    header: 'Difference',
    numeric: true,
    secondary: true,
    cell: ({ arms, unit }) => {
      const against = arms[index]?.against;
      if (!against) return '–';
      return (
        <span className="whitespace-nowrap">
          {formatSigned(against.difference, unit)}
          <span className="block text-xs text-muted">{formatRange(against, unit)}</span>
        </span>
      );
    },
  };
  return index === 0 ? [value] : [value, difference];
}

export function Context({ context, arms, players }: ExperimentResults): ReactNode {
  if (context.length === 0 || players === 0) return null;
  return (
    <Card
      flush
      title="Other metrics"
      description="For context only. They decide nothing, because among many, one will differ by chance."
    >
      <Table
        label="Other metrics"
        rows={context}
        rowKey={({ key }) => key}
        columns={[{ header: 'Metric', cell: ({ label }) => label }, ...arms.flatMap(columnsOf)]}
      />
    </Card>
  );
}
