import { ArrowRight, Clapperboard, LockKeyholeOpen, RotateCcw } from 'lucide-react';
import Link from 'next/link';
import { useEffect, useState, type ReactNode } from 'react';
import type { View } from '#engines/collapse/advance';
import { MAX_STARS } from '#game/attempts';
import { lobbyHref, replayHref } from '@/browser/links';
import { useCareer, useStartMatch } from '@/data/play';
import { useTestedDraft } from '@/data/playtest';
import { AfterPlaytest } from '@/matches/after-playtest';
import { Button, ButtonLink } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { plural } from '@/ui/format';
import { Stars } from '@/ui/stars';
import { Notice } from '@/ui/states';
import { soundStars } from './sounds';

interface ResultProps {
  matchId: string;
  view: View;
  /** Set when the attempt ended on this page, and not before it was opened. */
  fresh: boolean;
}

/** What follows a finished attempt: a dialog for a fresh solve, and the same choices on the page. */
export function Result({ matchId, view, fresh }: ResultProps): ReactNode {
  const { level, world, moves, par, stars } = view;
  const [open, setOpen] = useState(fresh && stars !== null);
  const tested = useTestedDraft(matchId);
  const start = useStartMatch('collapse');
  const { data, refetch, isFetchedAfterMount } = useCareer('collapse');
  useEffect(() => void refetch(), [refetch]);
  useEffect(() => {
    if (fresh && stars) soundStars(stars);
  }, [fresh, stars]);

  const career = isFetchedAfterMount ? data : undefined;
  const place = career?.levels.findIndex(({ id }) => id === level);
  const withdrawn = place === -1;
  // A level that has gone has no place to go on from, so the first unsolved one follows it.
  const next = career?.levels.find(
    ({ open, stars: best }, index) => open && (withdrawn ? best === 0 : index > (place ?? 0)),
  );
  const opened = career?.worlds.find(
    (each) =>
      each.id > world && each.open && each.stars === 0 && each.unlockStars > 0 && career.stars >= each.unlockStars,
  );

  const onward = (
    <>
      {(stars || withdrawn) &&
        (career && !next ? (
          <ButtonLink variant="primary" size="lg" className="col-span-2" href={lobbyHref('collapse', { world })}>
            Choose a level
          </ButtonLink>
        ) : (
          <Button
            variant="primary"
            size="lg"
            icon={ArrowRight}
            className="col-span-2"
            aria-busy={!next}
            onClick={() => next && !start.isPending && start.mutate({ level: next.id })}
          >
            Next level
          </Button>
        ))}
      {withdrawn ? (
        <p className="self-center text-center text-sm text-muted">This level has been withdrawn.</p>
      ) : (
        <Button
          variant={stars ? 'secondary' : 'primary'}
          icon={RotateCcw}
          disabled={start.isPending}
          onClick={() => start.mutate({ level })}
        >
          Try again
        </Button>
      )}
    </>
  );
  const choices = (
    <>
      {tested ? <AfterPlaytest tested={tested} /> : onward}
      <ButtonLink icon={Clapperboard} href={replayHref(matchId)}>
        Watch replay
      </ButtonLink>
    </>
  );
  const score = `${plural(moves, 'move')} against a par of ${par}.`;

  return (
    <>
      {!open && (
        <div className="grid grid-cols-2 gap-2">
          <p className="col-span-2 text-center text-sm text-muted">
            {stars ? `Solved in ${score}` : 'This attempt ended unsolved. The replay shows a way through.'}
          </p>
          {choices}
        </div>
      )}
      <Dialog
        open={open}
        onClose={() => setOpen(false)}
        title={stars === MAX_STARS ? 'Perfect!' : 'Level cleared'}
        description={stars === MAX_STARS ? score : `${score} Match par for three stars.`}
      >
        <Stars earned={stars ?? 0} animated className="mx-auto my-6 w-52" />
        <div className="grid grid-cols-2 gap-2">{choices}</div>
        {opened && !tested && (
          <Notice tone="good" icon={LockKeyholeOpen} className="mt-4">
            World {opened.id}, {opened.name}, is open.{' '}
            <Link className="link" href={lobbyHref('collapse', { world: opened.id })}>
              Go there
            </Link>
          </Notice>
        )}
      </Dialog>
    </>
  );
}
