import { useState, type ComponentProps, type ReactNode } from 'react';
import type { Chart } from '#protocol/figures';
import { Card } from '@/ui/card';
import { formatNumber } from '@/ui/format';
import { MatchSample, type Behind } from '../match-sample';
import { Missing } from '../missing';
import { drawBars, type Drawn } from './bars';
import { Columns } from './columns';
import { Rows } from './rows';

interface DistributionProps extends Pick<ComponentProps<typeof Columns>, 'legend' | 'actions' | 'children' | 'height'> {
  chart: Chart;
  /** The chart's bars in other colours. */
  bars?: readonly Drawn[];
  filter?: Behind['filter'];
}

/** A chart as the server describes it. A bar opens the matches behind it. */
export function Distribution({
  chart,
  bars = drawBars(chart.bars),
  actions,
  filter,
  ...columns
}: DistributionProps): ReactNode {
  const [behind, setBehind] = useState<Behind | null>(null);
  const { label: title, description, xLabel, yLabel, unit, layout, missing } = chart;
  if (missing) {
    return (
      <Card title={title}>
        <Missing field={missing}>This chart</Missing>
      </Card>
    );
  }
  const onPick = ({ slice, label, series }: Drawn): void => {
    if (slice !== undefined) setBehind({ slice, filter, title: `${title}: ${label}${series ? `, ${series}` : ''}` });
  };
  // An axis would have to drop some of these labels.
  const wordy = bars.every(({ label, series }) => series === undefined && label.includes(' '));
  const sample = `${formatNumber(chart.n)} ${chart.of}`;
  const shared = { title, description, xLabel, yLabel, unit, bars, sample, actions, onPick };
  return (
    <>
      {layout === 'rows' || wordy ? (
        <Rows {...shared} />
      ) : (
        <Columns height={220} {...shared} {...columns} stacked={layout === 'stacked'} />
      )}
      {behind && <MatchSample behind={behind} onClose={() => setBehind(null)} />}
    </>
  );
}

export function Distributions({ charts }: { charts: readonly Chart[] }): ReactNode {
  if (charts.length === 0) return null;
  return (
    <div className="grid gap-4 lg:grid-cols-2 lg:*:odd:last:col-span-2">
      {charts.map((chart) => (
        <Distribution key={chart.key} chart={chart} />
      ))}
    </div>
  );
}
