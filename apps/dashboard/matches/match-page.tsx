'use client';
import { History } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useEffect, type ReactNode } from 'react';
import { matchesHref, matchHref, replayHref } from '@/browser/links';
import { useSocketRefusal } from '@/data/connection';
import { useLiveMatch, type LiveMatch } from '@/data/live-match';
import { useSession } from '@/data/session';
import type { GameUi } from '@/game-ui/contract';
import type { HostedGame } from '@/game-ui/games';
import { NotPlaying } from '@/game-ui/not-playing';
import { ButtonLink } from '@/ui/button';
import { CopyLinkButton } from '@/ui/link-buttons';
import { PageHeader } from '@/ui/page';
import { ErrorState, Loading } from '@/ui/states';
import { MatchBadges, MatchPlayers, matchTitle, neverBegan } from './match-facts';
import { MatchInUrl, type OpenedMatch } from './match-in-url';

export function MatchPage(): ReactNode {
  return <MatchInUrl Screen={OpenMatch} />;
}

function OpenMatch({ id, game, ui }: OpenedMatch): ReactNode {
  const { live, error } = useLiveMatch(id, ui.advance);
  const { ready, plays } = useSession();
  const refusal = useSocketRefusal();
  if (refusal) return <CannotConnect reason={refusal} />;
  if (!live || !ready) return error ? <ErrorState error={error} /> : <Loading label="Opening the match" />;
  const { match, playerId } = live;
  const takesPart = neverBegan(game, match, match.view) || match.players.some((player) => player.id === playerId);
  if (!takesPart) return <Spectate live={live} game={game} ui={ui} />;
  return plays ? <ui.Play live={live} game={game} /> : <NotPlaying game={game} />;
}

function CannotConnect({ reason }: { reason: string }): ReactNode {
  return (
    <>
      <h1 className="sr-only">Match</h1>
      <ErrorState title="The match cannot be opened" error={`Tell whoever runs this server: ${reason}`} />
    </>
  );
}

function Spectate({ live: { match, step }, game, ui }: { live: LiveMatch; game: HostedGame; ui: GameUi }): ReactNode {
  const router = useRouter();
  const { id, status, seq } = match;
  useEffect(() => {
    if (status === 'finished') router.replace(replayHref(id, seq));
  }, [router, id, status, seq]);

  const board = { match, view: match.view, events: step?.events ?? [] };
  const scoreboard = ui.Scoreboard && <ui.Scoreboard {...board} />;
  return (
    <div className="mx-auto max-w-2xl">
      <PageHeader
        title={`Watching ${matchTitle(game, match, match.view)}`}
        back={{ href: matchesHref({ status: 'playing' }), label: 'Live matches' }}
        actions={
          <>
            <ButtonLink href={replayHref(id, seq)} icon={History} size="sm">
              Moves so far
            </ButtonLink>
            <CopyLinkButton path={matchHref(id)} size="sm">
              Copy link
            </CopyLinkButton>
          </>
        }
      >
        <div className="flex flex-wrap items-center gap-2 text-sm">
          <MatchPlayers match={match} />
          <MatchBadges game={game} match={match} />
        </div>
      </PageHeader>
      <div className="mx-auto flex max-w-[max(22rem,100dvh-20rem)] flex-col gap-3">
        {match.players.length <= 2 && scoreboard}
        <ui.Board {...board} />
        {match.players.length > 2 && scoreboard}
        <p className="text-center text-sm text-muted">The replay opens when the match ends.</p>
      </div>
    </div>
  );
}
