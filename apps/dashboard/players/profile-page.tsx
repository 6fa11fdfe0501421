'use client';
import { Settings, UserX } from 'lucide-react';
import Link from 'next/link';
import { useEffect, useState, type ReactNode } from 'react';
import { listMatches } from '#protocol/match-list';
import { findPlayers, getProfile, getTimeline, type Profile } from '#protocol/profiles';
import type { GameDescription } from '#protocol/server';
import { getSupportFile } from '#protocol/support';
import { href, lobbyHref } from '@/browser/links';
import { useUrlChoice, useUrlText } from '@/browser/url';
import { forget, useApi } from '@/data/api';
import { useSession } from '@/data/session';
import { StaffOnly } from '@/data/staff-only';
import { useGame, WithDescriptions } from '@/game-ui/games';
import { PopulationBadge } from '@/matches/match-facts';
import { MatchShelf } from '@/matches/match-tiles';
import { ButtonLink } from '@/ui/button';
import { formatNumber } from '@/ui/format';
import { PageHeader } from '@/ui/page';
import { Avatar, PlayerName } from '@/ui/player-name';
import { EmptyState, Loaded } from '@/ui/states';
import { LinkTabs } from '@/ui/tabs';
import { Achievements } from './achievements';
import { GameRecord } from './game-record';
import { Support } from './support/support';
import { Timeline } from './timeline';

const PLAYERS = { href: '/players/', label: 'Players' };

export function ProfilePage(): ReactNode {
  const id = useUrlText('id') ?? 'me';
  const [erasedId, setErasedId] = useState<string>();
  return id === erasedId ? <Erased /> : <LoadedProfile key={id} id={id} onErased={() => setErasedId(id)} />;
}

function Erased(): ReactNode {
  // Or Back would show what this browser still holds of them.
  useEffect(() => forget(getProfile, getSupportFile, getTimeline, findPlayers, listMatches), []);
  return (
    <>
      <PageHeader title="Player erased" back={PLAYERS} />
      <EmptyState
        icon={UserX}
        title="This player is gone"
        action={<ButtonLink href={PLAYERS.href}>Look up another</ButtonLink>}
      >
        Their account and personal data are erased. Their matches stay, anonymous.
      </EmptyState>
    </>
  );
}

function LoadedProfile({ id, onErased }: { id: string; onErased: () => void }): ReactNode {
  const query = useApi(getProfile, { params: { id } });
  return (
    <WithDescriptions>
      {(games) => (
        <Loaded query={query}>
          {(profile) => <ShownProfile games={games} profile={profile} onErased={onErased} />}
        </Loaded>
      )}
    </WithDescriptions>
  );
}

interface ShownProfileProps {
  games: readonly GameDescription[];
  profile: Profile;
  onErased: () => void;
}

function ShownProfile({ games, profile, onErased }: ShownProfileProps): ReactNode {
  const { player } = profile;
  const session = useSession();
  const supporting = session.may('support');
  const own = session.player?.id === player.id;
  const careers = games.some(({ has }) => has.career);
  const timeline = useUrlChoice('view', ['timeline']) !== undefined && careers;
  return (
    <>
      <PageHeader
        back={supporting ? PLAYERS : undefined}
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
              {session.guest && !session.ban ? 'Take a name' : 'Account'}
            </ButtonLink>
          )
        }
      />
      {supporting && careers && (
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
        <StaffOnly access="support" title="Only support can read a timeline">
          <Timeline games={games} playerId={player.id} />
        </StaffOnly>
      ) : (
        <div className="flex flex-col gap-4">
          {supporting && player.population === 'human' && <Support profile={profile} onErased={onErased} />}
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
