import type { ReactNode } from 'react';
import type { CareerView } from '#engines/wordplay/career-view';
import type { LevelOutline } from '#engines/wordplay/levels/support';
import { Card } from '@/ui/card';
import { Notice, Progress } from '@/ui/states';
import { packsOf, solvedAmong } from '../levels';
import { droppedText } from '../pieces';

function promiseOf({ whyNoBonus }: CareerView): string {
  if (whyNoBonus === null) return 'Any one of these will do.';
  return whyNoBonus === 'no-level'
    ? 'A bonus puzzle is a solved level played again, so solve a level first. Until then, the daily puzzle and a streak earn none.'
    : 'One is waiting. Until you have played it, these earn no other.';
}

/** How near each of the four triggers is. */
export function Goals({ career, levels }: { career: CareerView; levels: readonly LevelOutline[] }): ReactNode {
  const { speed, streak } = career.progress;
  const pack = packsOf(levels).find((run) => run.some(({ number }) => number === career.nextLevel));
  const daily = { count: Number(career.daily.status === 'finished'), needed: 1 };
  const byDays = [
    { name: 'Come day after day', ...streak },
    { name: 'Finish today’s daily puzzle', ...daily },
  ];
  const goals = [
    ...(pack ? [{ name: `Finish ${pack[0].pack}`, count: solvedAmong(career, pack), needed: pack.length }] : []),
    { name: 'Solve new levels fast', ...speed },
    ...(career.whyNoBonus === 'no-level' ? [] : byDays),
  ];
  return (
    <Card title="Earn a bonus puzzle" description={promiseOf(career)}>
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
      {career.dropped.map((drop) => (
        <Notice key={drop.trigger} className="mt-3">
          {droppedText(drop)}.
        </Notice>
      ))}
    </Card>
  );
}
