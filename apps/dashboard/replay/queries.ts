import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { GameId, TypesByGame } from '#engines/registry';
import type { Replay } from '#protocol/matches';
import { client } from '@/data/client';

export function useReplay(id: string | undefined): UseQueryResult<Replay> {
  return useQuery({
    queryKey: ['replay', id],
    queryFn: id === undefined ? skipToken : () => client.replay(id),
    // A finished match never changes.
    staleTime: ({ state }) => (state.data?.status === 'finished' ? Infinity : 0),
  });
}

/** Asked for again when the match has grown. */
export function useAnalysis(replay: Replay | undefined): UseQueryResult<TypesByGame[GameId]['analysis']> {
  return useQuery({
    queryKey: ['analysis', replay?.id, replay?.seq],
    queryFn: replay ? () => client.analysis(replay.id) : skipToken,
    staleTime: Infinity,
  });
}
