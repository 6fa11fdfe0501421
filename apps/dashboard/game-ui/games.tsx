import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { createContext, use, useMemo, type ReactNode } from 'react';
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

const GamesContext = createContext<readonly HostedGame[]>([]);

function useDescriptions(): UseQueryResult<GameDescription[]> {
  return useQuery({
    queryKey: ['games'],
    queryFn: async () => (await client.call(getServer)).games,
    staleTime: Infinity,
  });
}

interface GamesProviderProps {
  /** The games at build time, which stand in until the server has answered, so that the home page can be prerendered. */
  built: readonly GameOutline[];
  cards: readonly GameCard[];
  children: ReactNode;
}

export function GamesProvider({ built, cards, children }: GamesProviderProps): ReactNode {
  const outlines = useDescriptions().data ?? built;
  const games = useMemo(
    () =>
      outlines
        .map(({ id, title, seats }) => ({ id, title, seats, card: cards.find((card) => card.id === id) }))
        .sort((a, b) => Number(isSolo(a)) - Number(isSolo(b))),
    [outlines, cards],
  );
  return <GamesContext value={games}>{children}</GamesContext>;
}

/** Games against other people come first, as they need no introduction to a level. */
export function useGames(): readonly HostedGame[] {
  return use(GamesContext);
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
