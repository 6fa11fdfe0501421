'use client';
import { Radio } from 'lucide-react';
import { useRouter, useSearchParams } from 'next/navigation';
import { useEffect, useMemo, type ReactNode } from 'react';
import { isSolo } from '#game/game';
import type { Replay } from '#protocol/matches';
import { href, matchHref } from '@/browser/links';
import { useUrlChoice, useUrlText } from '@/browser/url';
import type { GameUi } from '@/game-ui/contract';
import type { HostedGame } from '@/game-ui/games';
import { MatchBadges, MatchPlayers, matchTitle, neverBegan } from '@/matches/match-facts';
import { MatchInUrl, type OpenedMatch } from '@/matches/match-in-url';
import { ButtonLink } from '@/ui/button';
import { formatTime } from '@/ui/format';
import { CopyLinkButton } from '@/ui/link-buttons';
import { PageHeader } from '@/ui/page';
import { Loaded } from '@/ui/states';
import { usePlayhead } from './playhead';
import { useReplay } from './queries';
import { ReplayStage } from './replay-stage';

export function ReplayPage(): ReactNode {
  return <MatchInUrl Screen={LoadReplay} />;
}

function LoadReplay({ id, game, ui }: OpenedMatch): ReactNode {
  const query = useReplay(id, useUrlChoice('as', ['spectator']));
  const router = useRouter();
  // The match's own page says what became of an invitation.
  const empty =
    query.data !== undefined && !query.isFetching && neverBegan(game, query.data, query.data.steps.at(-1)?.view);
  useEffect(() => {
    if (empty) router.replace(matchHref(id));
  }, [empty, router, id]);
  // An earlier read of a running match may end before the move that the address names.
  const outdated = query.data?.status !== 'finished' && !query.isFetchedAfterMount && !query.isPlaceholderData;
  return (
    <Loaded query={{ ...query, data: outdated || empty ? undefined : query.data }} label="Loading the replay">
      {(replay) => <OpenReplay replay={replay} game={game} ui={ui} />}
    </Loaded>
  );
}

function OpenReplay({ replay, game, ui }: { replay: Replay; game: HostedGame; ui: GameUi }): ReactNode {
  const at = useUrlText('at');
  const opening = useMemo(() => {
    // Until every seat is taken there is no board to show.
    const began = replay.steps.findIndex(({ view }) => game.card.began?.(view) ?? true);
    return (at === undefined ? undefined : ui.findStep?.(replay, at)) ?? Math.max(0, began);
  }, [replay, game, ui, at]);
  const playhead = usePlayhead(replay.steps.length - 1, opening);
  // The address has the switches, but lags behind the playhead.
  const link = href('/replay/', { ...Object.fromEntries(useSearchParams()), at: null, move: playhead.seq });
  return (
    <>
      <PageHeader title={matchTitle(game, replay, replay.steps[0]?.view)}>
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-sm">
          <MatchPlayers match={replay} />
          <MatchBadges game={game} match={replay} />
          <span className="narrow:grow narrow:basis-48">
            {formatTime(replay.startedAt)} · Rules version {replay.rulesVersion}
          </span>
          <div className="flex gap-2 sm:-my-1 sm:ml-auto">
            {replay.status !== 'finished' && (
              <ButtonLink href={matchHref(replay.id)} icon={Radio} size="sm" variant="primary">
                Go to the live match
              </ButtonLink>
            )}
            <CopyLinkButton path={link} size="sm" variant="ghost">
              <span className="max-sm:sr-only">Copy link to this move</span>
            </CopyLinkButton>
          </div>
        </div>
      </PageHeader>
      <ReplayStage replay={replay} solo={isSolo(game)} ui={ui} playhead={playhead} />
    </>
  );
}
