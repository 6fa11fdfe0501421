import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeMove } from '#game/kit/words';
import type { GameUi, ReplayPosition } from '@/game-ui/contract';
import { plural } from '@/ui/format';
import { Notice } from '@/ui/states';
import { isMove } from '../steps';
import type { Puzzle } from '../types';
import { Board, Scoreboard } from './board';
import { Lobby } from './lobby';
import { Play } from './play';
import { describeStep } from './words';

function BestNext({ replay: { analysis, seq } }: { replay: ReplayPosition<Puzzle> }): ReactNode {
  const { bestNext, value, solvable } = analysis?.steps[seq] ?? {};
  if (solvable === false) return <Notice tone="warn">The level cannot be solved from here.</Notice>;
  if (solvable === null) return <Notice tone="neutral">The solver could not search far enough from here.</Notice>;
  if (!bestNext) return null;
  return (
    <Notice tone="accent" icon={Lightbulb}>
      Best next move: <b className="font-semibold">{describeMove(bestNext)}</b>
      {typeof value === 'number' && `, with ${plural(value, 'move')} to go`}.
    </Notice>
  );
}

export const ui: GameUi<Puzzle> = {
  Lobby,
  Play,
  Board,
  Scoreboard,
  advance: 'server',
  describeStep,
  movesIn: ({ events }) => Number(events.some(isMove)) - Number(events.some(({ type }) => type === 'MoveUndone')),
  graph: {
    title: 'Points',
    yLabel: 'Points',
    series({ steps }) {
      const values = steps.map(({ view }) => view.points);
      return values.some(Boolean) ? [{ name: 'Points', color: 'var(--chart-1)', values }] : [];
    },
  },
  analysis: {
    graph: { title: 'Distance to a solution', yLabel: 'Moves to go' },
    StepDetail: BestNext,
    // Of two blunders, the one that was never taken back lost the attempt.
    cost: ({ wasted, undone }) => wasted ?? Number(!undone),
    summary: ({ moves, par, optimum, wasted, undos, fatalSeq }, moveNumber) => [
      {
        label: 'Moves',
        value: String(moves),
        hint: `${par === null ? 'No par' : `Par ${par}`}, optimum ${optimum ?? 'not known'}`,
      },
      { label: 'Moves wasted', value: String(wasted), hint: 'Leaving out those undone' },
      { label: 'Undos', value: String(undos) },
      ...(fatalSeq === null
        ? []
        : [{ label: 'Lost at', value: `Move ${moveNumber(fatalSeq)}`, hint: 'Unsolvable from there' }]),
    ],
  },
};
