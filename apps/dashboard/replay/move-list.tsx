import clsx from 'clsx';
import { memo, useEffect, useRef, type ReactNode } from 'react';
import { Badge } from '@/ui/inline';
import { GradeMark } from './grades';
import type { Move } from './moves';
import type { Playhead } from './playhead';

interface RowProps {
  move: Move;
  current: boolean;
  seek: (seq: number) => void;
}

const Row = memo(function Row({ move, current, seek }: RowProps): ReactNode {
  const { seq, isMove, number, undone, title, details = [], bonuses = [], player, color, analysed } = move;
  return (
    <li>
      <button
        type="button"
        aria-current={current ? 'step' : undefined}
        tabIndex={current ? 0 : -1}
        onClick={() => seek(seq)}
        className={clsx(
          'flex w-full gap-2.5 py-1.5 pr-3 pl-2 text-left text-sm -outline-offset-2',
          current ? 'bg-accent-soft' : 'hover:bg-page',
        )}
      >
        <span className={clsx('min-w-6 pt-0.5 text-right text-xs text-muted tabular-nums', undone && 'line-through')}>
          {isMove && number}
        </span>
        <span className="w-1 shrink-0 rounded-full bg-line" style={{ background: color }} />
        <span className="min-w-0 flex-1">
          <span className="flex items-center justify-between gap-2">
            <span className={clsx('wrap-anywhere', current ? 'font-semibold' : 'font-medium')}>{title}</span>
            {analysed?.grade && <GradeMark grade={analysed.grade} />}
          </span>
          <span className="flex flex-wrap items-center gap-x-1.5 gap-y-0.5 text-xs text-muted">
            {player && <bdi className="max-w-32 truncate">{player.name}</bdi>}
            {details.map((detail, index) => (
              <span
                key={index}
                className="wrap-anywhere not-first:border-l not-first:border-line-strong not-first:pl-1.5"
              >
                {detail}
              </span>
            ))}
            {bonuses.map((bonus, index) => (
              <Badge key={index} tone="warn">
                {bonus}
              </Badge>
            ))}
          </span>
        </span>
      </button>
    </li>
  );
});

/** `scrollIntoView` would move the page too, and take the board out of sight on a phone. */
function reveal(row: HTMLElement, box: HTMLElement): void {
  const top = row.offsetTop - box.scrollTop;
  if (top < 0 || top + row.offsetHeight > box.clientHeight) {
    box.scrollTop = row.offsetTop - (box.clientHeight - row.offsetHeight) / 2;
  }
}

export function MoveList({
  moves,
  playhead: { seq, seek },
}: {
  moves: readonly Move[];
  playhead: Playhead;
}): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const box = list.current;
    const row = box?.querySelector<HTMLElement>('[aria-current]');
    if (!box || !row) return;
    reveal(row, box);
    if (box.contains(document.activeElement)) row.focus({ preventScroll: true });
    // The commentary above grows and shrinks, and takes its room from the list.
    const resizes = new ResizeObserver(() => reveal(row, box));
    resizes.observe(box);
    return () => resizes.disconnect();
  }, [seq, moves]);

  return (
    <section className="card flex h-80 flex-col overflow-hidden lg:h-auto lg:min-h-64 lg:flex-1">
      <h2 className="border-b px-4 py-2.5 text-base">Moves</h2>
      <div className="relative flex-1">
        <ol ref={list} aria-label="Moves" className="absolute inset-0 overflow-y-auto">
          {moves.map((move) => (
            <Row key={move.seq} move={move} current={move.seq === seq} seek={seek} />
          ))}
        </ol>
      </div>
    </section>
  );
}
