import clsx from 'clsx';
import type { ReactNode } from 'react';
import { getParAdvice } from '#protocol/analytics';
import type { Chart } from '#protocol/figures';
import type { ResponseOf } from '#protocol/route';
import type { GamePanels } from '@/game-ui/contract';
import { Current } from '@/reports/answered';
import { drawBars, type Drawn } from '@/reports/charts/bars';
import { Distribution } from '@/reports/charts/distribution';
import { Mark } from '@/reports/charts/parts';
import { ConfidenceBadge, FigureStat } from '@/reports/measured';
import { useLive, useScope } from '@/reports/scope';
import { useWords } from '@/reports/words';
import { Card } from '@/ui/card';
import { CHART_COLORS, CHART_MUTED } from '@/ui/chart';
import { Input } from '@/ui/field';
import { plural } from '@/ui/format';
import { Notice } from '@/ui/states';
import { Proposal, ProposeButton } from '../proposal/proposal';
import { useKeptNumber } from '../target-input';
import { explainPar, PAR_TEXT, parChanges, parName, useParTarget, VERDICTS } from './par-advice';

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

const REPORTED_LEGEND = [
  { label: 'Within par', color: WITHIN_PAR },
  { label: 'Over par', color: OVER_PAR },
];
const SPLIT = { label: 'Some within par', color: FAR_OVER_PAR };

/** The least and the most moves that a bar stands for, as "7" or "40–49"; null for one that counts no moves. */
function rangeOf({ label }: Drawn): readonly [number, number] | null {
  const [, least, most = least] = /^(\d+)(?:–(\d+))?/.exec(label) ?? [];
  return least === undefined ? null : [Number(least), Number(most)];
}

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
  const { current, description } = useScope();
  const words = useWords();
  const { optimum, currentPar } = advice;
  const bars = drawBars(chart.bars).map((bar) => {
    const range = rangeOf(bar);
    if (!range) return { ...bar, color: CHART_MUTED };
    const [moves, most] = range;
    if (description.reported && par === 0) return bar;
    const stars = panels.stars?.(moves, par, current.rules);
    if (stars === undefined) return { ...bar, color: most <= par ? WITHIN_PAR : moves <= par ? SPLIT.color : OVER_PAR };
    return { ...bar, color: STAR_COLORS[stars] ?? CHART_MUTED, remark: plural(stars, 'star') };
  });
  const named = [
    [optimum, words.optimum],
    [currentPar || null, 'Par'],
    [par === currentPar ? null : par || null, 'Trying'],
  ] as const;
  const marks = new Map<string, string>();
  for (const [moves, name] of named) {
    const at = bars.find((bar) => {
      const range = rangeOf(bar);
      return range && moves !== null && range[0] <= moves && moves <= range[1];
    })?.label;
    if (at !== undefined) marks.set(at, marks.has(at) ? `${marks.get(at)}, ${name.toLowerCase()}` : name);
  }
  const reportedLegend =
    par === 0 ? [] : [...REPORTED_LEGEND, ...(bars.some(({ color }) => color === SPLIT.color) ? [SPLIT] : [])];
  const legend = description.reported ? reportedLegend : panels.stars ? STAR_LEGEND : PLAIN_LEGEND;
  return (
    <Distribution chart={chart} bars={bars} legend={legend} height={280}>
      {[...marks].map(([at, label], row) => (
        <Mark key={at} x={at} label={label} row={row} />
      ))}
    </Distribution>
  );
}

function MadePar({ advice, par, label }: { advice: Advice; par: number; label: string }): ReactNode {
  if (useScope().description.reported && par === 0) return null;
  const point = advice.curve.findLast((candidate) => par === 0 || candidate.par <= par);
  // A reported game's par may lie below every win.
  const value = point?.share ?? (advice.curve.length > 0 && advice.optimum !== null ? 0 : null);
  const measure = { value, low: point?.low, high: point?.high, n: advice.players };
  return <FigureStat figure={{ key: label, label, unit: 'share', of: 'first attempts', ...measure }} />;
}

interface ControlsProps {
  advice: Advice;
  par: number;
  onPar: (par: number) => void;
}

function Controls({ advice, par, onPar }: ControlsProps): ReactNode {
  const { verdict, par: recommended, optimum, curve, currentPar, confidence } = advice;
  const { description } = useScope();
  const { madeParSign } = useWords();
  const least = Math.max(1, optimum ?? curve[0]?.par ?? currentPar);
  const [headline, reason] = explainPar(advice, advice.target, description);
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
      {description.reported ? (
        <Input
          label="Par"
          hint="Type today’s, or one to try."
          inputMode="numeric"
          autoComplete="off"
          placeholder="none"
          value={par || ''}
          onChange={({ target }) => PAR_TEXT.test(target.value) && onPar(Number(target.value))}
        />
      ) : (
        <Input
          type="range"
          label={`Par: ${parName(par)}`}
          min={least}
          max={Math.max(currentPar, advice.rangeHigh ?? recommended ?? least, 2 * least) + SLIDER_ROOM}
          value={par}
          onChange={({ target }) => onPar(target.valueAsNumber)}
        />
      )}
      <div className="grid grid-cols-2 gap-4">
        <MadePar
          advice={advice}
          par={currentPar}
          label={`${madeParSign} now, ${currentPar ? `at ${currentPar}` : 'with no par'}`}
        />
        {par !== currentPar && <MadePar advice={advice} par={par} label={`${madeParSign} at ${par}`} />}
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
                reason={`Par of ${id} from ${parName(currentPar)} to ${parName(par)}`}
                level={id}
                onSaved={() => setTried(undefined)}
              />
            )}
          </>
        );
      }}
    </Current>
  );
}
