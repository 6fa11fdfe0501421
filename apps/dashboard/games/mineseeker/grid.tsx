import clsx from 'clsx';
import type { ComponentProps, CSSProperties, ReactNode } from 'react';
import { cellOf, CLAIMED, columnName, isClue, SIZE, squareName, UNCLAIMED } from '#engines/mineseeker/board';
import type { Board, Square } from '#engines/mineseeker/board';
import { percentOf } from '#engines/mineseeker/review';
import styles from './board.module.css';

/** What makes the board playable. */
export interface Controls {
  /** The one cell that Tab stops at. */
  readonly cursor: number;
  readonly marks: ReadonlySet<number>;
  readonly ready: boolean;
  readonly aiming: boolean;
  /** They hear every cell; a cell's number is in its `data-cell`. */
  readonly handlers: ComponentProps<'div'>;
}

interface GridProps {
  board: Board;
  label: string;
  /** Cells that have just changed, in the order in which they should appear. */
  fresh: readonly number[];
  heat?: readonly (readonly (number | null)[])[] | null;
  controls?: Controls;
  small?: boolean;
  /** Rings, laid over the cells. */
  children: ReactNode;
}

const LINES = Array.from({ length: SIZE }, (_, line) => line);
const FLOOD_MS = 260;
/** Well above the fifth of all cells that hold a mine. */
const LIKELY = 0.3;

const STATE_NAMES = {
  covered: 'covered',
  marked: 'marked',
  mine: 'unclaimed mine',
  red: "red's mine",
  blue: "blue's mine",
};

function stateOf(mark: string, marked: boolean): keyof typeof STATE_NAMES | 'open' {
  if (isClue(mark)) return 'open';
  if (mark === CLAIMED.red) return 'red';
  if (mark === CLAIMED.blue) return 'blue';
  if (mark === UNCLAIMED) return 'mine';
  return marked ? 'marked' : 'covered';
}

export function Grid({ board, label, fresh, heat, controls, small, children }: GridProps): ReactNode {
  const drawCell = (square: Square): ReactNode => {
    const { row, col } = square;
    const cell = cellOf(square);
    const mark = board[row]?.[col] ?? '';
    const state = stateOf(mark, controls?.marks.has(cell) ?? false);
    const chance = heat?.[row]?.[col] ?? null;
    const order = fresh.indexOf(cell);
    const clue = state === 'open' && mark !== '0' ? mark : null;
    const look = {
      className: clsx(styles.cell, order >= 0 && styles.fresh),
      'data-cell': cell,
      'data-state': state,
      'data-alternate': (row + col) % 2 === 1 ? '' : undefined,
      'data-heat': chance === null ? undefined : chance < LIKELY ? 'unlikely' : 'likely',
      style: {
        color: clue ? `var(--clue-${clue})` : undefined,
        animationDelay: order > 0 ? `${Math.round((FLOOD_MS * order) / Math.max(fresh.length, 12))}ms` : undefined,
        '--chance': chance ?? undefined,
      } as CSSProperties,
      children: chance === null ? !small && clue : percentOf(chance),
    };
    if (!controls) return <span key={col} {...look} />;
    const name = `${squareName(square)}, ${state === 'open' ? mark : STATE_NAMES[state]}`;
    const tabIndex = cell === controls.cursor ? 0 : -1;
    return <button key={col} type="button" role="gridcell" aria-label={name} tabIndex={tabIndex} {...look} />;
  };

  return (
    <div className={clsx(styles.board, small && styles.small)}>
      <div className={styles.frame}>
        {!small && <Axes />}
        <div className={styles.field}>
          <div
            role={controls ? 'grid' : 'img'}
            aria-label={label}
            className={clsx(styles.grid, controls?.ready && styles.ready, controls?.aiming && styles.aiming)}
            {...controls?.handlers}
          >
            {LINES.map((row) => (
              <div key={row} role={controls && 'row'} className={styles.row}>
                {LINES.map((col) => drawCell({ row, col }))}
              </div>
            ))}
          </div>
          {children}
        </div>
      </div>
    </div>
  );
}

function Axes(): ReactNode {
  return (
    <div aria-hidden>
      <div className={styles.columns}>
        {LINES.map((col) => (
          <span key={col}>{columnName(col)}</span>
        ))}
      </div>
      <div className={styles.rows}>
        {LINES.map((row) => (
          <span key={row}>{row + 1}</span>
        ))}
      </div>
    </div>
  );
}

interface RingProps {
  kind: 'last' | 'better' | 'aim';
  at: Square;
  /** How many cells it takes in on each side. */
  reach?: number;
  children?: ReactNode;
}

export function Ring({ kind, at, reach = 0, children }: RingProps): ReactNode {
  const share = (cells: number): string => `${(100 * cells) / SIZE}%`;
  const side = share(2 * reach + 1);
  return (
    <div
      aria-hidden
      data-ring={kind}
      data-square={squareName(at)}
      className={styles.ring}
      style={{ top: share(at.row - reach), left: share(at.col - reach), width: side, height: side }}
    >
      {children}
    </div>
  );
}
