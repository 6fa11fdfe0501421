import clsx from 'clsx';
import { ArrowRight, Crown } from 'lucide-react';
import Link from 'next/link';
import { memo, type ReactNode } from 'react';
import { isSolo } from '#game/game';
import { listMatches } from '#protocol/match-list';
import type { MatchHeader } from '#protocol/matches';
import type { RequestOf } from '#protocol/route';
import { matchesHref, matchHref, replayHref } from '@/browser/links';
import { useApi } from '@/data/api';
import { useSession } from '@/data/session';
import { useGame, type HostedGame } from '@/game-ui/games';
import { useGameUi } from '@/game-ui/screens';
import { formatNumber, formatTime, sentenceCase } from '@/ui/format';
import { Ago } from '@/ui/inline';
import { Loaded } from '@/ui/states';
import { MatchBadges, matchTitle, neverBegan } from './match-facts';
import { AttemptLink } from './reported-attempt';

type Listed = MatchHeader & { view: object };

const NO_EVENTS: [] = [];

const MOST_ROWS = 4;

interface PlayerRowsProps {
  game: HostedGame;
  match: Listed;
  colors: readonly string[] | undefined;
  ownId: string | undefined;
}

/** A large table is given in the order of its result, and cut short but for the viewer's own seat. */
function PlayerRows({ game, match: { players, winnerId, view }, colors, ownId }: PlayerRowsProps): ReactNode {
  const seats = players.map((player, seat) => ({ ...player, seat }));
  if (seats.length > 2) seats.sort((a, b) => (a.placing ?? 0) - (b.placing ?? 0));
  const rows = seats.filter(({ id }, row) => seats.length <= MOST_ROWS || row < MOST_ROWS - 2 || id === ownId);
  const decided = seats.some(({ placing }) => placing !== null && placing > 1);
  const scored = game.card.keepsScore?.(view) ?? true;
  const unit = game.card.scoreUnit;
  return (
    <>
      {rows.map(({ id, name, score, placing, seat }) => {
        const won = id === winnerId || (decided && placing === 1);
        return (
          <p key={id} className={clsx('flex items-center gap-1.5', !won && 'text-muted')}>
            {colors && <span className="size-2 shrink-0 rounded-full" style={{ background: colors[seat] }} />}
            <bdi className="truncate">{name}</bdi>
            {won && seats.length > 1 && <Crown role="img" aria-label="won" className="size-3.5 shrink-0 text-warn" />}
            {scored && (
              <span className="ml-auto whitespace-nowrap">
                <span className="font-semibold tabular-nums">{formatNumber(score)}</span>
                <span className={isSolo(game) ? undefined : 'sr-only'}>
                  {' '}
                  {score === 1 ? unit.replace(/s$/, '') : unit}
                </span>
              </span>
            )}
          </p>
        );
      })}
      {rows.length < seats.length && <p className="text-xs text-muted">and {seats.length - rows.length} more</p>}
    </>
  );
}

const TILE = 'card h-full p-3 transition hover:border-line-strong hover:shadow-float';

const MatchTile = memo(function MatchTile({
  match,
  at,
  dated,
}: Pick<TilesProps, 'at' | 'dated'> & { match: Listed }): ReactNode {
  const ui = useGameUi(match.game).data;
  const { player } = useSession();
  const game = useGame(match.game);
  if (!game) return null;
  if (game.reported) return <AttemptLink withLevel match={match} className={TILE} />;
  const mine = match.players.some(({ id }) => id === player?.id);
  const solo = isSolo(game);
  const { card } = game;
  // Somebody else's unfinished puzzle has most likely been left, so its moves say more than its board.
  const replays =
    !neverBegan(game, match, match.view) && (match.status === 'finished' || (solo && !mine) || at !== undefined);
  const caption = card.caption?.(match.view) ?? (solo && match.mode !== 'regular' && sentenceCase(match.mode));
  return (
    <Link
      href={replays ? replayHref(match.id, at) : matchHref(match.id)}
      prefetch={false}
      className={`flex gap-3.5 ${TILE}`}
    >
      <div
        inert
        className="grid size-28 shrink-0 narrow:size-22 grid-cols-1 content-center overflow-hidden rounded-control bg-sunken"
      >
        {ui && <ui.Board match={match} view={match.view as never} events={NO_EVENTS} thumbnail />}
      </div>
      <div className="flex min-w-0 flex-1 flex-col gap-1 text-sm">
        <p className="line-clamp-2 font-semibold wrap-anywhere">{matchTitle(game, match, match.view)}</p>
        <PlayerRows game={game} match={match} colors={ui?.seatColors} ownId={player?.id} />
        {caption && <p className="text-xs text-muted">{caption}</p>}
        <div className="mt-auto flex flex-wrap items-center gap-1 text-xs text-muted">
          <MatchBadges game={game} match={match} />
          <span className="ml-auto">
            {dated ? `Started ${formatTime(match.startedAt, dated === 'utc')}` : <Ago time={match.updatedAt} />}
          </span>
        </div>
      </div>
    </Link>
  );
});

interface TilesProps {
  label: string;
  matches: readonly Listed[];
  /** Where the replays open. */
  at?: string;
  /** Shows when each match started, which is what a period selects by, in the period's zone. */
  dated?: 'local' | 'utc';
}

export function MatchTiles({ label, matches, at, dated }: TilesProps): ReactNode {
  return (
    <ul aria-label={label} className="grid grid-cols-1 gap-3 md:grid-cols-2 xl:grid-cols-3">
      {matches.map((match) => (
        <li key={match.id}>
          <MatchTile match={match} at={at} dated={dated} />
        </li>
      ))}
    </ul>
  );
}

export const LIST_REFRESH_MS = 4000;

interface MatchShelfProps {
  title: string;
  filters: NonNullable<RequestOf<typeof listMatches>['query']>;
  limit?: number;
  /** What to say when there are none. Without it, an empty shelf is left out. */
  empty?: ReactNode;
}

/** The newest few matches of some kind, kept current, with a way to the rest. */
export function MatchShelf({ title, filters, limit = 6, empty }: MatchShelfProps): ReactNode {
  const list = useApi(listMatches, { query: { ...filters, limit } }, { refetchInterval: LIST_REFRESH_MS });
  if (!empty && !list.data?.items.length) return null;
  return (
    <section>
      <div className="mb-3 flex items-center justify-between gap-4">
        <h2 className="text-xl">{title}</h2>
        <Link
          href={matchesHref(filters)}
          aria-label={`See all: ${title}`}
          className="flex items-center gap-1 py-1 text-sm font-medium whitespace-nowrap text-accent hover:underline"
        >
          See all <ArrowRight className="size-4" />
        </Link>
      </div>
      <Loaded query={list}>
        {({ items }) =>
          items.length > 0 ? (
            <MatchTiles label={title} matches={items} />
          ) : (
            <p className="rounded-card border border-dashed border-line-strong p-5 text-sm text-muted">{empty}</p>
          )
        }
      </Loaded>
    </section>
  );
}
