import clsx from 'clsx';
import { useState, type ReactNode } from 'react';
import { squareName } from '#engines/mineseeker/board';
import type { PublicMove } from '#engines/mineseeker/show';
import { useSteps, type LiveMatch } from '@/data/live-match';
import { Badge } from '@/ui/inline';
import { SIDE_INKS, SIDE_NAMES } from './sides';
import { describeMove, moveIn } from './steps';

const MOVES_SHOWN = 7;

/** The latest moves with what each earned, the newest first. */
export function MoveFeed({ live }: { live: LiveMatch<'mineseeker'> }): ReactNode {
  const [moves, setMoves] = useState<readonly { seq: number; move: PublicMove }[]>([]);
  useSteps(live, ({ seq, events }) => {
    const move = moveIn(events);
    if (move) setMoves((earlier) => [{ seq, move }, ...earlier].slice(0, MOVES_SHOWN));
  });
  const { lastMove } = live.match.view;

  return (
    <section className="card p-4 sm:p-5">
      <h2 className="eyebrow">Latest moves</h2>
      <div role="log" aria-label="Latest moves" className="mt-2 flex flex-col gap-2 text-sm">
        {moves.map(({ seq, move }) => {
          const { title, details = [], bonuses = [] } = describeMove(move);
          return (
            <p key={seq} className="flex animate-rise flex-wrap items-center gap-x-2 gap-y-1">
              <span className={clsx('w-8 font-semibold', SIDE_INKS[move.side])}>{SIDE_NAMES[move.side]}</span>
              <span className="font-medium">{title}</span>
              {details.length > 0 && <span className="text-xs text-muted">{details.join(', ')}</span>}
              {bonuses.map((bonus) => (
                <Badge key={bonus} tone="warn">
                  {bonus}
                </Badge>
              ))}
            </p>
          );
        })}
        {moves.length === 0 && (
          <p className="text-muted">
            {lastMove ? `${SIDE_NAMES[lastMove.side]} last played ${squareName(lastMove)}.` : 'No move yet.'}
          </p>
        )}
      </div>
    </section>
  );
}
