import { CircleCheck, CircleX } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { getMatch, type MatchHeader } from '#protocol/matches';
import type { GameDescription } from '#protocol/server';
import { matchesHref, replayHref } from '@/browser/links';
import { useApi } from '@/data/api';
import { ButtonLink } from '@/ui/button';
import { Card, Stat } from '@/ui/card';
import { formatDate, formatDuration, formatNumber, formatTime, plural } from '@/ui/format';
import { PageHeader } from '@/ui/page';
import { Loaded, Notice } from '@/ui/states';

/** All that is known of an attempt at a reported game. */
interface AttemptView {
  readonly level: string;
  readonly won: boolean;
  readonly moves: number | null;
  readonly seconds: number | null;
  readonly time: string | null;
}

type Listed = MatchHeader & { view: object };

export const NO_REPLAY = 'Only results were reported, so there are no moves to replay.';

interface AttemptLinkProps {
  match: Listed;
  /** For a list that may hold several levels. */
  withLevel?: boolean;
  className: string;
}

/** An attempt in a list, as a link to its page. */
export function AttemptLink({ match, withLevel, className }: AttemptLinkProps): ReactNode {
  const { level, won, moves, seconds, time } = match.view as AttemptView;
  const Icon = won ? CircleCheck : CircleX;
  const facts = [
    won ? 'Won' : 'Lost',
    moves !== null && plural(moves, 'move'),
    seconds !== null && formatDuration(seconds * 1000),
    time !== null && formatDate(time),
  ];
  return (
    <Link href={replayHref(match.id)} prefetch={false} className={`flex items-center gap-3 text-sm ${className}`}>
      <Icon className={`size-5 shrink-0 ${won ? 'text-good' : 'text-muted'}`} />
      <span className="min-w-0 flex-1">
        <bdi className="block truncate font-medium">{match.players[0]?.name}</bdi>
        {withLevel && <bdi className="block wrap-anywhere">{level}</bdi>}
        <span className="text-muted">{facts.filter(Boolean).join(' · ')}</span>
      </span>
    </Link>
  );
}

const NOT_REPORTED = <span className="text-base font-normal text-muted">Not reported</span>;

function Attempt({ match, game }: { match: Listed; game: GameDescription }): ReactNode {
  const { level, won, moves, seconds, time } = match.view as AttemptView;
  const [player] = match.players;
  return (
    <div className="mx-auto max-w-3xl">
      <PageHeader
        title={`${game.title} · ${level}`}
        back={{ href: matchesHref({ game: game.id, level }), label: 'Attempts at this level' }}
      >
        <p className="text-sm wrap-anywhere">
          An attempt by <bdi className="font-medium text-ink">{player?.name}</bdi>
          {time === null ? ', with no date reported' : ` · ${formatTime(time)}`}
        </p>
      </PageHeader>
      <div className="flex flex-col items-start gap-4">
        <Card className="grid w-full grid-cols-2 gap-4 sm:grid-cols-3">
          <Stat label="Result" value={won ? 'Won' : 'Lost'} />
          <Stat label="Moves" value={moves === null ? NOT_REPORTED : formatNumber(moves)} />
          <Stat label="Time taken" value={seconds === null ? NOT_REPORTED : formatDuration(seconds * 1000)} />
        </Card>
        <Notice className="w-full">{NO_REPLAY}</Notice>
        <ButtonLink href={matchesHref({ game: game.id, player: player?.id })}>This player’s attempts</ButtonLink>
      </div>
    </div>
  );
}

/** Stands in for a match's page and its replay. */
export function AttemptPage({ id, game }: { id: string; game: GameDescription }): ReactNode {
  return (
    <Loaded query={useApi(getMatch, { params: { id } })}>{(match) => <Attempt match={match} game={game} />}</Loaded>
  );
}
