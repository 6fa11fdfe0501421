import clsx from 'clsx';
import type { ReactNode } from 'react';
import { FIRM_PLAYERS, MIN_PLAYERS, sampleConfidence, type Confidence } from '#analytics/confidence';
import type { Figure, Measure, Unit } from '#protocol/figures';
import { Stat } from '@/ui/card';
import { formatNumber } from '@/ui/format';
import { Badge, Code } from '@/ui/inline';
import { formatInterval, formatValue } from './format';
import { MatchesButton, type Behind } from './match-sample';
import { useScope } from './scope';

const PLURAL_ENDING = /(?<=ch|us)es\b|s\b/;

export function confidenceOf({ n, players }: Pick<Measure, 'n' | 'players'>): Confidence {
  return sampleConfidence(players ?? n);
}

export function ConfidenceBadge({ confidence }: { confidence: Confidence }): ReactNode {
  if (confidence === 'firm') return null;
  const few = confidence === 'too-few-players';
  return (
    <span title={`Fewer than ${few ? MIN_PLAYERS : FIRM_PLAYERS} players`}>
      <Badge>{few ? 'Too few players' : 'Provisional'}</Badge>
    </span>
  );
}

interface MeasuredProps {
  measure: Measure;
  unit: Unit;
  /** Makes it open its matches, where it names some. */
  behind?: Omit<Behind, 'slice'>;
}

/** A value with its interval under it, for a table. It is greyed when too few players stand behind it. */
export function Measured({ measure, unit, behind }: MeasuredProps): ReactNode {
  const { slice } = measure;
  const value = formatValue(measure.value, unit);
  return (
    <span className="inline-flex flex-col whitespace-nowrap">
      <span className={confidenceOf(measure) === 'too-few-players' ? 'text-muted' : 'font-semibold'}>
        {behind && slice ? <MatchesButton behind={{ ...behind, slice }}>{value}</MatchesButton> : value}
      </span>
      <span className="text-xs text-muted">{formatInterval(measure, unit)}</span>
    </span>
  );
}

export function FigureStat({ figure }: { figure: Figure }): ReactNode {
  const { label, unit, value, n, of, slice, played, rescored, missing } = figure;
  const { filter } = useScope();
  if (missing) {
    return (
      <Stat
        label={label}
        value={<span className="text-muted">–</span>}
        hint={
          <>
            Needs the field <Code>{missing}</Code>
          </>
        }
      />
    );
  }
  const behind = { title: label, filter: played ? { ...filter, rulesVersion: undefined } : filter };
  const confidence = confidenceOf(figure);
  const interval = formatInterval(figure, unit);
  const text = (
    <span className={clsx(confidence === 'too-few-players' && 'text-muted')}>{formatValue(value, unit)}</span>
  );
  return (
    <Stat
      label={label}
      value={slice === undefined ? text : <MatchesButton behind={{ ...behind, slice }}>{text}</MatchesButton>}
      hint={
        <>
          {interval && `${interval} · `}
          {formatNumber(n)} {n === 1 ? of.replace(PLURAL_ENDING, '') : of}{' '}
          {unit !== 'count' && <ConfidenceBadge confidence={confidence} />}
          {rescored && (
            <span className="mt-1 block">
              As played. By today’s rules, as on Thresholds: {formatValue(rescored.value, unit)}.
            </span>
          )}
          {played && (
            <span className="mt-1 block">
              By today’s rules. The charts show it as played
              {filter.rulesVersion && ` in version ${filter.rulesVersion}`}: {formatValue(played.value, unit)} (
              {formatNumber(played.n)} {of}).
            </span>
          )}
        </>
      }
    />
  );
}

export function Figures({ figures }: { figures: readonly Figure[] }): ReactNode {
  if (figures.length === 0) return null;
  return (
    <div className="card grid grid-cols-2 gap-x-6 gap-y-4 p-4 *:row-span-3 *:only:col-span-full *:grid *:grid-rows-subgrid *:gap-y-0 sm:grid-cols-[repeat(auto-fit,minmax(9rem,1fr))] sm:p-5">
      {figures.map((figure) => (
        <FigureStat key={figure.key} figure={figure} />
      ))}
    </div>
  );
}
