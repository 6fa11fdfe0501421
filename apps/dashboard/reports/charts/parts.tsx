import type { ReactNode } from 'react';
import { ReferenceLine } from 'recharts';
import type { Unit } from '#protocol/figures';
import { formatPercent } from '@/ui/format';

export function axisFormat(unit: Unit): (value: number) => string {
  return (value) =>
    unit === 'share'
      ? formatPercent(value)
      : value.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 });
}

export function Tip({ title, lines }: { title: string; lines: readonly string[] }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <div className="max-w-56 rounded-control border border-line-strong bg-surface px-3 py-2 text-xs font-normal wrap-anywhere text-ink shadow-float">
      <p className="font-semibold">{title}</p>
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </div>
  );
}

type MarkProps = ({ x: string | number } | { y: number }) & {
  label: string;
  color?: string;
  /** Puts the name this many lines lower, clear of another mark's. */
  row?: number;
};

/** A named line across a chart. */
export function Mark({ label, color = 'var(--color-ink)', row = 0, ...at }: MarkProps): ReactNode {
  const place =
    'x' in at ? ({ position: 'top', dy: row * 16 - 6 } as const) : ({ position: 'insideBottomRight' } as const);
  const halo = { stroke: 'var(--color-surface)', strokeWidth: 4, paintOrder: 'stroke' };
  return (
    <ReferenceLine
      {...at}
      stroke={color}
      strokeDasharray="4 3"
      ifOverflow="extendDomain"
      pointerEvents="none"
      label={{
        value: label,
        fill: 'var(--color-ink)',
        fontSize: 12,
        fontWeight: 600,
        pointerEvents: 'none',
        ...halo,
        ...place,
      }}
    />
  );
}
