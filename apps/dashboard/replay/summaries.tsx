import clsx from 'clsx';
import type { ReactNode } from 'react';
import { GRADES, type Analysis } from '#game/analysis';
import { Button } from '@/ui/button';
import { Card, Stat } from '@/ui/card';
import { plural } from '@/ui/format';
import { Badge } from '@/ui/inline';
import { PlayerName } from '@/ui/player-name';
import { GRADE_LOOKS, GradeMark, stepsGraded } from './grades';
import { worstMove } from './mistakes';
import type { Count, Review } from './moves';

interface SummariesProps extends Review {
  seatColors?: readonly string[];
  counts: readonly Count[];
}

/** Accounts for the difference between a player's moves and the sum of their grades. */
function tally(counts: readonly Count[], { steps }: Analysis, playerId: string): string {
  const played = counts.filter(({ seq, isMove }) => isMove && steps[seq]?.playerId === playerId);
  const undone = played.filter((move) => move.undone).length;
  const ungraded = played.filter(({ seq }) => !steps[seq]?.grade).length;
  const moves = plural(played.length - undone, 'move') + (undone > 0 ? `, and ${undone} undone` : '');
  return ungraded > 0 ? `${moves}; ${ungraded} not graded` : moves;
}

/** How each player did. A count leads to that player's next move of that grade. */
export function Summaries({ seatColors, counts, ...review }: SummariesProps): ReactNode {
  const { replay, analysis, ui, playhead } = review;
  const duel = replay.players.length > 1;
  const show = (seq: number): void => {
    playhead.seek(seq);
    scrollTo({ top: 0 });
  };
  return (
    <div className={clsx('grid grid-cols-1 gap-4', duel && 'lg:grid-cols-2')}>
      {replay.players.map((player, seat) => {
        const figures = analysis.players.find(({ playerId }) => playerId === player.id);
        if (!figures) return null;
        const worst = duel ? worstMove(review, player.id) : undefined;
        const title = (
          <span className="flex items-center gap-2">
            {seatColors && <span className="size-2.5 shrink-0 rounded-full" style={{ background: seatColors[seat] }} />}
            <PlayerName player={player} link />
            {duel && player.id === replay.winnerId && <Badge tone="good">Winner</Badge>}
          </span>
        );
        return (
          <Card
            key={player.id}
            title={title}
            description={tally(counts, analysis, player.id)}
            actions={
              worst !== undefined && (
                <Button size="sm" onClick={() => show(worst)}>
                  Worst move<span className="sr-only"> of {player.name}</span>
                </Button>
              )
            }
          >
            <div className="flex flex-col-reverse gap-4">
              <ul className="flex flex-wrap gap-1.5">
                {GRADES.map((grade) => {
                  const steps = stepsGraded(analysis.steps, [grade], player.id);
                  const next = steps.find((seq) => seq > playhead.seq) ?? steps[0];
                  return (
                    <li key={grade}>
                      <button
                        type="button"
                        title={`Go to the next move graded ${GRADE_LOOKS[grade].label}`}
                        disabled={next === undefined}
                        onClick={() => show(next ?? 0)}
                        className="flex h-8 items-center gap-2 rounded-full border px-2.5 text-sm font-semibold tabular-nums enabled:hover:bg-sunken"
                      >
                        <GradeMark grade={grade} /> {figures.grades[grade]}
                      </button>
                    </li>
                  );
                })}
              </ul>
              <div className="grid grid-cols-[repeat(auto-fit,minmax(7.25rem,1fr))] content-start gap-4">
                {ui
                  .summary(figures, (seq) => counts[seq]?.number ?? 0)
                  .map((figure) => (
                    <Stat key={figure.label} {...figure} />
                  ))}
              </div>
            </div>
          </Card>
        );
      })}
    </div>
  );
}
