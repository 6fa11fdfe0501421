import type { Bar, Unit } from '#protocol/figures';
import { CHART_COLORS, CHART_MUTED } from '@/ui/chart';
import { formatNumber } from '@/ui/format';
import { formatInterval, formatValue } from '../format';

/** A bar as it is to be drawn. */
export interface Drawn extends Bar {
  readonly color: string;
  readonly pickable: boolean;
  /** A fuller name than fits on the axis. */
  readonly name?: string;
  /** Marks it with a symbol, so that its colour is not all that sets it apart. */
  readonly flagged?: boolean;
  readonly remark?: string;
}

export interface Group<B> {
  readonly label: string;
  /** By series. */
  readonly bars: readonly (B | undefined)[];
}

/** Names that say their own colour: "Purple" must not be drawn in green. */
const COLORS_BY_NAME = new Map([
  ['Purple', CHART_COLORS[4]],
  ['Orange', CHART_COLORS[1]],
  ['Green', CHART_COLORS[0]],
  ['Not solved', CHART_MUTED],
  ['Did not solve', CHART_MUTED],
]);

function seriesOf(bars: readonly Bar[]): string[] {
  return [...new Set(bars.map(({ series = '' }) => series))];
}

export function groupBars<B extends Bar>(bars: readonly B[]): { groups: Group<B>[]; series: string[] } {
  const series = seriesOf(bars);
  const groups = [...new Set(bars.map(({ label }) => label))].map((label) => ({
    label,
    bars: series.map((name) => bars.find((bar) => bar.label === label && (bar.series ?? '') === name)),
  }));
  return { groups, series };
}

/** Gives each series its colour. A bar leads to its matches when it has any. */
export function drawBars(bars: readonly Bar[]): Drawn[] {
  const series = seriesOf(bars);
  return bars.map((bar) => ({
    ...bar,
    color:
      COLORS_BY_NAME.get(bar.series ?? bar.label) ??
      CHART_COLORS[series.indexOf(bar.series ?? '') % CHART_COLORS.length] ??
      CHART_COLORS[0],
    pickable: bar.slice !== undefined && Boolean(bar.value),
  }));
}

export function legendOf(bars: readonly Drawn[]): { label: string; color: string }[] {
  const colors = new Map(bars.flatMap(({ series, color }) => (series ? [[series, color] as const] : [])));
  return Array.from(colors, ([label, color]) => ({ label, color }));
}

/** "7, Winners: 42% (35%–50%) of 120". */
export function describeBar(bar: Drawn, unit: Unit): string {
  const name = [bar.name ?? bar.label, bar.series].filter(Boolean).join(', ');
  const interval = formatInterval(bar, unit);
  return [
    name && `${name}:`,
    formatValue(bar.value, unit),
    interval && `(${interval})`,
    unit === 'share' && bar.n !== undefined && `of ${formatNumber(bar.n)}`,
    bar.remark && `· ${bar.remark}`,
  ]
    .filter(Boolean)
    .join(' ');
}
