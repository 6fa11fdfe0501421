'use client';
import clsx from 'clsx';
import { ArrowRight, Play, SlidersHorizontal } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { isSolo } from '#game/game';
import { lobbyHref } from '@/browser/links';
import { useStartMatch } from '@/data/play';
import { useSession } from '@/data/session';
import type { GameCard } from '@/game-ui/contract';
import { useGames, WithDescriptions, type HostedGame } from '@/game-ui/games';
import { MatchShelf } from '@/matches/match-tiles';
import { Button, ButtonLink } from '@/ui/button';
import { Badge } from '@/ui/inline';
import { FeaturedMove } from './featured-move';

export function HomePage(): ReactNode {
  const { player } = useSession();
  const games = useGames();
  const featured = games.find(({ card }) => card.quickStart) ?? games[0];
  const [watchable, ...alsoWatchable] = games.filter((game) => !isSolo(game));
  return (
    <div className="flex flex-col gap-9">
      <Hero featured={featured} />
      <WithDescriptions>
        {() => (
          <section
            aria-label="Games"
            className={clsx(
              '-mt-4 grid grid-cols-1 gap-4',
              ['', '', 'md:grid-cols-2'][games.length] ?? 'md:grid-cols-3',
            )}
          >
            {games.map(({ id, title, card }) => (
              <GameTile key={id} title={title} card={card} wide={games.length < 3} />
            ))}
          </section>
        )}
      </WithDescriptions>
      {player && <MatchShelf title="Carry on" filters={{ player: player.id, status: 'playing' }} limit={3} />}
      {watchable && (
        <MatchShelf
          title="Live now"
          filters={{ game: alsoWatchable.length === 0 ? watchable.id : undefined, status: 'playing' }}
          limit={3}
          empty="Nobody is playing right now. Start a match, and others can watch it here."
        />
      )}
      <MatchShelf
        title="Recent matches"
        filters={{ status: 'finished' }}
        empty="No match has finished yet. Play one, then replay it move by move."
      />
    </div>
  );
}

function QuickStartButton({ title, card }: { title: string; card: GameCard }): ReactNode {
  const start = useStartMatch(card.id);
  const { quickStart } = card;
  if (!quickStart) {
    return (
      <ButtonLink href={lobbyHref(card.id)} variant="gold" size="lg" icon={Play}>
        Play {title}
      </ButtonLink>
    );
  }
  return (
    <Button
      variant="gold"
      size="lg"
      icon={Play}
      busy={start.isPending || start.isSuccess}
      onClick={() => start.mutate(quickStart.options)}
    >
      Play {title} now
    </Button>
  );
}

function Hero({ featured }: { featured: HostedGame | undefined }): ReactNode {
  const { title = '', card } = featured ?? {};
  return (
    <section className="felt grid grid-cols-1 gap-8 overflow-hidden rounded-3xl p-6 narrow:p-4 sm:p-10 lg:min-h-100 lg:grid-cols-[1fr_26rem] xl:grid-cols-[1fr_35rem]">
      <div className="self-center">
        <h1 className="text-4xl font-bold sm:text-5xl">
          Every move has <span className="whitespace-nowrap text-marker">a story.</span>
        </h1>
        <p className="mt-4 max-w-lg text-lg text-on-felt">
          Play a match, replay it with an engine looking over your shoulder, and tune the games from what everyone
          played.
        </p>
        <div className="mt-7 flex flex-col gap-3 narrow:*:px-3 sm:flex-row">
          {card && <QuickStartButton title={title} card={card} />}
          <ButtonLink href="/analytics/" variant="onFelt" size="lg" icon={SlidersHorizontal}>
            See what needs attention
          </ButtonLink>
        </div>
        <p className="mt-3 text-sm text-on-felt">{card?.quickStart?.note} No sign-up is needed.</p>
      </div>
      <div className="grid max-lg:hidden">{card && <FeaturedMove card={card} />}</div>
    </section>
  );
}

/** A `wide` one is for a row that three would not fill. */
function GameTile({ title, card, wide }: { title: string; card: GameCard; wide: boolean }): ReactNode {
  const { id, blurb, kind, Artwork } = card;
  return (
    <Link
      href={lobbyHref(id)}
      className={clsx(
        'group card flex overflow-hidden transition hover:border-line-strong hover:shadow-float',
        !wide && 'md:flex-col',
      )}
    >
      <div
        aria-hidden
        className={clsx(
          'relative w-32 shrink-0 overflow-hidden *:absolute *:size-full narrow:w-24',
          wide ? 'md:w-48' : 'md:aspect-[2/1] md:w-auto md:border-b',
        )}
      >
        <Artwork />
      </div>
      <div className="flex flex-1 flex-col gap-1 p-4">
        <div className="flex flex-wrap items-center justify-between gap-x-2">
          <h2 className="text-lg">{title}</h2>
          <Badge>{kind}</Badge>
        </div>
        <p className="text-sm text-muted">{blurb}</p>
        <p className="mt-auto flex items-center gap-1 pt-2 text-sm font-semibold text-accent max-md:hidden">
          Play <ArrowRight className="size-4 transition group-hover:translate-x-0.5" />
        </p>
      </div>
    </Link>
  );
}
