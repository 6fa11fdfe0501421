import { useEffect, useEffectEvent, useSyncExternalStore } from 'react';
import type { Connection } from '#protocol/client/live';
import type { Notices } from '#protocol/frames';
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
