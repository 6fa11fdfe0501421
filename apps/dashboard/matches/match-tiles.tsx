import clsx from 'clsx';
import { Crown } from 'lucide-react';
import Link from 'next/link';
import { memo, type ReactNode } from 'react';
import { isSolo } from '#game/game';
import type { MatchHeader } from '#protocol/matches';
import { matchHref, replayHref } from '@/browser/links';
import { useSession } from '@/data/session';
import { useGame, useGameUi } from '@/game-ui/games';
import { Ago } from '@/ui/ago';
import { formatNumber, formatTime, sentenceCase } from '@/ui/format';
import { MatchBadges, matchTitle, neverBegan } from './match-facts';

type Listed = MatchHeader & { view: object };

const NO_EVENTS: [] = [];

const MatchTile = memo(function MatchTile({
  match,
  at,
  dated,
}: Pick<TilesProps, 'at' | 'dated'> & { match: Listed }): ReactNode {
  const ui = useGameUi(match.game).data;
  const { player } = useSession();
  const game = useGame(match.game);
  if (!game) return null;
  const mine = match.players.some(({ id }) => id === player?.id);
  const solo = isSolo(game);
  const { card } = game;
  const unit = card?.scoreUnit ?? '';
  // Somebody else's unfinished puzzle has most likely been left, so its moves say more than its board.
  const replays = !neverBegan(game, match) && (match.status === 'finished' || (solo && !mine) || at !== undefined);
  const caption =
    card?.caption?.(match.view as never) ?? (solo && match.mode !== 'regular' && sentenceCase(match.mode));
  return (
    <Link
      href={replays ? replayHref(match.id, at) : matchHref(match.id)}
      prefetch={false}
      className="card flex h-full gap-3.5 p-3 transition hover:border-line-strong hover:shadow-float"
    >
      <div
        inert
        className="grid size-28 shrink-0 narrow:size-22 grid-cols-1 content-center overflow-hidden rounded-control bg-sunken"
      >
        {ui && <ui.Board match={match} view={match.view as never} events={NO_EVENTS} thumbnail />}
      </div>
      <div className="flex min-w-0 flex-1 flex-col gap-1 text-sm">
        <p className="line-clamp-2 font-semibold wrap-anywhere">{matchTitle(game, match, match.view)}</p>
        {match.players.map(({ id, name, score }, seat) => (
          <p key={id} className={clsx('flex items-center gap-1.5', id !== match.winnerId && 'text-muted')}>
            {ui?.seatColors && (
              <span className="size-2 shrink-0 rounded-full" style={{ background: ui.seatColors[seat] }} />
            )}
            <bdi className="truncate">{name}</bdi>
            {id === match.winnerId && match.players.length > 1 && (
              <Crown role="img" aria-label="won" className="size-3.5 shrink-0 text-warn" />
            )}
            <span className="ml-auto whitespace-nowrap">
              <span className="font-semibold tabular-nums">{formatNumber(score)}</span>
              <span className={solo ? undefined : 'sr-only'}> {score === 1 ? unit.replace(/s$/, '') : unit}</span>
            </span>
          </p>
        ))}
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
