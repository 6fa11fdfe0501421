import { BellRing, ChevronRight } from 'lucide-react';
import Link from 'next/link';
import { useEffect, useState, type ReactNode } from 'react';
import { listTurns } from '#protocol/match-list';
import { matchHref } from '@/browser/links';
import { useTitlePrefix } from '@/browser/title';
import { useApi } from '@/data/api';
import { client } from '@/data/client';
import { useConnection, useNotice } from '@/data/connection';
import { useSession } from '@/data/session';
import { useGames } from '@/game-ui/games';
import { Dialog } from '@/ui/dialog';
import { plural } from '@/ui/format';
import { Ago } from '@/ui/inline';
import { toast } from '@/ui/toast';
import { othersIn, useOpenMatchId } from './open-match';

/** A turn can also pass without the player: by its clock, or on another device. */
const REFRESH_MS = 20_000;

/** The player's other matches that wait for their move: counted in the header and in the tab's title, and listed. */
export function YourTurn(): ReactNode {
  const { player } = useSession();
  const shared = useGames().some(({ seats }) => seats.max > 1);
  const openId = useOpenMatchId();
  // It asks afresh on leaving a match's page, where the player may have moved.
  return player && shared && <Turns key={openId} playerId={player.id} openId={openId} />;
}

/** Whether the turn has come in the match on show while its tab was in the background. */
function useMissedTurn(openId: string | undefined): boolean {
  const [missed, setMissed] = useState(false);
  useNotice('yourTurn', ({ matchId }) => matchId === openId && setMissed(document.hidden));
  useEffect(() => {
    const seen = (): void => setMissed(false);
    document.addEventListener('visibilitychange', seen);
    return () => document.removeEventListener('visibilitychange', seen);
  }, []);
  return missed;
}

function Turns({ playerId, openId }: { playerId: string; openId: string | undefined }): ReactNode {
  const games = useGames();
  const [open, setOpen] = useState(false);
  const { data, refetch, isFetchedAfterMount } = useApi(listTurns, {}, { refetchInterval: REFRESH_MS });
  const turns = isFetchedAfterMount ? (data?.items.filter(({ id }) => id !== openId) ?? []) : [];
  const gameOf = (id: string): (typeof games)[number] | undefined => games.find((game) => game.id === id);
  const connected = useConnection() === 'open';
  const count = turns.length + Number(useMissedTurn(openId));
  useTitlePrefix(count > 0 ? `(${count}) Your turn · ` : '');

  const announce = async (matchId: string): Promise<void> => {
    const match = await client.match(matchId);
    const game = gameOf(match.game);
    // The running clock's own notice points there already.
    if (!game || game.card.clockRuns?.(match.view) || location.search.includes(matchId)) return;
    const detail = (
      <Link href={matchHref(matchId)} className="link pointer-events-auto">
        Go to your match with <bdi>{othersIn(match, playerId)}</bdi>
      </Link>
    );
    toast(`Your turn in ${game.title}`, { tone: 'accent', icon: BellRing, detail });
  };
  useNotice('yourTurn', ({ matchId }) => {
    if (matchId === openId) return;
    void refetch();
    // The count tells of it even if the match cannot be read just now.
    announce(matchId).catch(() => undefined);
  });
  // A notice is not kept for a socket that is down.
  useEffect(() => void (connected && refetch()), [connected, refetch]);
  if (turns.length === 0) return null;

  const label = `Your turn in ${plural(turns.length, 'match', 'matches')}`;
  return (
    <>
      <button
        type="button"
        aria-label={label}
        onClick={() => setOpen(true)}
        className="mr-1 flex h-8 items-center gap-1.5 rounded-full bg-accent px-2.5 text-sm font-semibold whitespace-nowrap text-on-accent hover:brightness-110"
      >
        <BellRing className="size-4 narrow:hidden" />
        <span className="max-lg:hidden">{label}</span>
        <span className="lg:hidden">{turns.length}</span>
      </button>
      <Dialog
        open={open}
        onClose={() => setOpen(false)}
        title="Your turn"
        description="The match that has waited longest is first."
      >
        <ul aria-label="Matches that wait for you" className="-mx-2 divide-y">
          {turns.map((match) => (
            <li key={match.id}>
              <Link
                href={matchHref(match.id)}
                prefetch={false}
                className="flex items-center gap-3 rounded-control px-2 py-2.5 text-sm hover:bg-page"
              >
                <span className="min-w-0 flex-1">
                  <span className="block font-semibold">{gameOf(match.game)?.title}</span>
                  <span className="block truncate text-muted">
                    With <bdi>{othersIn(match, playerId)}</bdi>
                  </span>
                </span>
                <span className="text-xs text-muted">
                  <Ago time={match.updatedAt} />
                </span>
                <ChevronRight className="size-4 shrink-0 text-muted" />
              </Link>
            </li>
          ))}
        </ul>
      </Dialog>
    </>
  );
}
