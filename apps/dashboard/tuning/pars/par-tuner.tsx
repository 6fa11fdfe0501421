import clsx from 'clsx';
import type { ReactNode } from 'react';
import { getParAdvice } from '#protocol/analytics';
import type { Chart } from '#protocol/figures';
import type { ResponseOf } from '#protocol/route';
import type { GamePanels } from '@/game-ui/contract';
import { Current } from '@/reports/answered';
import { drawBars } from '@/reports/charts/bars';
import { Distribution } from '@/reports/charts/distribution';
import { Mark } from '@/reports/charts/parts';
import { ConfidenceBadge, FigureStat } from '@/reports/measured';
import { useLive, useScope } from '@/reports/scope';
import { Card } from '@/ui/card';
import { CHART_COLORS, CHART_MUTED } from '@/ui/chart';
import { Input } from '@/ui/field';
import { plural } from '@/ui/format';
import { Notice } from '@/ui/states';
import { Proposal, ProposeButton } from '../proposal/proposal';
import { useKeptNumber } from '../target-input';
import { explainPar, parChanges, parName, useParTarget, VERDICTS } from './par-advice';

type Advice = ResponseOf<typeof getParAdvice>;

/** How far the slider runs past the largest par that anything speaks for. */
const SLIDER_ROOM = 4;
const WITH_PICTURE = 'md:grid-cols-2 xl:grid-cols-[16rem_minmax(0,1fr)_21rem] md:max-xl:*:last:col-span-2';

const [WITHIN_PAR, OVER_PAR, FAR_OVER_PAR] = CHART_COLORS;
const STAR_COLORS = [CHART_MUTED, FAR_OVER_PAR, OVER_PAR, WITHIN_PAR];
const STAR_LEGEND = STAR_COLORS.map((color, stars) => ({ label: '★'.repeat(stars) || 'No stars', color })).reverse();
const PLAIN_LEGEND = [
  { label: '★★★', color: WITHIN_PAR },
  { label: 'Over par', color: OVER_PAR },
  { label: 'No stars', color: CHART_MUTED },
];

interface ParTunerProps {
  id: string;
  moves: Chart;
  panels: GamePanels;
}

function MovesChart({
  moves: chart,
  panels,
  advice,
  par,
}: Omit<ParTunerProps, 'id'> & { advice: Advice; par: number }): ReactNode {
  const { rules } = useScope().current;
  const { optimum, currentPar } = advice;
  const bars = drawBars(chart.bars).map((bar) => {
    const moves = Number.parseInt(bar.label);
    if (Number.isNaN(moves)) return bar;
    const stars = panels.stars?.(moves, par, rules);
    if (stars === undefined) return { ...bar, color: moves <= par ? WITHIN_PAR : OVER_PAR };
    return { ...bar, color: STAR_COLORS[stars] ?? CHART_MUTED, remark: plural(stars, 'star') };
  });
  const marks = new Map(optimum === null ? [] : [[optimum, 'Optimum']]);
  marks.set(currentPar, currentPar === optimum ? 'Optimum, par' : 'Par');
  if (par !== currentPar) marks.set(par, par === optimum ? 'Optimum, trying' : 'Trying');
  return (
    <Distribution chart={chart} bars={bars} legend={panels.stars ? STAR_LEGEND : PLAIN_LEGEND} height={280}>
      {[...marks]
        .filter(([moves]) => bars.some(({ label }) => label === String(moves)))
        .map(([moves, label], row) => (
          <Mark key={moves} x={String(moves)} label={label} row={row} />
        ))}
    </Distribution>
  );
}

function ThreeStars({ advice, par, label }: { advice: Advice; par: number; label: string }): ReactNode {
  const point = advice.curve.findLast((candidate) => par === 0 || candidate.par <= par);
  const measure = { value: point?.share ?? null, low: point?.low, high: point?.high, n: advice.players };
  return <FigureStat figure={{ key: label, label, unit: 'share', of: 'first attempts', ...measure }} />;
}

interface ControlsProps {
  advice: Advice;
  par: number;
  onPar: (par: number) => void;
}

function Controls({ advice, par, onPar }: ControlsProps): ReactNode {
  const { verdict, par: recommended, optimum, curve, currentPar, confidence } = advice;
  const least = Math.max(1, optimum ?? curve[0]?.par ?? currentPar);
  const [headline, reason] = explainPar(advice, advice.target);
  return (
    <>
      <Notice tone={VERDICTS[verdict].tone}>
        <b className="font-semibold">{headline}</b> {reason}{' '}
        {confidence === 'provisional' && <ConfidenceBadge confidence={confidence} />}
        {verdict === 'change' && recommended !== null && (
          <ProposeButton className="mt-2 w-full" onClick={() => onPar(recommended)}>
            Preview par {recommended}
          </ProposeButton>
        )}
      </Notice>
      <Input
        type="range"
        label={`Par: ${parName(par)}`}
        min={least}
        max={Math.max(currentPar, advice.rangeHigh ?? recommended ?? least, 2 * least) + SLIDER_ROOM}
        value={par}
        onChange={({ target }) => onPar(target.valueAsNumber)}
      />
      <div className="grid grid-cols-2 gap-4">
        <ThreeStars
          advice={advice}
          par={currentPar}
          label={`★★★ now, ${currentPar ? `at ${currentPar}` : 'with no par'}`}
        />
        {par !== currentPar && <ThreeStars advice={advice} par={par} label={`★★★ at ${par}`} />}
      </div>
    </>
  );
}

export function ParTuner({ id, moves, panels }: ParTunerProps): ReactNode {
  const { game, description, filter } = useScope();
  const { target, input } = useParTarget();
  const [tried, setTried] = useKeptNumber('try');
  return (
    <Current query={useLive(getParAdvice, { params: { game }, query: { ...filter, level: id, target } })}>
      {(advice) => {
        const { optimum, currentPar } = advice;
        const par = tried ?? currentPar;
        return (
          <>
            <div
              className={clsx('grid gap-4', panels.LevelPicture ? WITH_PICTURE : 'lg:grid-cols-[minmax(0,1fr)_21rem]')}
            >
              {panels.LevelPicture && (
                <Card
                  title="The board"
                  description={
                    optimum === null
                      ? currentPar
                        ? `Par ${currentPar}`
                        : 'No par'
                      : `Optimum ${optimum} · par ${parName(currentPar)}`
                  }
                >
                  <panels.LevelPicture id={id} />
                </Card>
              )}
              <MovesChart moves={moves} panels={panels} advice={advice} par={par} />
              <Card title="Tune the par">
                <div className="flex flex-col gap-4">
                  {input}
                  <Controls advice={advice} par={par} onPar={setTried} />
                </div>
              </Card>
            </div>
            {par !== currentPar && (
              <Proposal
                changes={parChanges(description, [[id, par]])}
                inForce={parChanges(description, [[id, currentPar]])}
                reason={`Par of ${id} from ${parName(currentPar)} to ${par}`}
                level={id}
              />
            )}
          </>
        );
      }}
    </Current>
  );
}
