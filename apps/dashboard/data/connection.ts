import { useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useSyncExternalStore } from 'react';
import type { Connection } from '#protocol/client/live';
import { problem } from '#protocol/common';
import { SOCKET_PATH, type Notices } from '#protocol/frames';
import { getServer } from '#protocol/server';
import { urlOf } from '@/browser/base-path';
import { pause, useNow } from '@/browser/timers';
import { useApi } from './api';
import { client, SAME_FOR_ALL } from './client';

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

/** Longer than the client waits between two tries. */
const REFUSED_AFTER_MS = 4000;

let everOpened = false;
client.live.on('connection', (connection) => (everOpened ||= connection === 'open'));

/** A page cannot read the answer to a handshake, so it asks again over plain HTTP. */
async function askWhyRefused(): Promise<string | null> {
  await pause(REFUSED_AFTER_MS);
  if (everOpened) return null;
  const answer = await fetch(urlOf(SOCKET_PATH), { method: 'POST' });
  return problem.parse(await answer.json()).detail;
}

/** Why a server that answers requests has never let this page's socket in, in words for its operator. */
export function useSocketRefusal(): string | null {
  const enabled = useConnection() === 'reconnecting' && !everOpened;
  const { data } = useQuery({ queryKey: ['socket-refusal'], queryFn: askWhyRefused, enabled, meta: SAME_FOR_ALL });
  return (enabled && data) || null;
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
