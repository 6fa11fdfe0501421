import Link from 'next/link';
import type { ReactNode } from 'react';
import type { CoinsChanged, SaveImported, TriggerDropped } from '#engines/wordplay/events';
import { getTimeline, type TimelineEntry } from '#protocol/profiles';
import { usePages } from '@/data/api';
import { matchesHref, replayHref } from '@/data/links';
import { setUrl, useUrlChoice } from '@/data/url';
import { gameTitle } from '@/games/games';
import { droppedText } from '@/games/wordplay/pieces';
import { ButtonLink } from '@/ui/button';
import { Card } from '@/ui/card';
import { Switch } from '@/ui/field';
import { formatDate, formatNumber, sentenceCase } from '@/ui/format';
import { EmptyState, Loaded, ShowMore } from '@/ui/states';
import { Table, type Column } from '@/ui/table';
import { Tabs } from '@/ui/tabs';

const CAREER_GAMES = ['wordplay', 'collapse'] as const;
/** Fields that say nothing to someone answering a player's question. */
const UNTOLD = new Set(['type', 'playerId', 'population', 'boardHash', 'blockId', 'solvedAt']);

type Event = TimelineEntry['events'][number];

interface Row extends Omit<TimelineEntry, 'events'> {
  key: number;
  event: Event;
  coins: Pick<CoinsChanged, 'amount' | 'balance'> | null;
}

function coinsOf(event: Event): Row['coins'] {
  if (event.type === 'CoinsChanged') return event as CoinsChanged;
  if (event.type !== 'SaveImported') return null;
  const { coinsAdded, coins } = event as SaveImported;
  return { amount: coinsAdded, balance: coins };
}

function valueOf(name: string, value: unknown): string {
  // Noon without a zone is on the same date wherever the browser is.
  if (name === 'date') return formatDate(`${String(value)}T12:00`);
  return typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value);
}

function factsOf(event: Event): string {
  if (event.type === 'CoinsChanged') return sentenceCase((event as CoinsChanged).reason);
  if (event.type === 'TriggerDropped') return droppedText(event as TriggerDropped);
  if (event.type === 'SaveImported') {
    const { highestLevel, leftOut = [] } = event as SaveImported;
    return [`Level ${highestLevel} reached.`, ...leftOut].join(' ');
  }
  return Object.entries(event)
    .filter(([name, value]) => !UNTOLD.has(name) && typeof value !== 'object')
    .map(([name, value]) => `${sentenceCase(name).toLowerCase()}: ${valueOf(name, value)}`)
    .join(' · ');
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
    cell: ({ event, matchId }) => (
      <div className="min-w-24 sm:min-w-48">
        {matchId ? (
          <Link href={replayHref(matchId)} prefetch={false} className="link">
            {sentenceCase(event.type)}
          </Link>
        ) : (
          <span className="font-medium">{sentenceCase(event.type)}</span>
        )}{' '}
        <span className="wrap-anywhere text-muted">{factsOf(event)}</span>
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
  const rows = (timeline.data?.pages ?? [])
    .flatMap(({ items }) => items)
    .flatMap(({ events, ...entry }) => events.map((event) => ({ ...entry, event, coins: coinsOf(event) })).reverse())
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
