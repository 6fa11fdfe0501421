import Link from 'next/link';
import type { ReactNode } from 'react';
import { getTimeline, type TimelineEntry } from '#protocol/profiles';
import type { GameDescription } from '#protocol/server';
import { matchesHref, replayHref } from '@/browser/links';
import { setUrl, useUrlChoice, useUrlText } from '@/browser/url';
import { usePages } from '@/data/api';
import type { BalanceChange, EventDescription, GamePanels } from '@/game-ui/contract';
import { gameOption, useGames } from '@/game-ui/games';
import { usePanels } from '@/game-ui/screens';
import { ButtonLink } from '@/ui/button';
import { Card } from '@/ui/card';
import { Switch } from '@/ui/field';
import { formatNumber, sentenceCase } from '@/ui/format';
import { EmptyState, Loaded, Paged } from '@/ui/states';
import { Table, type Column } from '@/ui/table';
import { Tabs } from '@/ui/tabs';

interface Row extends Omit<TimelineEntry, 'events'> {
  key: number;
  told: EventDescription;
  change: BalanceChange | null;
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

function balanceColumns(currency: string): Column<Row>[] {
  return [
    {
      header: sentenceCase(currency),
      numeric: true,
      cell: ({ change }) =>
        change && (
          <strong className={change.amount < 0 ? 'text-bad' : 'text-good'}>
            {change.amount < 0 ? '−' : '+'}
            {formatNumber(Math.abs(change.amount))}
          </strong>
        ),
    },
    { header: 'Balance', numeric: true, cell: ({ change }) => change && formatNumber(change.balance) },
  ];
}

function rowsOf(entries: readonly TimelineEntry[], panels: GamePanels): Row[] {
  return entries
    .flatMap(({ events, ...entry }) => events.map((event) => ({ ...entry, event })).reverse())
    .map(({ event, ...entry }, key) => ({
      ...entry,
      key,
      told: panels.describeEvent?.(event) ?? [sentenceCase(event.type)],
      change: panels.balanceChange?.(event) ?? null,
    }));
}

/** Every event of a player's solo careers, for support. */
export function Timeline({ games, playerId }: { games: readonly GameDescription[]; playerId: string }): ReactNode {
  // Games with a currency come first, as most questions to support are about that.
  const careers = useGames()
    .filter(({ id }) => games.some((game) => game.id === id && game.has.career))
    .sort((a, b) => Number(!a.card.currency) - Number(!b.card.currency));
  const wanted = useUrlText('game')?.toLowerCase();
  const { id: game = '', title, card } = careers.find(({ id }) => id === wanted) ?? careers[0] ?? {};
  const currency = card?.currency;
  const onlyCurrency = useUrlChoice('only', currency ? [currency] : []) !== undefined;
  const timeline = usePages(getTimeline, { params: { id: playerId, game }, query: { limit: 100 } });
  const panelsQuery = usePanels(game);

  return (
    <Card
      flush
      title="Timeline"
      description="Every event, the newest first. One within a match leads to its replay."
      actions={
        <>
          {currency && (
            <Switch
              label={`Only ${currency}`}
              checked={onlyCurrency}
              onChange={(on) => setUrl({ only: on ? currency : null })}
            />
          )}
          <Tabs label="Game" value={game} options={careers.map(gameOption)} onChange={(id) => setUrl({ game: id })} />
          <ButtonLink href={matchesHref({ player: playerId })}>All matches</ButtonLink>
        </>
      }
    >
      <Loaded query={panelsQuery}>
        {(panels) => (
          <Paged
            list={timeline}
            empty={<EmptyState title={`This player has not played ${title}`}>Try another game.</EmptyState>}
          >
            {(entries) => (
              <Table
                label="Timeline"
                columns={[...WHEN_AND_WHAT, ...(currency ? balanceColumns(currency) : [])]}
                rows={rowsOf(entries, panels).filter(({ change }) => change || !onlyCurrency)}
                rowKey={({ key }) => key}
              />
            )}
          </Paged>
        )}
      </Loaded>
    </Card>
  );
}
