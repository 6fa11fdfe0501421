import type { ReactNode } from 'react';
import { share } from '#analytics/rates';
import type { Board, Color } from '#engines/collapse/board';
import { boardOf, type ShownLevel } from '#engines/collapse/level-forms';
import { encodePush } from '#engines/collapse/push-code';
import { starsFor } from '#game/stars';
import { getLevel } from '#protocol/catalog';
import { getCommonMoves, type CommonMove } from '#protocol/games/collapse';
import type { GamePanels } from '@/game-ui/contract';
import { Current } from '@/reports/answered';
import { formatInterval, formatValue } from '@/reports/format';
import { MatchesButton } from '@/reports/match-sample';
import { SLOW_REFRESH_MS, useLive, useScope } from '@/reports/scope';
import { Card } from '@/ui/card';
import { formatNumber, plural } from '@/ui/format';
import { Loaded } from '@/ui/states';
import { BoardPicture } from './tray';
import { describeEvent } from './words';

const MOST_SHOWN = 3;

function rateText(successes: number, n: number): string {
  const rate = share(successes, n);
  return `${formatValue(rate.value, 'share')} (${formatInterval(rate, 'share')})`;
}

interface MovesProps {
  title: string;
  description: string;
  none: string;
  tone: 'plain' | 'worse';
  board: Board;
  moves: readonly CommonMove[];
  attempts: number;
}

function Moves({ title, description, none, tone, board, moves, attempts }: MovesProps): ReactNode {
  return (
    <Card title={title} description={description}>
      {moves.length === 0 && <p className="text-sm text-muted">{none}</p>}
      <ol aria-label={title} className="grid grid-cols-2 gap-4 sm:grid-cols-3">
        {moves.slice(0, MOST_SHOWN).map(({ blocks, push, slice, ...made }) => {
          const mover = blocks.find(({ x, y }) => x === push.x && y === push.y);
          const name = `Push ${mover?.color} ${push.direction}`;
          const placed = blocks.map((block, id) => ({ ...block, id, color: block.color as Color }));
          return (
            <li key={slice} className="text-sm">
              <BoardPicture board={{ ...board, blocks: placed }} arrows={[{ ...push, tone, title: name }]} />
              <p className="mt-2 font-semibold">{name}</p>
              <MatchesButton behind={{ slice, title: `${title}: ${name.toLowerCase()}`, at: encodePush(placed, push) }}>
                {formatNumber(made.attempts)} of {plural(attempts, 'attempt')}
              </MatchesButton>
              <p className="mt-1 text-xs text-muted">{rateText(made.solved, made.attempts)} of them solved it</p>
            </li>
          );
        })}
      </ol>
    </Card>
  );
}

function WithBoard({ id, children }: { id: string; children: (board: Board) => ReactNode }): ReactNode {
  const query = useLive(getLevel, { params: { game: 'collapse', id } }, SLOW_REFRESH_MS);
  return <Loaded query={query}>{(level) => children(boardOf(level as ShownLevel))}</Loaded>;
}

function CommonMoves({ id, board }: { id: string; board: Board }): ReactNode {
  const query = useLive(getCommonMoves, { params: { id }, query: useScope().filter }, SLOW_REFRESH_MS);
  return (
    <Current query={query} label="Looking for openings and fatal moves">
      {({ attempts, openings, fatalMoves }) => (
        <div className="grid gap-4 lg:grid-cols-2">
          <Moves
            title="Common openings"
            description="The first push of a first attempt."
            none="Nobody has made a move yet."
            tone="plain"
            moves={openings}
            {...{ board, attempts }}
          />
          <Moves
            title="Fatal moves"
            description="Pushes after which only an undo could save the board."
            none="No first attempt has made this board unsolvable."
            tone="worse"
            moves={fatalMoves}
            {...{ board, attempts }}
          />
        </div>
      )}
    </Current>
  );
}

export const panels: GamePanels<'collapse'> = {
  LevelPicture: ({ id }) => (
    <WithBoard id={id}>{(board) => <BoardPicture board={board} className="max-w-72" />}</WithBoard>
  ),
  LevelPanel: ({ id }) => <WithBoard id={id}>{(board) => <CommonMoves id={id} board={board} />}</WithBoard>,
  stars: (moves, par, { twoStarSlack }) => starsFor(moves, { par, twoStarSlack }),
  // A gate that holds nobody more or less is news too: it is what a par's change puts at risk.
  alwaysPreviewed: (key) => key.startsWith('gate:'),
  describeEvent(event) {
    if (event.type === 'AttemptStarted') return [`Level ${event.level} started`, `with par ${event.par}`];
    return [describeEvent(event), event.type === 'HintRevealed' ? `“${event.text}”` : ''];
  },
};
