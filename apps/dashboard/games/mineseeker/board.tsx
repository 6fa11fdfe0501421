import { Star } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  ALL_CELLS,
  BOMB_REACH,
  cellOf,
  COVERED,
  markAt,
  paint,
  UNCLAIMED,
  type Board as Cells,
  type Square,
} from '#engines/mineseeker/board';
import { betterMove } from '#engines/mineseeker/review';
import { totalPoints } from '#engines/mineseeker/scoring';
import type { PublicMove } from '#engines/mineseeker/show';
import { minesLeft } from '#engines/mineseeker/view';
import type { BoardProps, ReplayPosition } from '@/game-ui/contract';
import styles from './board.module.css';
import { Grid, Ring, type Controls } from './grid';
import { moveIn } from './steps';

interface Props extends Omit<BoardProps<'mineseeker'>, 'match'> {
  controls?: Controls;
  /** Where the bomb would land. */
  aim?: Square | null;
}

export function Board({ view, events, thumbnail, replay, controls, aim }: Props): ReactNode {
  const { lastMove, seats } = view;
  const move = thumbnail ? undefined : moveIn(events);
  const analysed = replay?.analysis?.steps[replay.seq];
  const heat = replay?.options.heatmap ? analysed?.probabilities : null;
  const better = analysed?.review && analysed.grade !== 'best' ? betterMove(analysed.review) : null;
  const points = move && 'bonuses' in move ? totalPoints(move.bonuses) : 0;

  return (
    <Grid
      board={replay ? replayCells(replay, heat ? replay.seq - 1 : replay.seq) : view.board}
      label={`Minefield: red ${seats.red.mines}, blue ${seats.blue.mines}, ${minesLeft(view)} mines left`}
      fresh={move && !heat ? cellsChangedBy(move) : []}
      heat={heat}
      controls={controls}
      small={thumbnail}
    >
      {lastMove && !thumbnail && (
        <Ring kind="last" at={lastMove} reach={lastMove.bomb ? BOMB_REACH : 0}>
          {points > 0 && !heat && (
            <span key={cellOf(lastMove)} className={styles.earned}>
              +{points}
            </span>
          )}
        </Ring>
      )}
      {better && (
        <Ring kind="better" at={better} reach={'expectedMines' in better ? BOMB_REACH : 0}>
          {!heat && <Star className="absolute inset-0 m-auto size-3/4 max-w-[4cqw] fill-white text-white" />}
        </Ring>
      )}
      {aim && <Ring kind="aim" at={aim} reach={BOMB_REACH} />}
    </Grid>
  );
}

function cellsChangedBy(move: PublicMove): readonly number[] {
  if (move.type === 'MineFound') return [cellOf(move)];
  return move.type === 'BombDropped' ? [...move.claimed, ...move.cells] : move.cells;
}

/** The last step of a finished match shows every mine, claimed or not. */
function replayCells({ steps, options }: ReplayPosition<'mineseeker'>, seq: number): Cells {
  const board = steps[seq]?.view.board ?? [];
  const last = steps.at(-1)?.view.board;
  if (!options.mines || !last) return board;
  const hidden = ALL_CELLS.filter((cell) => markAt(board, cell) === COVERED && /[RB*]/.test(markAt(last, cell)));
  return paint(board, hidden, UNCLAIMED);
}
