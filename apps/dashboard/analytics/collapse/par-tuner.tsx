import type { ReactNode } from 'react';
import { starsFor } from '#engines/collapse/stars';
import type { Rules } from '#engines/collapse/rules';
import { getPar } from '#protocol/games/collapse';
import type { Chart } from '#protocol/figures';
import type { ResponseOf } from '#protocol/route';
import { explainPar, parChanges, useParTarget, VERDICTS } from '@/tuning/par-advice';
import { Proposal, showProposal } from '@/tuning/proposal';
import { useKeptNumber } from '@/tuning/target-input';
import { Notice } from '@/ui/badge';
import { Button } from '@/ui/button';
import { Card } from '@/ui/card';
import { CHART_COLORS, CHART_MUTED } from '@/ui/chart';
import { Input } from '@/ui/field';
import { plural } from '@/ui/format';
import { Current } from '../answered';
import { drawBars } from '../charts/bars';
import { Distribution } from '../charts/distribution';
import { Mark } from '../charts/parts';
import { ConfidenceBadge, FigureStat } from '../measured';
import { useLive, useScope } from '../scope';

type Advice = ResponseOf<typeof getPar>;

/** How far the slider runs past the largest par that anything speaks for. */
const SLIDER_ROOM = 4;

const STAR_COLORS = { 3: CHART_COLORS[0], 2: CHART_COLORS[1], 1: CHART_COLORS[2] };
const LEGEND = [
  ...([3, 2, 1] as const).map((stars) => ({ label: '★'.repeat(stars), color: STAR_COLORS[stars] })),
  { label: 'No stars', color: CHART_MUTED },
];

function MovesChart({ chart, advice, par }: { chart: Chart; advice: Advice; par: number }): ReactNode {
  const { twoStarSlack } = useScope().current.rules as Rules;
  const { optimum, currentPar } = advice;
  const bars = drawBars(chart.bars).map((bar) => {
    const moves = Number.parseInt(bar.label);
    if (Number.isNaN(moves)) return bar;
    const stars = starsFor(moves, { par, twoStarSlack });
    return { ...bar, color: STAR_COLORS[stars], remark: plural(stars, 'star') };
  });
  const marks = new Map(optimum === null ? [] : [[optimum, 'Optimum']]);
  marks.set(currentPar, currentPar === optimum ? 'Optimum, par' : 'Par');
  if (par !== currentPar) marks.set(par, par === optimum ? 'Optimum, trying' : 'Trying');
  return (
    <Distribution chart={chart} bars={bars} legend={LEGEND} height={280}>
      {[...marks]
        .filter(([moves]) => bars.some(({ label }) => label === String(moves)))
        .map(([moves, label], row) => (
          <Mark key={moves} x={String(moves)} label={label} row={row} />
        ))}
    </Distribution>
  );
}

function ThreeStars({ advice, par, label }: { advice: Advice; par: number; label: string }): ReactNode {
  const point = advice.curve.findLast((candidate) => candidate.par <= par);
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
  const least = optimum ?? curve[0]?.par ?? currentPar;
  const [headline, reason] = explainPar(advice, advice.target);
  return (
    <>
      <Notice tone={VERDICTS[verdict].tone}>
        <b className="font-semibold">{headline}</b> {reason}{' '}
        {confidence === 'provisional' && <ConfidenceBadge confidence={confidence} />}
        {verdict === 'change' && recommended !== null && (
          <Button
            size="sm"
            variant="primary"
            className="mt-2 w-full"
            onClick={() => {
              onPar(recommended);
              showProposal();
            }}
          >
            Preview par {recommended}
          </Button>
        )}
      </Notice>
      <Input
        type="range"
        label={`Par: ${par}`}
        min={least}
        max={Math.max(currentPar, advice.rangeHigh ?? recommended ?? least, 2 * least) + SLIDER_ROOM}
        value={par}
        onChange={({ target }) => onPar(target.valueAsNumber)}
      />
      <div className="grid grid-cols-2 gap-4">
        <ThreeStars advice={advice} par={currentPar} label={`★★★ now, at ${currentPar}`} />
        {par !== currentPar && <ThreeStars advice={advice} par={par} label={`★★★ at ${par}`} />}
      </div>
    </>
  );
}

interface ParTunerProps {
  id: string;
  moves: Chart | undefined;
  board: ReactNode;
}

export function ParTuner({ id, moves, board }: ParTunerProps): ReactNode {
  const { target, input } = useParTarget();
  const [tried, setTried] = useKeptNumber('try');
  return (
    <Current query={useLive(getPar, { query: { ...useScope().filter, level: id, target } })}>
      {(advice) => {
        const { optimum, currentPar } = advice;
        const par = tried ?? currentPar;
        return (
          <>
            <div className="grid gap-4 md:grid-cols-2 xl:grid-cols-[16rem_minmax(0,1fr)_21rem] md:max-xl:*:last:col-span-2">
              <Card
                title="The board"
                description={optimum === null ? `Par ${currentPar}` : `Optimum ${optimum} · par ${currentPar}`}
              >
                {board}
              </Card>
              {moves && <MovesChart chart={moves} advice={advice} par={par} />}
              <Card title="Tune the par">
                <div className="flex flex-col gap-4">
                  {input}
                  <Controls advice={advice} par={par} onPar={setTried} />
                </div>
              </Card>
            </div>
            {par !== currentPar && (
              <Proposal
                changes={parChanges([[id, par]])}
                inForce={parChanges([[id, currentPar]])}
                reason={`Par of ${id} from ${currentPar} to ${par}`}
                level={id}
              />
            )}
          </>
        );
      }}
    </Current>
  );
}
