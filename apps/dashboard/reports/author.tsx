import type { ReactNode } from 'react';
import type { PlayerName } from '#protocol/common';
import { useSession } from '@/data/session';

/** " by Level design". Only staff are told of authors, so to anyone else a missing one says nothing. */
export function By({ author }: { author: PlayerName | null }): ReactNode {
  if (!useSession().staff) return null;
  return (
    <>
      {' '}
      by <bdi className="wrap-anywhere">{author?.name ?? 'Kibitz'}</bdi>
    </>
  );
}
