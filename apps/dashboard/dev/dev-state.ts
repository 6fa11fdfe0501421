import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { DEV_CHANGES, getDevState, type DevState } from '#protocol/dev';
import { getServer, type GameDescription } from '#protocol/server';
import { queries, SAME_FOR_ALL, visitor } from '@/data/client';

export type Shown = DevState & { readonly games: GameDescription[] };

/** Both at once, so that a new view is never drawn by the board before it. */
async function fetchState(): Promise<Shown> {
  const [state, { games }] = await Promise.all([visitor.call(getDevState), visitor.call(getServer)]);
  // The other pages ask only once.
  queries.setQueryData(['games'], games);
  return { ...state, games };
}

export function refreshState(): Promise<void> {
  return queries.invalidateQueries({ queryKey: ['dev'] });
}

/** Follows the server. `connected` is false while it is away. */
export function useDevState(): { query: UseQueryResult<Shown>; connected: boolean } {
  const query = useQuery({ queryKey: ['dev'], queryFn: fetchState, gcTime: 0, meta: SAME_FOR_ALL });
  const [connected, setConnected] = useState(true);
  const served = query.data !== undefined;
  useEffect(() => {
    if (!served) return;
    const changes = new EventSource(DEV_CHANGES);
    changes.onerror = () => setConnected(false);
    changes.onmessage = () => {
      setConnected(true);
      void refreshState();
    };
    return () => changes.close();
  }, [served]);
  return { query, connected };
}
