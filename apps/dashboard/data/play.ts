import { useQuery, type UseMutationResult, type UseQueryResult } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useEffect } from 'react';
import type { GameId, TypesByGame } from '#engines/registry';
import type { CareerAnswer, Match } from '#protocol/matches';
import { matchHref } from '@/browser/links';
import { pause } from '@/browser/timers';
import { setUrl, useUrlText } from '@/browser/url';
import { ignoreSecondClick } from '@/ui/double-click';
import { useAction } from './api';
import { client, queries } from './client';
import { useNotice } from './connection';
import { ensurePlayer } from './session';

const LONGEST_OPENING_MS = 10_000;
const LOOK_EVERY_MS = 50;

/** Shared by every button, from the click until the match's page has replaced them. */
let starting: Promise<Match> | null = null;

/** `mutate(options)` starts or resumes a match and opens it. Meanwhile no other can be started. */
export function useStartMatch<G extends GameId>(
  game: G,
): UseMutationResult<Match, Error, Partial<TypesByGame[G]['start']>> {
  return useOpenMatch((options) => client.start<GameId>(game, options));
}

/** `mutate(options)` opens the match that `begin` gives. */
export function useOpenMatch<Options>(
  begin: (options: Options) => Promise<Match>,
): UseMutationResult<Match, Error, Options> {
  const router = useRouter();
  const start = async (options: Options): Promise<Match> => {
    ignoreSecondClick();
    await ensurePlayer();
    const match = await begin(options);
    const from = location.href;
    router.push(matchHref(match.id));
    if (!from.includes(match.id)) await leftPage(from);
    return match;
  };
  return useAction((options) => (starting ??= start(options).finally(() => (starting = null))));
}

/** The router does not say when it has arrived. */
async function leftPage(address: string): Promise<void> {
  for (let waited = 0; location.href === address && waited < LONGEST_OPENING_MS; waited += LOOK_EVERY_MS) {
    await pause(LOOK_EVERY_MS);
  }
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

/** For a lobby: `?level=` starts that level. It leaves the address first, so that Back does not start it again. */
export function useLinkedLevel(start: (options: { level: string }) => void): void {
  const level = useUrlText('level');
  useEffect(() => {
    if (!level) return;
    setUrl({ level: null });
    start({ level });
  }, [level, start]);
}
