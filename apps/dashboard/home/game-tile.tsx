import clsx from 'clsx';
import { ArrowRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { getAudience } from '#protocol/analytics';
import { lobbyHref } from '@/browser/links';
import { useApi } from '@/data/api';
import { useSession } from '@/data/session';
import type { HostedGame } from '@/game-ui/games';
import { pageHref } from '@/reports/pages';
import { plural } from '@/ui/format';
import { Badge } from '@/ui/inline';

interface WayIn {
  readonly href: string;
  readonly label: string;
  readonly blurb: string;
}

/** A game leads to its lobby. A reported one leads to its charts, or while it has no play, to where that comes in. */
function useWayIn({ id, reported, card }: HostedGame): WayIn {
  const { designer, may } = useSession();
  const players = useApi(getAudience, { params: { game: id } }, { enabled: reported && may('analyst') }).data?.human;
  if (!reported) return { href: lobbyHref(id), label: 'Play', blurb: card.blurb };
  if (players === 0 && designer) {
    return { href: pageHref(id, 'ingest'), label: 'Ingest a file', blurb: 'No play yet. Bring in a file of attempts.' };
  }
  const blurb = players === undefined ? 'It is played elsewhere.' : `${plural(players, 'player')} reported so far.`;
  return { href: pageHref(id, 'difficulty'), label: 'See the levels', blurb };
}

/** A `wide` one is for a row that three would not fill. */
export function GameTile({ game, wide }: { game: HostedGame; wide: boolean }): ReactNode {
  const { kind, Artwork } = game.card;
  const { href, label, blurb } = useWayIn(game);
  return (
    <Link
      href={href}
      className={clsx(
        'group card flex overflow-hidden transition hover:border-line-strong hover:shadow-float',
        !wide && 'md:flex-col',
      )}
    >
      <div
        aria-hidden
        className={clsx(
          'relative w-32 shrink-0 overflow-hidden *:absolute *:size-full narrow:w-24',
          wide ? 'md:w-48' : 'md:aspect-[2/1] md:w-auto md:border-b',
        )}
      >
        <Artwork />
      </div>
      <div className="flex flex-1 flex-col gap-1 p-4">
        <div className="flex flex-wrap items-center justify-between gap-x-2">
          <h2 className="text-lg">{game.title}</h2>
          <Badge>{kind}</Badge>
        </div>
        <p className="text-sm text-muted">{blurb}</p>
        <p className="mt-auto flex items-center gap-1 pt-2 text-sm font-semibold text-accent max-md:hidden">
          {label} <ArrowRight className="size-4 transition group-hover:translate-x-0.5" />
        </p>
      </div>
    </Link>
  );
}
