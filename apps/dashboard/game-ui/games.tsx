import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { createContext, use, useMemo, useSyncExternalStore, type ReactNode } from 'react';
import { isSolo } from '#game/game';
import { getServer, type GameDescription } from '#protocol/server';
import { client } from '@/data/client';
import { Loaded } from '@/ui/states';
import type { GameCard } from './contract';

export type GameOutline = Pick<GameDescription, 'id' | 'title' | 'seats'>;

export interface HostedGame extends GameOutline {
  /** Undefined for a game that has no folder under `games/`. */
  readonly card: GameCard | undefined;
}

interface Build {
  /** They stand in until the server has answered, so that the home page can be prerendered. */
  readonly outlines: readonly GameOutline[];
  readonly cards: readonly GameCard[];
}

/** What the dashboard was built with. The frame provides it, so that no page imports a game's folder. */
export const BuildContext = createContext<Build>({ outlines: [], cards: [] });

const neverChanges = () => (): void => undefined;

function useDescriptions(): Pick<UseQueryResult<GameDescription[]>, 'data' | 'error' | 'refetch'> {
  const { data, error, refetch } = useQuery({
    queryKey: ['games'],
    queryFn: async () => (await client.call(getServer)).games,
    staleTime: Infinity,
  });
  // The frame may have its answer before a page hydrates, and the page must first match what was prerendered.
  const hydrated = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  return hydrated ? { data, error, refetch } : { data: undefined, error: null, refetch };
}

/** Games against other people come first, as they need no introduction to a level. */
export function useGames(): readonly HostedGame[] {
  const { outlines, cards } = use(BuildContext);
  const games = useDescriptions().data ?? outlines;
  return useMemo(
    () =>
      games
        .map(({ id, title, seats }) => ({ id, title, seats, card: cards.find((card) => card.id === id) }))
        .sort((a, b) => Number(isSolo(a)) - Number(isSolo(b))),
    [games, cards],
  );
}

export function useGame(id: string | undefined): HostedGame | undefined {
  return useGames().find((game) => game.id === id);
}

/** A game among the options of `Tabs` or `Select`. */
export function gameOption({ id, title }: GameOutline): { value: string; label: string } {
  return { value: id, label: title };
}

/** For a page that is drawn from what the games declare. */
export function WithDescriptions({ children }: { children: (games: GameDescription[]) => ReactNode }): ReactNode {
  return <Loaded query={useDescriptions()}>{children}</Loaded>;
}
