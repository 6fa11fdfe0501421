'use client';
import type { ReactNode } from 'react';
import { MIN_PLAYERS } from '#analytics/confidence';
import { chooseThreshold } from '#analytics/threshold';
import type { ResponseOf } from '#protocol/route';
import type { GameDescription } from '#protocol/server';
import { getThreshold } from '#protocol/tuning';
import { setUrl, useUrlText } from '@/browser/url';
import { Answered, NoPlay } from '@/reports/answered';
import { Curve } from '@/reports/charts/curve';
import { Mark } from '@/reports/charts/parts';
import { CsvButton } from '@/reports/csv-button';
import { formatValue } from '@/reports/format';
import { ConfidenceBadge, FigureStat } from '@/reports/measured';
import { SLOW_REFRESH_MS, useLive, useScope } from '@/reports/scope';
import { Card } from '@/ui/card';
import { CHART_COLORS, CHART_MUTED } from '@/ui/chart';
import { Input } from '@/ui/field';
import { formatNumber, plural } from '@/ui/format';
import { Notice } from '@/ui/states';
import { Tabs } from '@/ui/tabs';
import { Proposal, ProposeButton } from './proposal/proposal';
import { TargetInput, useKeptNumber } from './target-input';

type Swept = GameDescription['thresholds'][number];
type Answer = ResponseOf<typeof getThreshold>;

function Sweep({ swept, answer, csv }: { swept: Swept; answer: Answer; csv: ReactNode }): ReactNode {
  const { rule, label, unit, of, curve, current, confidence, players, assumption } = answer;
  const [target, setTarget] = useKeptNumber('target');
  const [tried = current, setTried] = useKeptNumber('try');
  const few = confidence === 'too-few-players';
  // The curve is all that a recommendation needs, so a new target re-scores nothing.
  const best = target === undefined || few ? null : chooseThreshold(curve, target, current);
  const index = curve.findIndex(({ threshold }) => threshold === tried);
  const stat = (threshold: number, name: string): ReactNode => {
    const point = curve.find((candidate) => candidate.threshold === threshold);
    return point && <FigureStat figure={{ ...point, key: name, label: `${name}, at ${threshold}`, unit, of }} />;
  };
  return (
    <>
      <div className="grid gap-4 lg:grid-cols-[minmax(0,1fr)_22rem]">
        <Curve
          title={label}
          description="Recorded play, re-scored at every value."
          footer={assumption && <p className="text-xs text-muted">{assumption}</p>}
          actions={csv}
          xLabel={swept.axis}
          yLabel={label}
          unit={unit}
          height={300}
          color={few ? CHART_MUTED : undefined}
          sample={`${formatNumber(curve[0]?.n ?? 0)} ${of}, ${plural(players, 'player')}`}
          points={curve.map((point) => ({ ...point, x: point.threshold }))}
          onPick={(at) => setTried(curve[at]?.threshold)}
        >
          <Mark x={current} label={`Now ${current}`} />
          {index >= 0 && tried !== current && (
            <Mark x={tried} row={1} label={`Trying ${tried}`} color={CHART_COLORS[1]} />
          )}
          {target !== undefined && <Mark y={target} label="Target" color={CHART_COLORS[2]} />}
        </Curve>
        <Card title="Choose a value" description="Name a target, or drag the slider.">
          <div className="flex flex-col gap-4">
            <TargetInput label="Target" unit={unit} initial={target} onChange={setTarget} />
            {few && <Notice tone="warn">Nothing is recommended until {MIN_PLAYERS} players have played.</Notice>}
            {best && (
              <Notice tone="good">
                <b className="font-semibold">
                  {best.threshold === current ? 'Keep' : 'Recommended:'} {best.threshold}.
                </b>{' '}
                It comes nearest, with {formatValue(best.value, unit)}. <ConfidenceBadge confidence={confidence} />
                {best.threshold !== current && (
                  <ProposeButton className="mt-2 w-full" onClick={() => setTried(best.threshold)}>
                    Preview {best.threshold}
                  </ProposeButton>
                )}
              </Notice>
            )}
            <Input
              type="range"
              label={`${swept.label}: ${tried}`}
              aria-valuetext={String(tried)}
              max={curve.length - 1}
              value={Math.max(0, index)}
              onChange={(event) => setTried(curve[event.target.valueAsNumber]?.threshold)}
            />
            <div className="grid grid-cols-2 gap-4">
              {stat(current, 'Now')}
              {tried !== current && stat(tried, 'Trying')}
            </div>
          </div>
        </Card>
      </div>
      {tried !== current && (
        <Proposal changes={{ [rule]: tried }} reason={`${swept.label} from ${current} to ${tried}`} />
      )}
    </>
  );
}

function Threshold({ swept }: { swept: Swept }): ReactNode {
  const { game, filter } = useScope();
  const request = { params: { game }, query: { ...filter, rule: swept.rule } };
  const csv = <CsvButton name={swept.rule} route={getThreshold} request={request} />;
  return (
    <Answered query={useLive(getThreshold, request, SLOW_REFRESH_MS)}>
      {(answer) => (answer.players === 0 ? <NoPlay /> : <Sweep swept={swept} answer={answer} csv={csv} />)}
    </Answered>
  );
}

export function ThresholdsPage(): ReactNode {
  const { thresholds } = useScope().description;
  const wanted = useUrlText('rule');
  const swept = thresholds.find(({ rule }) => rule === wanted) ?? thresholds[0];
  if (!swept) return null;
  return (
    <>
      <Tabs
        label="Threshold"
        className="self-start"
        value={swept.rule}
        options={thresholds.map(({ rule, label }) => ({ value: rule, label }))}
        onChange={(next) => setUrl({ rule: next, target: null, try: null })}
      />
      <Threshold key={swept.rule} swept={swept} />
    </>
  );
}
