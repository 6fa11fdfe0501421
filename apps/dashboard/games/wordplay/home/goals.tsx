import type { ReactNode } from 'react';
import type { CareerView } from '#engines/wordplay/career-view';
import type { LevelOutline } from '#engines/wordplay/levels/support';
import { inRanges } from '#engines/wordplay/ranges';
import { Progress } from '@/ui/badge';
import { Card } from '@/ui/card';
import { bonusWaits } from '../bonus-button';
import { packsOf } from '../levels';

/** How near each of the four triggers is. */
export function Goals({ career, levels }: { career: CareerView; levels: readonly LevelOutline[] }): ReactNode {
  const { speed, streak } = career.progress;
  const pack = packsOf(levels).find((run) => run.some(({ number }) => number === career.nextLevel));
  const solved = pack?.filter(({ number }) => inRanges(career.solved, number)).length ?? 0;
  const goals = [
    ...(pack ? [{ name: `Finish ${pack[0].pack}`, count: solved, needed: pack.length }] : []),
    { name: 'Solve new levels fast', ...speed },
    { name: 'Come day after day', ...streak },
    { name: 'Finish today’s daily puzzle', count: Number(career.daily.status === 'finished'), needed: 1 },
  ];
  return (
    <Card
      title="Earn a bonus puzzle"
      description={bonusWaits(career) ? 'One is waiting. Play it to make room for more.' : 'Any one of these will do.'}
    >
      <ul className="grid gap-3">
        {goals.map(({ name, count, needed }) => (
          <li key={name} className="min-w-0">
            <p className="mb-1 flex justify-between gap-3 text-sm">
              <span className="truncate">{name}</span>
              <span className="shrink-0 text-muted tabular-nums">
                {count} of {needed}
              </span>
            </p>
            <Progress label={name} value={count} max={needed} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
