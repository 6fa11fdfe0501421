'use client';
import clsx from 'clsx';
import { Play, SlidersHorizontal, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { isSolo } from '#game/game';
import { lobbyHref } from '@/browser/links';
import { useStartMatch } from '@/data/play';
import { useSession } from '@/data/session';
import type { GameCard } from '@/game-ui/contract';
import { useGames, useOnlyReported, WithDescriptions, type HostedGame } from '@/game-ui/games';
import { MatchShelf } from '@/matches/match-tiles';
import { pageHref } from '@/reports/pages';
import { Button, ButtonLink } from '@/ui/button';
import { FeaturedMove } from './featured-move';
import { GameTile } from './game-tile';

export function HomePage(): ReactNode {
  const { player, may } = useSession();
  const onlyReported = useOnlyReported();
  const hosted = useGames();
  const games = hosted.filter(({ reported }) => !reported);
  const tiles = may('analyst') || onlyReported ? [...games, ...hosted.filter(({ reported }) => reported)] : games;
  const featured = games.find(({ card }) => card.quickStart) ?? games[0];
  const [watchable, ...alsoWatchable] = games.filter((game) => !isSolo(game));
  return (
    <div className="flex flex-col gap-9">
      {onlyReported && tiles[0] ? <ReportedHero game={tiles[0]} /> : <Hero featured={featured} />}
      <WithDescriptions>
        {() => (
          <section
            aria-label="Games"
            className={clsx(
              '-mt-4 grid grid-cols-1 gap-4',
              ['', '', 'md:grid-cols-2'][tiles.length] ?? 'md:grid-cols-3',
            )}
          >
            {tiles.map((game) => (
              <GameTile key={game.id} game={game} wide={tiles.length < 3} />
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
      {!onlyReported && (
        <MatchShelf
          title="Recent matches"
          filters={{ status: 'finished' }}
          empty="No match has finished yet. Play one, then replay it move by move."
        />
      )}
    </div>
  );
}

function QuickStartButton({ title, card }: { title: string; card: GameCard }): ReactNode {
  const start = useStartMatch(card.id);
  const { quickStart } = card;
  const { plays } = useSession();
  if (!quickStart || !plays) {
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

const ATTENTION = (
  <ButtonLink href="/analytics/" variant="onFelt" size="lg" icon={SlidersHorizontal}>
    See what needs attention
  </ButtonLink>
);

/** For a server on which nothing can be played. */
function ReportedHero({ game }: { game: HostedGame }): ReactNode {
  return (
    <section className="felt rounded-3xl p-6 narrow:p-4 sm:p-10">
      <h1 className="text-4xl font-bold sm:text-5xl">
        Start from the play <span className="whitespace-nowrap text-marker">you have.</span>
      </h1>
      <p className="mt-4 max-w-lg text-lg text-on-felt">
        Bring in your players’ attempts, and see which levels are too hard and which pars are wrong.
      </p>
      <div className="mt-7 flex flex-col gap-3 narrow:*:px-3 sm:flex-row">
        <ButtonLink href={pageHref(game.id, 'ingest')} variant="gold" size="lg" icon={Upload}>
          Ingest a file
        </ButtonLink>
        {ATTENTION}
      </div>
    </section>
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
          {ATTENTION}
        </div>
        <p className="mt-3 text-sm text-on-felt">{card?.quickStart?.note} No sign-up is needed.</p>
      </div>
      <div className="grid max-lg:hidden">{card && <FeaturedMove card={card} />}</div>
    </section>
  );
}
