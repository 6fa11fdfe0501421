import { useRouter } from 'next/navigation';
import { useEffect, useEffectEvent } from 'react';
import type { MatchHeader } from '#protocol/matches';
import { matchHref } from '@/browser/links';
import { useNotice } from './connection';

interface Waiting {
  readonly match: MatchHeader;
  readonly send: (command: { type: 'resign'; seq: number }) => Promise<unknown>;
}

/** Names the step, so that it is refused and loses nothing if the match has just begun. */
export const withdraw = ({ send, match }: Waiting): Promise<unknown> => send({ type: 'resign', seq: match.seq });

/** Follows a player who is `queued` for a quick match to a seat in another, and gives up their place when they go to another page. */
export function useQueue(live: Waiting, queued: boolean): void {
  const router = useRouter();
  useNotice('matchStarted', ({ game, matchId, mode }) => {
    const moved = game === live.match.game && mode === 'quick' && matchId !== live.match.id;
    if (queued && moved) router.replace(matchHref(matchId));
  });
  const leave = useEffectEvent(() => {
    if (queued && live.match.status === 'waiting') withdraw(live).catch(() => undefined);
  });
  useEffect(() => () => leave(), []);
}
