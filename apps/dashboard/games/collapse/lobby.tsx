import clsx from 'clsx';
import { Crown, LockKeyhole, Play, Star } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import type { CareerView } from '#engines/collapse/career';
import { boardOf, type LevelOutline } from '#engines/collapse/level-forms';
import { listLevels } from '#protocol/catalog';
import { matchHref } from '@/browser/links';
import { setUrl, useUrlNumber } from '@/browser/url';
import { useApi } from '@/data/api';
import { useCareer, useLinkedLevel, useStartMatch } from '@/data/play';
import { Button } from '@/ui/button';
import { Lockable } from '@/ui/lockable';
import { PageHeader } from '@/ui/page';
import { Stars } from '@/ui/stars';
import { EmptyState, Loaded } from '@/ui/states';
import { BoardPicture } from './tray';

type World = CareerView['worlds'][number];
type Level = CareerView['levels'][number];

export function Lobby(): ReactNode {
  const query = useCareer('collapse');
  const { mutate, isPending } = useStartMatch('collapse');
  const router = useRouter();
  const career = query.data;
  const start = (level: string): void => {
    if (career?.openMatch && career.openLevel === level) router.push(matchHref(career.openMatch));
    else if (!isPending) mutate({ level });
  };

  useLinkedLevel(mutate);

  const next =
    career?.levels.find(({ id }) => id === career.openLevel) ??
    career?.levels.find(({ open, stars }) => open && stars === 0);
  // An open attempt can be finished even if its level has been withdrawn.
  const target = career?.openLevel ?? next?.id;
  const carryOn = target && (
    <Button variant="primary" icon={Play} busy={isPending} onClick={() => start(target)}>
      {career?.openMatch ? 'Resume' : career?.stars ? 'Continue' : 'Play'}
    </Button>
  );

  return (
    <div className="mx-auto max-w-5xl">
      <PageHeader
        title="Collapse Logic"
        actions={
          career && (
            <>
              <p className="mr-2 flex items-center gap-1.5 text-lg font-bold tabular-nums">
                <Star className="size-5 fill-marker text-gold" />
                {career.stars}{' '}
                <span className="text-sm font-normal text-muted">{career.stars === 1 ? 'star' : 'stars'}</span>
              </p>
              {carryOn}
            </>
          )
        }
      >
        Slide coloured blocks until none is left.
      </PageHeader>
      <Loaded query={query} label="Loading the levels">
        {(loaded) => <Worlds career={loaded} usual={next?.world} start={start} />}
      </Loaded>
    </div>
  );
}

function Worlds(props: { career: CareerView; usual: number | undefined; start: (level: string) => void }): ReactNode {
  const { career, usual, start } = props;
  const wanted = useUrlNumber('world') ?? usual;
  const world = career.worlds.find(({ id, open }) => open && id === wanted) ?? career.worlds[0];
  const outlines = useApi(listLevels, { params: { game: 'collapse' } }).data?.items as LevelOutline[] | undefined;
  if (!world)
    return <EmptyState title="No levels just now">Come back when the designer has published some.</EmptyState>;
  return (
    <>
      <div role="group" aria-label="Worlds" className="flex flex-wrap gap-2">
        {career.worlds.map((each) => (
          <WorldPill key={each.id} world={each} current={each === world} stars={career.stars} />
        ))}
      </div>
      <p className="mt-4 text-muted">{world.description}</p>
      <ul aria-label="Levels" className="mt-4 grid grid-cols-2 gap-3 sm:grid-cols-3 md:grid-cols-4 lg:grid-cols-5">
        {career.levels
          .filter((level) => level.world === world.id)
          .map((level) => (
            <li key={level.id} className="grid grid-cols-1">
              <LevelTile
                level={level}
                world={world}
                outline={outlines?.find(({ id }) => id === level.id)}
                start={start}
              />
            </li>
          ))}
      </ul>
    </>
  );
}

function WorldPill({ world, current, stars }: { world: World; current: boolean; stars: number }): ReactNode {
  const { id, name, open, unlockStars } = world;
  return (
    <Lockable
      lock={open ? null : `World ${id} opens at ${unlockStars} stars. You have ${stars}.`}
      aria-pressed={current}
      onClick={() => setUrl({ world: id })}
      className={clsx(
        'flex min-h-11 items-center gap-2 rounded-full border px-4 text-left text-sm wrap-anywhere font-semibold transition-colors',
        current ? 'border-accent bg-accent text-on-accent' : 'border-line-strong bg-surface hover:bg-sunken',
      )}
    >
      {!open && <LockKeyhole aria-label="Locked" role="img" className="size-4" />}
      {name === `World ${id}` ? name : `World ${id} · ${name}`}
      <span className="shrink-0 font-normal tabular-nums">
        {open ? `${world.stars}/${world.maxStars}` : unlockStars} ★
      </span>
    </Lockable>
  );
}

interface LevelTileProps {
  level: Level;
  world: World;
  outline: LevelOutline | undefined;
  start: (level: string) => void;
}

function LevelTile({ level, world, outline, start }: LevelTileProps): ReactNode {
  const { id, title, open, stars, par, bestMoves, starsRequired } = level;
  const lock =
    starsRequired === null
      ? 'Solve the level before this one first.'
      : `This challenge opens at ${starsRequired} stars from ${world.name}. You have ${world.stars}.`;
  return (
    <Lockable
      lock={open ? null : lock}
      onClick={() => start(id)}
      className={clsx(
        'card flex flex-col gap-2 p-3 text-left transition',
        open && 'hover:-translate-y-0.5 hover:shadow-float',
        open && stars === 0 && 'border-accent ring-1 ring-accent',
      )}
    >
      <span aria-hidden className="grid h-32 w-full grid-cols-1 place-items-center">
        <span className="block w-32 max-w-full">{outline && <BoardPicture board={boardOf(outline)} />}</span>
      </span>
      <span className="flex items-center gap-1.5 text-sm font-semibold wrap-anywhere">
        <span className="shrink-0 text-muted tabular-nums">{level.level}</span> {title}
        {starsRequired !== null && <Crown role="img" aria-label="Challenge" className="size-4 shrink-0 text-gold" />}
      </span>
      <span className="mt-auto flex min-h-5 flex-wrap items-center justify-between gap-x-2 gap-y-1 text-xs text-muted">
        {open ? (
          <Stars earned={stars} className="w-14 shrink-0" />
        ) : (
          <span className="flex items-center gap-1 font-semibold text-ink">
            <LockKeyhole role="img" aria-label="Locked" className="size-4" />
            {starsRequired !== null && `${starsRequired} ★`}
          </span>
        )}
        <span className="whitespace-nowrap">
          {bestMoves === null ? `Par ${par}` : `Best ${bestMoves} · Par ${par}`}
        </span>
      </span>
    </Lockable>
  );
}
