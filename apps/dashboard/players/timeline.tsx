import Link from 'next/link';
import type { ReactNode } from 'react';
import type { PublicEvent as CollapseEvent } from '#engines/collapse/events';
import type { CoinsChanged, PublicEvent as WordPlayEvent, SaveImported } from '#engines/wordplay/events';
import { getTimeline, type TimelineEntry } from '#protocol/profiles';
import { usePages } from '@/data/api';
import { matchesHref, replayHref } from '@/data/links';
import { setUrl, useUrlChoice } from '@/data/url';
import { gameTitle } from '@/games/games';
import { ButtonLink } from '@/ui/button';
import { Card } from '@/ui/card';
import { Switch } from '@/ui/field';
import { formatNumber } from '@/ui/format';
import { EmptyState, Loaded, ShowMore } from '@/ui/states';
import { Table, type Column } from '@/ui/table';
import { Tabs } from '@/ui/tabs';
import { tellCollapse, tellWordPlay, type Told } from './timeline-words';

const CAREER_GAMES = ['wordplay', 'collapse'] as const;

type Event = TimelineEntry['events'][number];

interface Row extends Omit<TimelineEntry, 'events'> {
  key: number;
  told: Told;
  coins: Pick<CoinsChanged, 'amount' | 'balance'> | null;
}

function coinsOf(event: Event): Row['coins'] {
  if (event.type === 'CoinsChanged') return event as CoinsChanged;
  if (event.type !== 'SaveImported') return null;
  const { coinsAdded, coins } = event as SaveImported;
  return { amount: coinsAdded, balance: coins };
}

const WHEN_AND_WHAT: Column<Row>[] = [
  {
    header: 'When',
    cell: ({ at }) => (
      <time dateTime={at} className="text-muted tabular-nums sm:whitespace-nowrap">
        {new Date(at).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'medium' })}
      </time>
    ),
  },
  {
    header: 'What happened',
    cell: ({ told: [title, detail], matchId }) => (
      <div className="min-w-24 sm:min-w-48">
        {matchId ? (
          <Link href={replayHref(matchId)} prefetch={false} className="link">
            {title}
          </Link>
        ) : (
          <span className="font-medium">{title}</span>
        )}{' '}
        <span className="wrap-anywhere text-muted">{detail}</span>
      </div>
    ),
  },
];

const COINS: Column<Row>[] = [
  {
    header: 'Coins',
    numeric: true,
    cell: ({ coins }) =>
      coins && (
        <strong className={coins.amount < 0 ? 'text-bad' : 'text-good'}>
          {coins.amount < 0 ? '−' : '+'}
          {formatNumber(Math.abs(coins.amount))}
        </strong>
      ),
  },
  { header: 'Balance', numeric: true, cell: ({ coins }) => coins && formatNumber(coins.balance) },
];

/** Every event of a player's solo careers, for the designer. */
export function Timeline({ playerId }: { playerId: string }): ReactNode {
  const game = useUrlChoice('game', CAREER_GAMES) ?? 'wordplay';
  const hasCoins = game === 'wordplay';
  const onlyCoins = useUrlChoice('only', ['coins']) !== undefined && hasCoins;
  const timeline = usePages(getTimeline, { params: { id: playerId, game }, query: { limit: 100 } });
  const tell = (event: Event): Told =>
    game === 'wordplay' ? tellWordPlay(event as WordPlayEvent) : tellCollapse(event as CollapseEvent);
  const rows = (timeline.data?.pages ?? [])
    .flatMap(({ items }) => items)
    .flatMap(({ events, ...entry }) =>
      events.map((event) => ({ ...entry, told: tell(event), coins: coinsOf(event) })).reverse(),
    )
    .map((row, key) => ({ ...row, key }))
    .filter(({ coins }) => coins || !onlyCoins);

  return (
    <Card
      flush
      title="Timeline"
      description="Every event, the newest first. One within a match leads to its replay."
      actions={
        <>
          {hasCoins && (
            <Switch label="Only coins" checked={onlyCoins} onChange={(on) => setUrl({ only: on ? 'coins' : null })} />
          )}
          <Tabs
            label="Game"
            value={game}
            options={CAREER_GAMES.map((value) => ({ value, label: gameTitle(value) }))}
            onChange={(value) => setUrl({ game: value })}
          />
          <ButtonLink href={matchesHref({ player: playerId })}>All matches</ButtonLink>
        </>
      }
    >
      <Loaded query={timeline}>
        {({ pages }) =>
          pages[0]?.items.length ? (
            <Table
              label="Timeline"
              columns={[...WHEN_AND_WHAT, ...(hasCoins ? COINS : [])]}
              rows={rows}
              rowKey={({ key }) => key}
            />
          ) : (
            <EmptyState title={`This player has not played ${gameTitle(game)}`}>Try another game.</EmptyState>
          )
        }
      </Loaded>
      <ShowMore list={timeline} />
    </Card>
  );
}
