import { useEffect, useEffectEvent, useSyncExternalStore } from 'react';
import type { Connection } from '#protocol/client/live';
import type { Notices } from '#protocol/frames';
import { getServer } from '#protocol/server';
import { useNow } from '@/browser/timers';
import { useApi } from './api';
import { client } from './client';

/** Hears a frame that the server pushes to the signed-in player. */
export function useNotice<Name extends keyof Notices>(name: Name, listener: (notice: Notices[Name]) => void): void {
  const hear = useEffectEvent(listener);
  useEffect(() => client.live.on(name, (notice) => hear(notice)), [name]);
}

const followConnection = (listener: () => void): (() => void) => client.live.on('connection', listener);

export function useConnection(): Connection {
  return useSyncExternalStore(
    followConnection,
    () => client.live.connection,
    () => 'idle',
  );
}

/** Either clock may be set while a page is open. */
const COMPARE_EVERY_MS = 10_000;

/** The server's time in epoch milliseconds, renewed this often. Deadlines are its, and a browser's clock may be off. */
export function useServerNow(everyMs: number): number {
  const { data, dataUpdatedAt } = useApi(
    getServer,
    {},
    { staleTime: COMPARE_EVERY_MS, refetchInterval: COMPARE_EVERY_MS },
  );
  return useNow(everyMs) + (data ? Date.parse(data.now) - dataUpdatedAt : 0);
}
