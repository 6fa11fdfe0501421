import { advance } from '#engines/collapse/advance';
import { encodePush } from '#engines/collapse/push-code';
import type { GameUi } from '@/game-ui/contract';
import { Board } from './board';
import { Lobby } from './lobby';
import { Play } from './play';
import { Scoreboard } from './score';
import { describeStep } from './words';

export const ui: GameUi<'collapse'> = {
  Lobby,
  Play,
  Board,
  Scoreboard,
  advance: (view, { events }) => events.reduce(advance, view),
  describeStep,
  movesIn: ({ events: [event] }) => Number(event?.type === 'BlockSlid') - Number(event?.type === 'MoveUndone'),
  findStep: ({ steps }, code) =>
    steps.findIndex(({ events }, seq) => {
      const [slid, before] = [events.find((event) => event.type === 'BlockSlid'), steps[seq - 1]];
      return slid && before && encodePush(before.view.blocks, { ...slid.from, direction: slid.direction }) === code;
    }),
  graph: {
    title: 'Blocks on the board',
    yLabel: 'Blocks',
    series: ({ steps }) => [
      { name: 'Blocks', color: 'var(--chart-1)', values: steps.map(({ view }) => view.blocks.length) },
    ],
  },
  replayOptions: [{ key: 'best', label: 'Best next move', needs: 'analysis' }],
  analysis: {
    graph: { title: 'Distance to a solution', yLabel: 'Moves to go' },
    // Of two blunders, the one that was never taken back lost the attempt.
    cost: ({ wasted, undone }) => wasted ?? Number(!undone),
    summary: ({ moves, par, optimum, wasted, undos, hints, fatalSeq }, moveNumber) => [
      { label: 'Moves', value: String(moves), hint: `Par ${par}, optimum ${optimum}` },
      { label: 'Moves wasted', value: String(wasted), hint: 'Leaving out those undone' },
      { label: 'Undos', value: String(undos) },
      { label: 'Hints', value: String(hints) },
      ...(fatalSeq === null
        ? []
        : [{ label: 'Lost at', value: `Move ${moveNumber(fatalSeq)}`, hint: 'Unsolvable from there' }]),
    ],
  },
};
