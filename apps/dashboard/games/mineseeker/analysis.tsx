import type { ReactNode } from 'react';
import type { Click } from '#engines/mineseeker/analysis';
import { squareName } from '#engines/mineseeker/board';
import { percentOf } from '#engines/mineseeker/review';
import type { BombSquare } from '#engines/mineseeker/worth';
import type { AnalysisUi, ReplayPosition } from '@/game-ui/contract';
import { formatNumber, formatPercent } from '@/ui/format';

const signed = (value: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: 1, signDisplay: 'exceptZero' });

function describeTarget(target: Click | BombSquare): string {
  const worth =
    'probability' in target ? `${percentOf(target.probability)}%` : `${formatNumber(target.expectedMines)} mines`;
  return `${squareName(target)} · ${worth}`;
}

function StepDetail({ replay }: { replay: ReplayPosition<'mineseeker'> }): ReactNode {
  const review = replay.analysis?.steps[replay.seq]?.review;
  if (!review) return null;
  const { chosen, best, bestBomb } = review;
  const targets = { Played: chosen, 'Best click': best, 'Best bomb': bestBomb };
  return (
    <>
      <dl className="grid grid-cols-3 gap-2 text-sm">
        {Object.entries(targets).map(
          ([name, target]) =>
            target && (
              <div key={name}>
                <dt className="text-xs text-muted">{name}</dt>
                <dd className="font-semibold tabular-nums">{describeTarget(target)}</dd>
              </div>
            ),
        )}
      </dl>
      {replay.options.heatmap && (
        <p className="mt-2 text-xs text-muted">
          The board before this move, with each cell&apos;s chance of a mine in percent. The solid ring is the move; a
          dashed one is a better move.
        </p>
      )}
    </>
  );
}

export const analysis: AnalysisUi<'mineseeker'> = {
  graph: {
    title: "Red's lead, counting certain mines",
    yLabel: 'Mines',
    format: signed,
  },
  StepDetail,
  cost: ({ review }) => review?.loss ?? 0,
  summary: ({ accuracy, luck, certainMissed, handedOver }) => [
    { label: 'Accuracy', value: accuracy === null ? '–' : formatPercent(accuracy), hint: 'Choices, luck aside' },
    { label: 'Luck', value: signed(luck), hint: 'Mines above the odds' },
    { label: 'Missed', value: `${certainMissed}`, hint: 'Certain mines left' },
    { label: 'Handed over', value: `${handedOver}`, hint: 'Mines made certain' },
  ],
};
