import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { GameId, TypesByGame } from '#engines/registry';
import type { Replay } from '#protocol/matches';
import { client } from '@/data/client';

export function useReplay(id: string | undefined, as?: 'spectator'): UseQueryResult<Replay> {
  return useQuery({
    queryKey: ['replay', id, as],
    queryFn: id === undefined ? skipToken : () => client.replay(id, { as }),
    // The same match from another seat stays on show meanwhile.
    placeholderData: (earlier) => (earlier?.id === id ? earlier : undefined),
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
