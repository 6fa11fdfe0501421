import clsx from 'clsx';
import { Award, Lock } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Achievement } from '#protocol/profiles';
import { replayHref } from '@/browser/links';
import { useGames } from '@/game-ui/games';
import { Card } from '@/ui/card';
import { formatDate, formatNumber } from '@/ui/format';
import { TONES } from '@/ui/inline';
import { Progress } from '@/ui/states';

export function Achievements({ achievements }: { achievements: readonly Achievement[] }): ReactNode {
  const games = useGames().filter(({ id }) => achievements.some(({ game }) => game === id));
  const earned = achievements.filter(({ earnedAt }) => earnedAt !== null);
  return (
    <Card title="Achievements" description={`${earned.length} of ${achievements.length} earned`}>
      <div className="grid grid-cols-1 gap-x-8 gap-y-6 lg:grid-cols-3">
        {games.map(({ id, title }) => (
          <div key={id}>
            <h3 className="eyebrow mb-3">{title}</h3>
            <ul className="flex flex-col gap-4">
              {achievements
                .filter(({ game }) => game === id)
                .toSorted((a, b) => Number(b.earnedAt !== null) - Number(a.earnedAt !== null))
                .map((achievement) => (
                  <Row key={achievement.id} {...achievement} />
                ))}
            </ul>
          </div>
        ))}
      </div>
    </Card>
  );
}

function Row({ title, description, goal, progress, earnedAt, matchId }: Achievement): ReactNode {
  return (
    <li className="flex gap-3 text-sm">
      <span
        className={clsx(
          'grid size-10 shrink-0 place-items-center rounded-xl',
          earnedAt ? 'bg-marker text-felt' : TONES.neutral,
        )}
      >
        {earnedAt ? <Award className="size-5" /> : <Lock role="img" aria-label="Not earned" className="size-4" />}
      </span>
      <div className="min-w-0 flex-1">
        <p className="font-semibold">{title}</p>
        <p className="text-muted">{description}</p>
        {earnedAt && (
          <p className="mt-0.5 text-xs text-muted">
            Earned {formatDate(earnedAt)}
            {matchId && (
              <>
                {' in '}
                <Link href={replayHref(matchId)} prefetch={false} className="link">
                  this match
                </Link>
              </>
            )}
          </p>
        )}
        {!earnedAt && goal > 1 && (
          <div className="mt-1 grid grid-cols-[1fr_auto] items-center gap-2 text-xs text-muted tabular-nums">
            <Progress label={title} value={progress} max={goal} />
            {formatNumber(progress)} / {formatNumber(goal)}
          </div>
        )}
      </div>
    </li>
  );
}
