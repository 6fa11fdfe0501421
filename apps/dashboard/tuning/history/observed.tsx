import type { ReactNode } from 'react';
import { differenceOf, type Estimate } from '#analytics/rates';
import type { AnalyticsFilter, Comparison, Measure } from '#protocol/figures';
import type { RulesHistoryItem } from '#protocol/tuning';
import { ComparisonName, Comparisons, moves } from '@/reports/comparisons';
import { PLAY_NAMES } from '@/reports/format';
import type { Behind } from '@/reports/match-sample';
import { ConfidenceBadge, confidenceOf, Measured } from '@/reports/measured';
import { useScope } from '@/reports/scope';
import { formatNumber } from '@/ui/format';
import { Badge } from '@/ui/inline';
import { Table, type Column } from '@/ui/table';

type Row = Comparison & { observed: Measure; filter: Behind['filter'] };

function estimateOf({ value, low, high }: Measure): Estimate | null {
  return value === null || low === undefined || high === undefined ? null : { value, low, high };
}

/** A prediction held when the interval of its difference from what followed takes in zero. */
function Verdict({ after, observed }: Row): ReactNode {
  if (observed.n === 0) return <Badge>No play yet</Badge>;
  if (confidenceOf(observed) === 'too-few-players') return <ConfidenceBadge confidence="too-few-players" />;
  const [seen, predicted] = [estimateOf(observed), estimateOf(after)];
  if (!seen || !predicted) return null;
  const { low, high } = differenceOf(seen, predicted);
  if (low <= 0 && high >= 0) return <Badge tone="good">As predicted</Badge>;
  return <Badge tone="warn">{low > 0 ? 'Higher' : 'Lower'}</Badge>;
}

const COLUMNS: readonly Column<Row>[] = [
  { header: 'Figure', cell: (row) => <ComparisonName {...row} /> },
  {
    header: 'Before',
    numeric: true,
    secondary: true,
    cell: ({ before, unit }) => <Measured measure={before} unit={unit} />,
  },
  { header: 'Predicted', numeric: true, cell: ({ after, unit }) => <Measured measure={after} unit={unit} /> },
  {
    header: 'Observed',
    numeric: true,
    cell: (row) => (
      <span className="flex flex-wrap items-center justify-end gap-x-3">
        <Verdict {...row} />
        {row.observed.n > 0 && (
          <span className="flex flex-col sm:w-32">
            <Measured measure={row.observed} unit={row.unit} behind={{ title: row.label, filter: row.filter }} />
            <span className="text-xs text-muted">
              {formatNumber(row.observed.n)} {row.of}
            </span>
          </span>
        )}
      </span>
    ),
  },
];

function narrowing({ from, to, rulesVersion, arms }: AnalyticsFilter): string {
  const day = (end: string): string => new Date(end).toLocaleDateString('en', { dateStyle: 'medium', timeZone: 'UTC' });
  const parts = [
    from && `since ${day(from)}`,
    to && `up to ${day(to)}`,
    rulesVersion ? `under version ${rulesVersion}` : arms === 'all' && 'in all arms',
  ];
  return parts.filter(Boolean).join(', ');
}

export function Observed({ version, prediction }: RulesHistoryItem): ReactNode {
  const {
    filter: { population },
    description: { reported },
  } = useScope();
  const rows = prediction?.figures.filter((figure, index) => index === 0 || moves(figure)) ?? [];
  if (!prediction || rows.length === 0) return null;
  if (reported) return <Comparisons label={`Version ${version}, as predicted`} rows={rows} />;
  return (
    <div>
      <Table
        label={`Version ${version}, predicted and observed`}
        className="rounded-control border"
        columns={COLUMNS}
        rows={rows.map((row) => ({ ...row, filter: { population, rulesVersion: version } }))}
        rowKey={({ key }) => key}
      />
      <p className="mt-1.5 text-xs text-muted">
        Predicted from {PLAY_NAMES[prediction.population]} {narrowing(prediction) || 'before it was published'};
        observed in {PLAY_NAMES[population]} under this version.
      </p>
    </div>
  );
}
