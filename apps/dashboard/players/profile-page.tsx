'use client';
import { Settings } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { getProfile, type Profile } from '#protocol/profiles';
import type { GameDescription } from '#protocol/server';
import { href, lobbyHref } from '@/browser/links';
import { useUrlChoice, useUrlText } from '@/browser/url';
import { useApi } from '@/data/api';
import { useSession } from '@/data/session';
import { useGame, WithDescriptions } from '@/game-ui/games';
import { PopulationBadge } from '@/matches/match-facts';
import { MatchShelf } from '@/matches/match-tiles';
import { ButtonLink } from '@/ui/button';
import { formatNumber } from '@/ui/format';
import { PageHeader } from '@/ui/page';
import { Avatar, PlayerName } from '@/ui/player-name';
import { Loaded } from '@/ui/states';
import { LinkTabs } from '@/ui/tabs';
import { Achievements } from './achievements';
import { GameRecord } from './game-record';
import { Timeline } from './timeline';

export function ProfilePage(): ReactNode {
  const query = useApi(getProfile, { params: { id: useUrlText('id') ?? 'me' } });
  return (
    <WithDescriptions>
      {(games) => <Loaded query={query}>{(profile) => <ShownProfile games={games} profile={profile} />}</Loaded>}
    </WithDescriptions>
  );
}

function ShownProfile({ games, profile }: { games: readonly GameDescription[]; profile: Profile }): ReactNode {
  const { player } = profile;
  const session = useSession();
  const own = session.player?.id === player.id;
  const careers = games.some(({ has }) => has.career);
  const timeline = useUrlChoice('view', ['timeline']) !== undefined && careers;
  return (
    <>
      <PageHeader
        back={session.designer ? { href: '/players/', label: 'Players' } : undefined}
        title={
          <span className="flex items-center gap-3">
            <Avatar player={player} className="size-12 text-xl" />
            <PlayerName player={player} />
            <span className="flex tracking-normal">
              <PopulationBadge population={player.population} />
            </span>
          </span>
        }
        actions={
          own && (
            <ButtonLink href="/account/" icon={Settings}>
              {session.registered || session.designer ? 'Account' : 'Take a name'}
            </ButtonLink>
          )
        }
      />
      {session.designer && careers && (
        <LinkTabs
          label="About this player"
          className="-mt-2 mb-5"
          links={[
            { href: href('/player/', { id: player.id }), label: 'Profile', current: !timeline },
            { href: href('/player/', { id: player.id, view: 'timeline' }), label: 'Timeline', current: timeline },
          ]}
        />
      )}
      {timeline ? (
        <Timeline games={games} playerId={player.id} />
      ) : (
        <div className="flex flex-col gap-4">
          <div className="grid grid-cols-1 gap-4 md:grid-cols-3">
            {games.map((game) => game.leaderboard && <StandingTile key={game.id} game={game} profile={profile} />)}
          </div>
          {games.map((game) => {
            const played = profile.games[game.id];
            return played && <GameRecord key={game.id} game={game} profile={played} />;
          })}
          {profile.achievements.length > 0 && <Achievements achievements={profile.achievements} />}
          <div className="mt-4">
            <MatchShelf
              title="Recent matches"
              filters={{ player: player.id }}
              empty={
                own ? 'Your matches will appear here.' : 'None to show. Solo matches are listed only to their player.'
              }
            />
          </div>
        </div>
      )}
    </>
  );
}

function StandingTile({ game, profile }: { game: GameDescription; profile: Profile }): ReactNode {
  const standing = profile.games[game.id]?.standing;
  const { id, population } = profile.player;
  const card = useGame(game.id)?.card;
  return (
    <Link
      href={standing ? href('/leaderboards/', { game: game.id, population, around: id }) : lobbyHref(game.id)}
      className="card flex items-center gap-4 p-4 transition hover:border-line-strong hover:shadow-float"
    >
      {card && (
        <div aria-hidden className="size-18 shrink-0 overflow-hidden rounded-xl *:size-full">
          <card.Artwork />
        </div>
      )}
      <div className="min-w-0 text-sm text-muted">
        <h2 className="text-ink">{game.title}</h2>
        <p className="text-2xl font-semibold tracking-tight text-ink tabular-nums">
          {standing ? formatNumber(standing.score, 0) : '–'}
        </p>
        <p>{standing ? `${game.leaderboard?.label} · Rank ${formatNumber(standing.rank)}` : 'Not ranked'}</p>
      </div>
    </Link>
  );
}
