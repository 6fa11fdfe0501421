import { useState } from 'react';
import { getRules } from '#protocol/catalog';
import { refresh } from '@/data/api';
import { client } from '@/data/client';
import { useScope } from '@/reports/scope';

export interface BaseVersion {
  readonly version: number;
  readonly renew: () => Promise<void>;
}

/** Held from when the work began, so that what another designer publishes meanwhile is not overwritten unseen. */
export function useBaseVersion(): BaseVersion {
  const { game, current } = useScope();
  const [version, setVersion] = useState(current.version);
  const renew = async (): Promise<void> => {
    await refresh();
    setVersion((await client.call(getRules, { params: { game } })).version);
  };
  return { version, renew };
}
