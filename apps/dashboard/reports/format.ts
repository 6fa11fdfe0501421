import type { Population } from '#game/game';
import type { Measure, Unit } from '#protocol/figures';
import { formatDuration, formatNumber, formatPercent } from '@/ui/format';

export const POPULATION_NAMES: Readonly<Record<Population, string>> = {
  human: 'People',
  simulated: 'Simulated',
  playtest: 'Playtests',
};

export const PLAY_NAMES: Readonly<Record<Population, string>> = {
  human: 'play by people',
  simulated: 'simulated play',
  playtest: 'playtests',
};

/** Small values keep two significant digits, so that a rare thing does not read as never. */
function digitsFor(value: number, least: number): number {
  const size = Math.abs(value);
  return size === 0 ? least : Math.min(3, Math.max(least, 1 - Math.floor(Math.log10(size))));
}

export function formatValue(value: number | null, unit: Unit): string {
  if (value === null) return '–';
  if (unit === 'share') return formatPercent(value, value < 0.1 || value > 0.99 ? 1 : 0);
  if (unit === 'seconds') return formatDuration(value * 1000);
  return formatNumber(value, digitsFor(value, Math.abs(value) < 10 ? 2 : 1));
}

/** "41%–59%"; null for a measure that has no interval. */
export function formatInterval({ value, low, high }: Omit<Measure, 'n'>, unit: Unit): string | null {
  if (value === null || low === undefined || high === undefined) return null;
  return `${formatValue(low, unit)}–${formatValue(high, unit)}`;
}

/** Shares differ by percentage points. */
export function formatDifference(difference: number, unit: Unit): string {
  if (Math.abs(difference) < 1e-9) return 'No change';
  const size = Math.abs(difference);
  return (
    (difference > 0 ? '+' : '−') + (unit === 'share' ? `${formatNumber(size * 100)} pts` : formatValue(size, unit))
  );
}

/** A UTC date, whatever the reader's zone: "Mar 4", or "Mar 4, 2026". */
export function formatDay(date: string, { withYear = false } = {}): string {
  const year = withYear ? 'numeric' : undefined;
  return new Date(date).toLocaleDateString('en', { year, month: 'short', day: 'numeric', timeZone: 'UTC' });
}
