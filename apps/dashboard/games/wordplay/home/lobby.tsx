import { useEffect, useState, type ReactNode } from 'react';
import type { CareerView } from '#engines/wordplay/career-view';
import { queries } from '@/data/client';
import { useServerNow } from '@/data/connection';
import { useCareer, useCareerCommand, useLinkedLevel, useStartMatch } from '@/data/play';
import { useSession } from '@/data/session';
import { Loaded } from '@/ui/states';
import { useLevels } from '../levels';
import { Goals } from './goals';
import { Hero } from './hero';
import { LevelMap } from './level-map';
import { Treats } from './treats';

export function Lobby(): ReactNode {
  const career = useCareer('wordplay');
  const levels = useLevels();
  // A prize is paid at once, and the wallet would give it away while the wheel still turns.
  const [held, hold] = useState<CareerView | null>(null);
  useVisit();
  useLinkedLevel(useStartMatch('wordplay').mutate);
  return (
    <Loaded query={{ ...career, data: held ?? career.data }} label="Opening WordPlay">
      {(mine) => (
        <div className="grid grid-cols-1 gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
          <Midnight at={mine.nextDayAt} />
          <Hero career={mine} levels={levels.data ?? []} />
          <div className="grid grid-cols-1 gap-4">
            <Treats career={mine} hold={hold} />
            <Goals career={mine} levels={levels.data ?? []} />
          </div>
          <div className="lg:col-span-2">
            <Loaded query={levels}>{(all) => <LevelMap career={mine} levels={all} />}</Loaded>
          </div>
        </div>
      )}
    </Loaded>
  );
}

/** Reads the career again until it shows the new day. It marks no visit: the player may be asleep. */
function Midnight({ at }: { at: string }): null {
  const now = useServerNow(2000);
  useEffect(() => {
    if (now >= Date.parse(at)) void queries.invalidateQueries({ queryKey: ['career'] }, { cancelRefetch: false });
  }, [now, at]);
  return null;
}

/** Opening the game marks the day, and so does coming back to a tab that was left open overnight. */
function useVisit(): void {
  const { mutate } = useCareerCommand('wordplay');
  const { ready, ban, staff, designer } = useSession();
  const mayPlay = ready && !ban && (!staff || designer);
  useEffect(() => {
    if (!mayPlay) return;
    const visit = (): void => {
      if (!document.hidden) mutate({ type: 'visit' });
    };
    visit();
    document.addEventListener('visibilitychange', visit);
    return () => document.removeEventListener('visibilitychange', visit);
  }, [mutate, mayPlay]);
}
