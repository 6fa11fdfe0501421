import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { usePathname } from 'next/navigation';
import { createContext, use, useMemo, useSyncExternalStore, type ReactNode } from 'react';
import { isSolo } from '#game/game';
import { getServer, type GameDescription } from '#protocol/server';
import { SAME_FOR_ALL, visitor } from '@/data/client';
import { Loaded } from '@/ui/states';
import type { GameCard, HostedGame } from './contract';

export type { HostedGame };

/** Gives a game's own card, or a generic one. The frame provides it, so that no page imports a game's folder. */
export const CardContext = createContext<(game: GameDescription) => GameCard>(() => {
  throw new Error('This belongs inside the Frame.');
});

const neverChanges = () => (): void => undefined;

function useDescriptions(): Pick<UseQueryResult<GameDescription[]>, 'data' | 'error' | 'refetch'> {
  const { data, error, refetch } = useQuery({
    queryKey: ['games'],
    queryFn: async () => (await visitor.call(getServer)).games,
    staleTime: Infinity,
    meta: SAME_FOR_ALL,
  });
  // The frame may have its answer before a page hydrates, and the page must first match what was prerendered.
  const hydrated = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  return hydrated ? { data, error, refetch } : { data: undefined, error: null, refetch };
}

/** None until the server has answered. Games against other people come first, as they need no choice of a level. */
export function useGames(): readonly HostedGame[] {
  const cardOf = use(CardContext);
  const { data } = useDescriptions();
  return useMemo(
    () =>
      (data ?? [])
        .map((game) => ({ ...game, card: cardOf(game) }))
        .sort((a, b) => Number(isSolo(a)) - Number(isSolo(b))),
    [data, cardOf],
  );
}

export function useGame(id: string | undefined): HostedGame | undefined {
  return useGames().find((game) => game.id === id);
}

/** Whether nothing can be played here, since every game is a reported one. */
export function useOnlyReported(): boolean {
  const games = useGames();
  return games.length > 0 && games.every(({ reported }) => reported);
}

/** The game in an address such as `/play/<game>/`. The router's parameter is only the name that the page was built under. */
export function useGameInPath(): string {
  return usePathname().split('/')[2] ?? '';
}

/** A game among the options of `Tabs` or `Select`. */
export function gameOption({ id, title }: GameDescription): { value: string; label: string } {
  return { value: id, label: title };
}

/** For a page that is drawn from what the games declare. */
export function WithDescriptions({ children }: { children: (games: GameDescription[]) => ReactNode }): ReactNode {
  return <Loaded query={useDescriptions()}>{children}</Loaded>;
}
