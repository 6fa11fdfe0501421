'use client';
import { SearchX, Shuffle } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { listMatches } from '#protocol/match-list';
import type { RequestOf } from '#protocol/route';
import { setUrl, useUrlText } from '@/browser/url';
import { usePages } from '@/data/api';
import { useGame, useGames, useOnlyReported } from '@/game-ui/games';
import { Button, ButtonLink } from '@/ui/button';
import { PageHeader } from '@/ui/page';
import { EmptyState, Paged } from '@/ui/states';
import { clearFilters, MatchFilters, useFilters } from './match-filters';
import { LIST_REFRESH_MS, MatchTiles } from './match-tiles';
import { inUtcDays } from './period';
import { NO_REPLAY } from './reported-attempt';

const PAGE_SIZE = 24;

function leadOf(sampled: boolean, reported = false): string {
  if (reported) return sampled ? `A random sample of the attempts that fit. ${NO_REPLAY}` : NO_REPLAY;
  return sampled ? 'A random sample of the matches that fit.' : 'Watch a live match, or replay a finished one.';
}

export function MatchListPage(): ReactNode {
  const filters = useFilters();
  const at = useUrlText('at');
  const reported = useGame(filters.game)?.reported;
  // A list that names no game has no reported attempts, so here it would always be empty.
  const [first] = useGames();
  const opening = useOnlyReported() && filters.game === undefined ? first?.id : undefined;
  useEffect(() => {
    if (opening) setUrl({ game: opening });
  }, [opening]);
  const sampled = filters.sample !== undefined;
  const request = { query: { ...filters, limit: PAGE_SIZE } } as RequestOf<typeof listMatches>;
  const list = usePages(listMatches, request, { refetchInterval: !sampled && LIST_REFRESH_MS });
  const zone = inUtcDays(filters) ? 'utc' : 'local';
  const playerName = list.data?.pages[0]?.items[0]?.players.find(({ id }) => id === filters.player)?.name;

  return (
    <>
      <PageHeader
        title={reported ? 'Attempts' : filters.status === 'playing' ? 'Live matches' : 'Matches'}
        actions={
          <>
            {sampled && <Button onClick={() => setUrl({ sample: null })}>Newest first</Button>}
            <Button icon={Shuffle} onClick={() => setUrl({ sample: Math.ceil(Math.random() * 1e6) })}>
              {sampled ? 'Another sample' : 'Random sample'}
            </Button>
          </>
        }
      >
        {leadOf(sampled, reported)}
      </PageHeader>
      <MatchFilters filters={filters} playerName={playerName} />
      <Paged
        list={list}
        label="Finding matches"
        empty={<NoMatches filtered={Object.keys(filters).length > 0} reported={reported} />}
      >
        {(matches) => (
          <MatchTiles label="Matches" matches={matches} at={at} dated={filters.from || filters.to ? zone : undefined} />
        )}
      </Paged>
    </>
  );
}

function NoMatches({ filtered, reported }: { filtered: boolean; reported?: boolean }): ReactNode {
  if (reported) {
    return (
      <EmptyState icon={SearchX} title="No attempt fits">
        Try fewer filters. A period counts only attempts that have a time, and attempts are listed only to staff.
      </EmptyState>
    );
  }
  if (!filtered) {
    return (
      <EmptyState title="No matches yet" action={<ButtonLink href="/">Pick a game</ButtonLink>}>
        Play one, and it appears here with its replay.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={SearchX} title="No match fits" action={<Button onClick={clearFilters}>Show all matches</Button>}>
      Try fewer filters. Other people’s solo and waiting matches are listed only to them and to staff.
    </EmptyState>
  );
}
