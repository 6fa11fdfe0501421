'use client';
import { useInfiniteQuery } from '@tanstack/react-query';
import { SearchX, Shuffle } from 'lucide-react';
import type { ReactNode } from 'react';
import { listMatches } from '#protocol/match-list';
import type { RequestOf } from '#protocol/route';
import { client } from '@/data/client';
import { setUrl } from '@/data/url';
import { Button, ButtonLink } from '@/ui/button';
import { plural } from '@/ui/format';
import { PageHeader } from '@/ui/page';
import { EmptyState, Loaded } from '@/ui/states';
import { clearFilters, MatchFilters, useFilters } from './match-filters';
import { LIST_REFRESH_MS } from './match-shelf';
import { MatchTiles } from './match-tiles';

const PAGE_SIZE = 24;

export function MatchListPage(): ReactNode {
  const filters = useFilters();
  const sampled = filters.sample !== undefined;
  const list = useInfiniteQuery({
    queryKey: ['match-list', filters],
    initialPageParam: undefined as string | undefined,
    queryFn: ({ pageParam: cursor }) =>
      client.call(listMatches, { query: { ...filters, cursor, limit: PAGE_SIZE } } as RequestOf<typeof listMatches>),
    getNextPageParam: ({ next }) => next,
    // A sample, or a list that the reader has gone far down, stays put.
    refetchInterval: ({ state }) => (sampled || state.data?.pages.length !== 1 ? false : LIST_REFRESH_MS),
  });
  const matches = list.data?.pages.flatMap(({ items }) => items) ?? [];
  const playerName = matches[0]?.players.find(({ id }) => id === filters.player)?.name;

  return (
    <>
      <PageHeader
        title={filters.status === 'playing' ? 'Live matches' : 'Matches'}
        actions={
          <>
            {sampled && <Button onClick={() => setUrl({ sample: null })}>Newest first</Button>}
            <Button icon={Shuffle} onClick={() => setUrl({ sample: Math.ceil(Math.random() * 1e6) })}>
              {sampled ? 'Another sample' : 'Random sample'}
            </Button>
          </>
        }
      >
        {sampled ? 'A random sample of the matches that fit.' : 'Watch a live match, or replay a finished one.'}
      </PageHeader>
      <MatchFilters filters={filters} playerName={playerName} />
      <Loaded query={list} label="Finding matches">
        {() =>
          matches.length === 0 ? (
            <NoMatches filtered={Object.keys(filters).length > 0} />
          ) : (
            <>
              <MatchTiles label="Matches" matches={matches} />
              <div className="mt-5 flex flex-col items-center gap-2 text-sm text-muted">
                <p aria-live="polite">{plural(matches.length, 'match', 'matches')} shown</p>
                {list.hasNextPage && (
                  <Button busy={list.isFetchingNextPage} onClick={() => void list.fetchNextPage()}>
                    Show more
                  </Button>
                )}
              </div>
            </>
          )
        }
      </Loaded>
    </>
  );
}

function NoMatches({ filtered }: { filtered: boolean }): ReactNode {
  if (!filtered) {
    return (
      <EmptyState title="No matches yet" action={<ButtonLink href="/">Pick a game</ButtonLink>}>
        Play one, and it appears here with its replay.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={SearchX} title="No match fits" action={<Button onClick={clearFilters}>Show all matches</Button>}>
      Try fewer filters. Other people’s solo and waiting matches are listed only to them and to the designer.
    </EmptyState>
  );
}
