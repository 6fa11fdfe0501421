import clsx from 'clsx';
import { LockKeyhole, Play, Star } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { MAX_STARS } from '#game/attempts';
import type { PuzzleCareer } from '#game/kit/puzzle/shapes';
import { matchHref } from '@/browser/links';
import { setUrl, useUrlNumber } from '@/browser/url';
import { useCareer, useLinkedLevel, useStartMatch } from '@/data/play';
import type { HostedGame } from '@/game-ui/games';
import { Button } from '@/ui/button';
import { LevelPager } from '@/ui/level-pager';
import { Lockable } from '@/ui/lockable';
import { PageHeader } from '@/ui/page';
import { Stars } from '@/ui/stars';
import { EmptyState, Loaded } from '@/ui/states';
import type { Puzzle } from '../types';
import { LevelPicture } from './board';

type Level = PuzzleCareer['levels'][number];

/** Each picture is a request. */
const LEVELS_PER_PAGE = 30;

export function Lobby({ game }: { game: HostedGame }): ReactNode {
  const query = useCareer(game.id as Puzzle);
  const { mutate, isPending } = useStartMatch(game.id as Puzzle);
  const router = useRouter();
  useLinkedLevel(mutate);

  const career = query.data;
  const start = (level: string): void => {
    if (career?.openMatch && career.openLevel === level) router.push(matchHref(career.openMatch));
    else if (!isPending) mutate({ level });
  };
  const next = career?.openLevel ?? career?.levels.find(({ open, stars }) => open && stars === 0)?.id;
  const actions = career && (
    <>
      <p className="mr-2 flex items-center gap-1.5 text-lg font-bold tabular-nums">
        <Star className="size-5 fill-marker text-gold" />
        {career.stars}{' '}
        <span className="text-sm font-normal text-muted">of {career.levels.length * MAX_STARS} stars</span>
      </p>
      {next && (
        <Button variant="primary" icon={Play} busy={isPending} onClick={() => start(next)}>
          {career.openMatch ? 'Resume' : career.stars > 0 ? 'Continue' : 'Play'}
        </Button>
      )}
    </>
  );
  return (
    <div className="mx-auto max-w-5xl">
      <PageHeader title={game.title} actions={actions}>
        {game.card.blurb}
      </PageHeader>
      <Loaded query={query} label="Loading the levels">
        {({ levels }) => <Levels game={game} levels={levels} next={next} start={start} />}
      </Loaded>
    </div>
  );
}

interface LevelsProps {
  game: HostedGame;
  levels: readonly Level[];
  next: string | undefined;
  start: (level: string) => void;
}

function Levels({ levels, ...rest }: LevelsProps): ReactNode {
  const pages = Array.from({ length: Math.ceil(levels.length / LEVELS_PER_PAGE) }, (_, page) => {
    return `Levels ${page * LEVELS_PER_PAGE + 1} to ${Math.min(levels.length, (page + 1) * LEVELS_PER_PAGE)}`;
  });
  const usual = Math.floor(levels.findIndex(({ id }) => id === rest.next) / LEVELS_PER_PAGE);
  const page = Math.max(0, Math.min(pages.length - 1, Math.trunc(useUrlNumber('page') ?? usual + 1) - 1));
  const shown = levels.slice(page * LEVELS_PER_PAGE, (page + 1) * LEVELS_PER_PAGE);
  if (shown.length === 0) {
    return <EmptyState title="No levels just now">Come back when the designer has published some.</EmptyState>;
  }
  return (
    <div className="flex flex-col gap-6">
      {pages.length > 1 && (
        <LevelPager
          label="Levels on show"
          className="max-w-sm"
          pages={pages}
          index={page}
          onChoose={(index) => setUrl({ page: index + 1 })}
        />
      )}
      {[...new Set(shown.map(({ group }) => group))].map((group) => (
        <section key={group}>
          {levels.some((level) => level.group !== group) && (
            <h2 className="mb-3 text-lg wrap-anywhere first-letter:uppercase">{group || 'Levels'}</h2>
          )}
          <ul
            aria-label={group || 'Levels'}
            className="grid grid-cols-2 gap-3 sm:grid-cols-3 md:grid-cols-4 lg:grid-cols-5"
          >
            {shown
              .filter((level) => level.group === group)
              .map((level) => (
                <li key={level.id} className="grid grid-cols-1">
                  <LevelTile level={level} number={levels.indexOf(level) + 1} {...rest} />
                </li>
              ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

function LevelTile(props: Omit<LevelsProps, 'levels'> & { level: Level; number: number }): ReactNode {
  const { game, level, number, next, start } = props;
  const { id, title, open, stars, par, bestMoves } = level;
  const record = [bestMoves !== null && `Best ${bestMoves}`, par !== null && `Par ${par}`].filter(Boolean).join(' · ');
  return (
    <div
      className={clsx(
        'card relative flex flex-col gap-2 p-3 transition',
        open && 'hover:shadow-float',
        id === next && 'border-accent ring-1 ring-accent',
      )}
    >
      <div aria-hidden className={clsx('overflow-hidden rounded-control bg-page', !open && 'opacity-40')}>
        <LevelPicture game={game} id={id}>
          <p
            data-number={number}
            className="grid aspect-square place-items-center text-5xl font-bold text-accent tabular-nums before:content-[attr(data-number)]"
          />
        </LevelPicture>
      </div>
      {/* A board may hold buttons, so the picture is beside this one, which reaches over it. */}
      <Lockable
        lock={open ? null : 'Solve the level before this one first.'}
        onClick={() => start(id)}
        className="flex grow flex-col gap-2 text-left outline-none after:absolute after:inset-0 after:rounded-card after:outline-offset-2 after:outline-accent focus-visible:after:outline-2"
      >
        <span className="text-sm font-semibold wrap-anywhere">{title}</span>
        <span className="mt-auto flex min-h-5 flex-wrap items-center justify-between gap-x-2 gap-y-1 text-xs text-muted">
          {open ? (
            <Stars earned={stars} className="w-14 shrink-0" />
          ) : (
            <LockKeyhole role="img" aria-label="Locked" className="size-4 text-ink" />
          )}
          <span className="whitespace-nowrap">{record}</span>
        </span>
      </Lockable>
    </div>
  );
}
