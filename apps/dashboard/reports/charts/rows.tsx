import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Unit } from '#protocol/figures';
import { Card, type CardProps } from '@/ui/card';
import { formatInterval, formatValue } from '../format';
import { groupBars, type Drawn } from './bars';

interface RowsProps<B> extends Omit<CardProps, 'children' | 'flush'> {
  title: string;
  xLabel: string;
  yLabel: string;
  sample: ReactNode;
  bars: readonly B[];
  unit: Unit;
  onPick?: (bar: B) => void;
}

const ROW = 'grid w-full grid-cols-[min(40%,18rem)_minmax(0,1fr)] items-center gap-3 rounded px-1 py-1 text-left';

function Row({ bar, unit, longest }: { bar: Drawn; unit: Unit; longest: number }): ReactNode {
  const interval = formatInterval(bar, unit);
  return (
    <>
      <span className="wrap-anywhere">
        {bar.series ?? bar.label}
        {bar.description && <span className="block text-xs text-muted">{bar.description}</span>}
      </span>
      <span className="flex items-center gap-2">
        <span className={clsx('h-4 flex-1 rounded-sm', unit === 'share' && 'bg-sunken')}>
          <span
            className="block h-full rounded-sm"
            style={{ width: `${(100 * Math.abs(bar.value ?? 0)) / longest}%`, background: bar.color }}
          />
        </span>
        <span className="w-18 text-right font-medium tabular-nums">
          {formatValue(bar.value, unit)}
          {interval && (
            <span className="block text-[0.6875rem] font-normal whitespace-nowrap text-muted">{interval}</span>
          )}
        </span>
      </span>
    </>
  );
}

/** Bars that lie down, for long labels and funnels. Plain text wraps on a phone, where an axis would be cut off. */
export function Rows<B extends Drawn>({
  xLabel,
  yLabel,
  sample,
  bars,
  unit,
  onPick,
  ...card
}: RowsProps<B>): ReactNode {
  const longest = unit === 'share' ? 1 : Math.max(...bars.map(({ value }) => Math.abs(value ?? 0))) || 1;
  const { groups } = groupBars(bars);
  // Series that share no label are kinds of bar, such as sources and sinks, and head their own rows.
  const kinds = groups.length === bars.length;
  const rows = kinds ? bars : groups.flatMap((group) => group.bars.filter((bar) => bar !== undefined));
  const headOf = (bar: B | undefined): string | undefined => (kinds ? bar?.series : bar?.label);
  return (
    <Card {...card}>
      <figure aria-label={`${card.title}: ${yLabel} by ${xLabel}`} className="-mx-1 text-sm">
        <div className={`${ROW} text-xs font-medium text-muted`}>
          <span>{xLabel}</span>
          <span>{yLabel}</span>
        </div>
        {rows.map((bar, index) => {
          const row = <Row bar={kinds ? { ...bar, series: undefined } : bar} unit={unit} longest={longest} />;
          return (
            <div key={index}>
              {headOf(bar) !== headOf(rows[index - 1]) && <p className="mt-2 px-1 font-semibold">{headOf(bar)}</p>}
              {bar.pickable && onPick ? (
                <button
                  type="button"

                  onClick={() => onPick(bar)}
                  className={`${ROW} hover:bg-sunken`}
                >
                  {row}
                </button>
              ) : (
                <div className={ROW}>{row}</div>
              )}
            </div>
          );
        })}
        <figcaption className="mt-2 px-1 text-right text-xs text-muted tabular-nums">{sample}</figcaption>
      </figure>
    </Card>
  );
}
