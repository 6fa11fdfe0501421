'use client';
import { Search, SearchX } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { findPlayers } from '#protocol/profiles';
import type { ResponseOf } from '#protocol/route';
import { href } from '@/browser/links';
import { setUrl, useUrlText } from '@/browser/url';
import { usePages } from '@/data/api';
import { StaffOnly } from '@/data/staff-only';
import { PopulationBadge } from '@/matches/match-facts';
import { Button } from '@/ui/button';
import { Card } from '@/ui/card';
import { Form, Input } from '@/ui/field';
import { formatDate } from '@/ui/format';
import { Badge, Code } from '@/ui/inline';
import { PageHeader } from '@/ui/page';
import { Avatar, PlayerName } from '@/ui/player-name';
import { EmptyState, Paged } from '@/ui/states';
import { Table, type Column } from '@/ui/table';
import { ExportButton } from './support/account';

const COLUMNS: Column<ResponseOf<typeof findPlayers>['items'][number]>[] = [
  {
    header: 'Player',
    cell: (player) => (
      <span className="flex items-center gap-2.5 font-medium">
        <Avatar player={player} />
        <PlayerName player={player} link />
      </span>
    ),
  },
  {
    header: 'Kind',
    cell: ({ population, registered, signsInOutside }) =>
      population === 'human' ? (
        <Badge>{signsInOutside ? 'Studio sign-in' : registered ? 'Account' : 'Guest'}</Badge>
      ) : (
        <PopulationBadge population={population} />
      ),
  },
  { header: 'Id', secondary: true, cell: ({ id }) => <Code>{id}</Code> },
  { header: 'Since', secondary: true, cell: ({ createdAt }) => formatDate(createdAt) },
  {
    header: 'History',
    cell: ({ id }) => (
      <Link href={href('/player/', { id, view: 'timeline' })} prefetch={false} className="link">
        Timeline
      </Link>
    ),
  },
];

export function LookUpPage(): ReactNode {
  return (
    <div className="mx-auto max-w-4xl">
      <PageHeader title="Players">Look someone up to answer a support question.</PageHeader>
      <StaffOnly access="support" title="Only support can look players up">
        <LookUp />
      </StaffOnly>
    </div>
  );
}

function LookUp(): ReactNode {
  const search = useUrlText('search') ?? '';
  const found = usePages(findPlayers, { query: { search, limit: 25 } });
  const reportedOnly = found.data?.pages[0]?.reportedOnly;
  return (
    <>
      <SearchForm initial={search} />
      {reportedOnly && (
        <Card className="mb-4">
          <div className="flex flex-wrap items-center justify-between gap-3">
            <p className="text-sm">This outside id has reported attempts, and no account.</p>
            <ExportButton id={reportedOnly} />
          </div>
        </Card>
      )}
      <Card flush>
        <Paged
          list={found}
          empty={
            <EmptyState icon={SearchX} title={reportedOnly ? 'No account found' : 'Nobody found'}>
              Try a shorter part of the name. An outside id must be whole. A player’s id is in the address of their
              profile.
            </EmptyState>
          }
        >
          {(rows) => <Table label="Players" columns={COLUMNS} rows={rows} rowKey={({ id }) => id} />}
        </Paged>
      </Card>
    </>
  );
}

function SearchForm({ initial }: { initial: string }): ReactNode {
  const [text, setText] = useState(initial);
  return (
    <Form role="search" className="mb-4 flex items-end gap-2" onSubmit={() => setUrl({ search: text.trim() })}>
      <Input
        label="Name or id"
        placeholder="An outside id works too"
        type="search"
        className="flex-1"
        maxLength={200}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <Button type="submit" variant="primary" icon={Search}>
        Search
      </Button>
    </Form>
  );
}
