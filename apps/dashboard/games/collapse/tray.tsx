import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Board } from '#engines/collapse/board';
import { plural } from '@/ui/format';
import { Arrows, type Arrow } from './arrows';
import styles from './board.module.css';
import { CELL, centre, Floor, Pieces, placeAt } from './piece';
import { describeBlock } from './words';

const RIM = 12;
const NUMBERED_RIM = 30;
const MOST_CELL_REM = 6;
const LEAST_HEIGHT_REM = 18;

interface TrayProps {
  board: Board;
  /** Numbers the columns and rows, as the analysis names cells. */
  numbered?: boolean;
  /** The blocks, and whatever lies over them. */
  children: ReactNode;
  /** HTML that is laid exactly over the cells. */
  cover?: ReactNode;
  /** Keeps the board small enough to share the window with this much of the page, in rem. */
  surroundings?: number;
  className?: string;
}

/** The floor and the walls. It takes its parent's width, and is never taller than that. */
export function Tray({ board, numbered = false, children, cover, surroundings, className }: TrayProps): ReactNode {
  const { width, height, walls, blocks } = board;
  const rim = numbered ? NUMBERED_RIM : RIM;
  const [outerWidth, outerHeight] = [width * CELL + 2 * rim, height * CELL + 2 * rim];
  const contents = blocks.length > 0 ? blocks.map(describeBlock).join(', ') : 'no blocks';
  const wallList = walls.map(({ x, y }) => ` (${x}, ${y})`).join();
  const room = `max(${LEAST_HEIGHT_REM}rem, 100dvh - ${surroundings}rem) * ${outerWidth / outerHeight}`;
  const maxWidth = surroundings && `min(${width * MOST_CELL_REM}rem, ${room})`;
  return (
    <div
      className={clsx(styles.board, 'relative mx-auto select-none', className)}
      style={{ width: `${100 * Math.min(1, outerWidth / outerHeight)}%`, maxWidth }}
    >
      <svg
        role="img"
        aria-label={`A ${width} by ${height} board with ${contents}; ${plural(walls.length, 'wall')}${wallList}`}
        viewBox={`${-rim} ${-rim} ${outerWidth} ${outerHeight}`}
        className="block w-full"
      >
        <rect x={-rim} y={-rim} width={outerWidth} height={outerHeight} rx={26} fill="var(--tray)" />
        <Floor width={width} height={height} fill="var(--floor)" />
        {walls.map((wall) => (
          <g key={`${wall.x} ${wall.y}`} transform={placeAt(wall)}>
            <rect x={-48} y={-48} width={96} height={96} rx={9} fill="var(--wall)" />
            <path d="M-48-16h96M-48 16h96M-14-48v32M18-16v32M-14 16v32" stroke="var(--wall-mark)" strokeWidth={3} />
          </g>
        ))}
        {numbered && (
          <g fill="var(--plain)" opacity={0.7} fontSize={19} fontWeight={600} textAnchor="middle">
            {Array.from({ length: width }, (_, x) => (
              <text key={x} x={centre(x)} y={-7}>
                {x}
              </text>
            ))}
            {Array.from({ length: height }, (_, y) => (
              <text key={y} x={-14} y={centre(y)} dy="0.35em">
                {y}
              </text>
            ))}
          </g>
        )}
        {children}
      </svg>
      {cover && (
        <div className="absolute" style={{ inset: `${(100 * rim) / outerHeight}% ${(100 * rim) / outerWidth}%` }}>
          {cover}
        </div>
      )}
    </div>
  );
}

interface BoardPictureProps extends Pick<TrayProps, 'board' | 'className'> {
  arrows?: readonly Arrow[];
}

/** A board at rest, with any moves drawn on it. */
export function BoardPicture({ board, arrows = [], ...rest }: BoardPictureProps): ReactNode {
  return (
    <Tray board={board} {...rest}>
      <Pieces blocks={board.blocks} />
      <Arrows board={board} arrows={arrows} />
    </Tray>
  );
}
