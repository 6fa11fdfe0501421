import { useState, type CSSProperties, type ReactNode } from 'react';
import { boardKey, type Block, type Board, type Cell } from '#engines/collapse/board';
import styles from './board.module.css';
import { CELL, LOOKS, Piece, placeAt } from './piece';
import { slideMs, transitionBetween, type Transition } from './transition';

const SPARK_ANGLES = [15, 60, 105, 150, 195, 240, 285, 330];

interface Props {
  board: Board;
  /** The block that moved to bring this board about. */
  mover: number | undefined;
  /** Falls when a replay is stepped backwards. */
  step: number;
}

interface Scene extends Props {
  readonly earlier: readonly Block[];
  readonly transition: Transition | null;
  /** Changing it as a key starts the animations afresh. */
  readonly take: number;
}

/** The blocks, animated from whichever board was on show before. */
export function MovingBlocks(props: Props): ReactNode {
  const { board, mover, step } = props;
  const [scene, setScene] = useState<Scene>({ ...props, earlier: [], transition: null, take: 0 });
  if (boardKey(board) !== boardKey(scene.board)) {
    const transition = transitionBetween(scene.board, board, step < scene.step ? scene.mover : mover);
    setScene({ ...props, earlier: scene.board.blocks, transition, take: scene.take + 1 });
  }

  const { events, backwards = false } = scene.transition ?? {};
  const [slid, collision] = events ?? [];
  const has = (blocks: readonly Block[], { id }: Block): boolean => blocks.some((block) => block.id === id);
  const gone = collision ? scene.earlier.filter((block) => !has(board.blocks, block)) : [];
  const travel = (block: Block): Cell | undefined =>
    block.id === slid?.blockId ? (backwards ? slid.to : slid.from) : undefined;

  return (
    <g key={scene.take} style={{ '--slide': `${events ? slideMs(events) : 0}ms` } as CSSProperties}>
      {gone.map((block) => (
        <Sprite
          key={block.id}
          block={block.id === slid?.blockId ? { ...block, ...slid.to } : block}
          from={travel(block)}
          effect={backwards ? styles.shrink : styles.burst}
          sparks={!backwards}
        />
      ))}
      {board.blocks.map((block) => {
        const isNew = collision !== undefined && !has(scene.earlier, block);
        const effect = backwards ? styles.appear : styles.spring;
        return (
          <g key={block.id} data-block={block.color}>
            <Sprite block={block} from={travel(block)} effect={isNew ? effect : undefined} />
          </g>
        );
      })}
    </g>
  );
}

function Sprite(props: { block: Block; from?: Cell; effect?: string; sparks?: boolean }): ReactNode {
  const { block, from, effect, sparks } = props;
  const start = from && { '--from-x': `${(from.x - block.x) * CELL}px`, '--from-y': `${(from.y - block.y) * CELL}px` };
  return (
    <g transform={placeAt(block)}>
      <g className={from && styles.slide} style={start as CSSProperties | undefined}>
        <g className={effect}>
          <Piece color={block.color} />
        </g>
      </g>
      {sparks &&
        SPARK_ANGLES.map((angle) => (
          <g key={angle} transform={`rotate(${angle})`}>
            <circle r={7} fill={LOOKS[block.color].fill} className={styles.spark} />
          </g>
        ))}
    </g>
  );
}
