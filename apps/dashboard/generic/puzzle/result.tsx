import { ArrowRight, Clapperboard, RotateCcw } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { MAX_STARS } from '#game/attempts';
import type { PuzzleView } from '#game/kit/puzzle/shapes';
import type { Match } from '#protocol/matches';
import { lobbyHref, replayHref } from '@/browser/links';
import { useCareer, useStartMatch } from '@/data/play';
import { useTestedDraft } from '@/data/playtest';
import { AfterPlaytest } from '@/matches/after-playtest';
import { Button, ButtonLink } from '@/ui/button';
import { ignoreSecondClick } from '@/ui/double-click';
import { plural } from '@/ui/format';
import { Stars } from '@/ui/stars';
import type { Puzzle } from '../types';

function verdictOf({ outcome, stars, moves, par }: PuzzleView): [headline: string, detail: string] {
  if (stars === null) {
    return [outcome === 'failed' ? 'Level lost' : 'Not solved', `This attempt ended after ${plural(moves, 'move')}.`];
  }
  if (par === null) return ['Solved!', `In ${plural(moves, 'move')}.`];
  const score = `${plural(moves, 'move')} against a par of ${par}.`;
  return stars === MAX_STARS ? ['Perfect!', score] : ['Solved!', `${score} Match par for three stars.`];
}

export function Result({ match: { id, game, view } }: { match: Match<Puzzle> }): ReactNode {
  const { level, stars } = view;
  const tested = useTestedDraft(id);
  const start = useStartMatch(game);
  const { data, refetch, isFetchedAfterMount } = useCareer(game);
  useEffect(() => {
    ignoreSecondClick();
    void refetch();
  }, [refetch]);

  const levels = isFetchedAfterMount ? data?.levels : undefined;
  const place = levels?.findIndex((each) => each.id === level) ?? 0;
  const withdrawn = place === -1 && !tested;
  // A level that has gone has no place to go on from, so the first unsolved one follows it.
  const next = levels?.find((each, index) => each.open && (withdrawn ? each.stars === 0 : index > place));
  const [headline, detail] = verdictOf(view);
  const onward =
    levels && !next ? (
      <ButtonLink variant="gold" size="lg" href={lobbyHref(game)}>
        Choose a level
      </ButtonLink>
    ) : (
      <Button
        variant="gold"
        size="lg"
        icon={ArrowRight}
        aria-busy={!next}
        busy={start.isPending || !next}
        onClick={() => start.mutate({ level: next?.id })}
      >
        Next level
      </Button>
    );

  return (
    <section aria-label="Result" className="felt flex animate-rise flex-col gap-2 rounded-card p-5 text-center">
      <div role="status" className="mb-2">
        {stars !== null && <Stars earned={stars} animated className="mx-auto mb-2 w-36" />}
        <h2 className="text-2xl font-bold">{headline}</h2>
        <p className="text-sm text-on-felt">
          {detail} {withdrawn && 'This level has been withdrawn.'}
        </p>
      </div>
      {tested ? <AfterPlaytest tested={tested} onFelt /> : (stars !== null || withdrawn) && onward}
      {!withdrawn && !tested && (
        <Button
          variant={stars === null ? 'gold' : 'onFelt'}
          icon={RotateCcw}
          disabled={start.isPending}
          onClick={() => start.mutate({ level })}
        >
          Try again
        </Button>
      )}
      <ButtonLink variant="onFelt" icon={Clapperboard} href={replayHref(id)}>
        Watch replay
      </ButtonLink>
    </section>
  );
}
