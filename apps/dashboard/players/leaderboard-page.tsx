'use client';
import clsx from 'clsx';
import { Bot, Search, Trophy } from 'lucide-react';
import type { ReactNode } from 'react';
import { getLeaderboard, type Standing } from '#protocol/leaderboards';
import type { GameDescription } from '#protocol/server';
import { href, lobbyHref } from '@/browser/links';
import { setUrl, useUrlChoice, useUrlText } from '@/browser/url';
import { usePages } from '@/data/api';
import { useSession } from '@/data/session';
import { WithDescriptions } from '@/game-ui/games';
import { Button, ButtonLink } from '@/ui/button';
import { Card } from '@/ui/card';
import { formatNumber, plural } from '@/ui/format';
import { Badge } from '@/ui/inline';
import { PageHeader } from '@/ui/page';
import { Avatar, PlayerName } from '@/ui/player-name';
import { EmptyState, Notice, Paged } from '@/ui/states';
import { Table, type Column } from '@/ui/table';
import { LinkTabs, Tabs } from '@/ui/tabs';

const REFRESH_MS = 5000;
const MEDALS = ['bg-marker text-felt', 'bg-[#d9dde0] text-felt', 'bg-[#eec09a] text-felt'];

/** Shown beside the score, in a game whose standings have them. */
const DETAILS = [
  ['deviation', 'Deviation'],
  ['matches', 'Rated matches'],
  ['moves', 'Moves'],
  ['levels', 'Levels solved'],
] as const;

function columnsOf(measure: string, rows: readonly Standing[], ownId: string | undefined): Column<Standing>[] {
  const details = DETAILS.filter(([field]) => rows.some((row) => row[field] !== undefined));
  return [
    {
      header: 'Rank',
      cell: ({ rank }) => (
        <span
          className={clsx(
            'inline-grid h-7 min-w-7 place-items-center rounded-full font-semibold tabular-nums',
            MEDALS[rank - 1],
          )}
        >
          {rank}
        </span>
      ),
    },
    {
      header: 'Player',
      cell: ({ player }) => (
        <span className="flex items-center gap-2.5 font-medium">
          <span className="flex narrow:hidden">
            <Avatar player={player} />
          </span>
          <PlayerName player={player} link />
          {player.id === ownId && <Badge tone="accent">You</Badge>}
        </span>
      ),
    },
    { header: measure, numeric: true, cell: ({ score }) => <strong>{formatNumber(score, 0)}</strong> },
    ...details.map(([field, label], index): Column<Standing> => ({
      header: label,
      numeric: true,
      secondary: index > 0,
      cell: (row) => formatNumber(row[field] ?? 0, 0),
    })),
  ];
}

type RankedGame = GameDescription & { leaderboard: object };

export function LeaderboardPage(): ReactNode {
  const wanted = useUrlText('game')?.toLowerCase();
  return (
    <WithDescriptions>
      {(games) => {
        const ranked = games.filter((game): game is RankedGame => game.leaderboard !== null);
        const shown = ranked.find(({ id }) => id === wanted) ?? ranked[0];
        return shown ? (
          <Leaderboard games={ranked} shown={shown} />
        ) : (
          <PageHeader title="Leaderboards">No game here ranks its players.</PageHeader>
        );
      }}
    </WithDescriptions>
  );
}

function Leaderboard({ games, shown }: { games: readonly RankedGame[]; shown: RankedGame }): ReactNode {
  const { id: game, title, leaderboard } = shown;
  const population = useUrlChoice('population', ['human', 'simulated']) ?? 'human';
  const simulated = population === 'simulated';
  const { player, staff, may } = useSession();
  const around = useUrlText('around');
  const board = usePages(
    getLeaderboard,
    { params: { game }, query: { population, around, limit: 25 } },
    { refetchInterval: REFRESH_MS },
  );
  const total = board.data?.pages[0]?.total;

  const views = [{ value: '', label: 'Top' }];
  if (player && !simulated && !staff) views.push({ value: player.id, label: 'Around me' });
  if (around && !views.some(({ value }) => value === around)) views.push({ value: around, label: 'Around a player' });

  const waysIn = (
    <>
      <ButtonLink href={lobbyHref(game)} variant="primary">
        Play {title}
      </ButtonLink>
      <Button onClick={() => setUrl({ population: 'simulated', around: null })}>See simulated players</Button>
    </>
  );
  const unranked = (
    <EmptyState icon={Trophy} title={around ? 'Not ranked yet' : 'Nobody is ranked yet'} action={!simulated && waysIn}>
      {simulated ? 'The designer can start simulated players from a game’s rules page.' : leaderboard.wayIn}
    </EmptyState>
  );

  return (
    <div className="mx-auto max-w-4xl">
      <PageHeader
        title="Leaderboards"
        actions={
          may('support') && (
            <ButtonLink href="/players/" icon={Search}>
              Look up a player
            </ButtonLink>
          )
        }
      />
      <LinkTabs
        label="Games"
        className="-mt-2 mb-4"
        links={games.map(({ id, title: label }) => ({
          href: href('/leaderboards/', { game: id, population: simulated ? population : null }),
          label,
          current: id === game,
        }))}
      />
      <div className="mb-4 flex flex-wrap justify-between gap-2">
        <Tabs
          label="Who is ranked"
          value={population}
          options={[
            { value: 'human', label: 'People' },
            { value: 'simulated', label: 'Simulated' },
          ]}
          onChange={(value) => setUrl({ population: value, around: null })}
        />
        {views.length > 1 && (
          <Tabs
            label="Part of the board"
            value={around ?? ''}
            options={views}
            onChange={(id) => setUrl({ around: id })}
          />
        )}
      </div>
      {simulated && (
        <Notice icon={Bot} className="mb-4">
          These are simulated players. They are ranked apart, and never against people.
        </Notice>
      )}
      <Card flush title={total ? plural(total, 'ranked player') : 'Ranking'} description={leaderboard.method}>
        <Paged list={board} empty={unranked}>
          {(rows) => (
            <Table
              label={`${title} leaderboard`}
              columns={columnsOf(leaderboard.label, rows, player?.id)}
              rows={rows}
              rowKey={(row) => row.player.id}
              rowClassName={(row) => row.player.id === (around ?? player?.id) && 'bg-accent-soft'}
            />
          )}
        </Paged>
      </Card>
    </div>
  );
}
