import { useQuery, type UseMutationResult, type UseQueryResult } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import type { GameId, TypesByGame } from '#engines/registry';
import type { CareerAnswer, Match } from '#protocol/matches';
import { useAction } from './api';
import { client, queries } from './client';
import { matchHref } from './links';
import { useNotice } from './notices';
import { ensurePlayer } from './session';

/** `mutate(options)` starts or resumes a match and opens it. */
export function useStartMatch<G extends GameId>(
  game: G,
): UseMutationResult<Match<G>, Error, Partial<TypesByGame[G]['start']>> {
  const router = useRouter();
  return useAction(async (options: Partial<TypesByGame[G]['start']>) => {
    await ensurePlayer();
    const match = await client.start(game, options);
    router.push(matchHref(match.id));
    return match;
  });
}

/** The player's career, kept current with play on any device. A visitor becomes a guest. */
export function useCareer<G extends GameId>(game: G): UseQueryResult<TypesByGame[G]['careerView']> {
  useNotice('career', (notice) => {
    if (notice.game === game) void queries.invalidateQueries({ queryKey: ['career', game] });
  });
  return useQuery({
    queryKey: ['career', game],
    queryFn: async () => {
      await ensurePlayer();
      return client.career(game);
    },
  });
}

/** `mutate(command)` sends a command outside a match, and updates `useCareer`. */
export function useCareerCommand<G extends GameId>(
  game: G,
): UseMutationResult<CareerAnswer<G>, Error, TypesByGame[G]['careerCommand']> {
  return useAction(async (command: TypesByGame[G]['careerCommand']) => {
    await ensurePlayer();
    const answer = await client.sendToCareer(game, command);
    queries.setQueryData(['career', game], answer.career);
    return answer;
  });
}
