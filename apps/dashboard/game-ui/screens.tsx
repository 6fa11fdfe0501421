'use client';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { MonitorOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/ui/button';
import { PageHeader } from '@/ui/page';
import { EmptyState, Loaded } from '@/ui/states';
import type { GamePanels, GameUi } from './contract';
import { useGame, type HostedGame } from './games';

const loaded = new Map<string, object>();

/** Loads code once, and keeps it when a change of player resets every query. */
function useCode<Code extends object>(key: string, load: (() => Promise<Code>) | undefined): UseQueryResult<Code> {
  return useQuery({
    queryKey: ['code', key],
    enabled: load !== undefined,
    queryFn: async () => {
      const code = await load?.();
      if (code) loaded.set(key, code);
      return code;
    },
    initialData: () => loaded.get(key) as Code | undefined,
    staleTime: 'static',
    structuralSharing: false,
  });
}

export function useGameUi(id: string): UseQueryResult<GameUi> {
  return useCode(`${id} screens`, useGame(id)?.card?.load);
}

export function usePanels(id: string): UseQueryResult<GamePanels> {
  return useCode(`${id} panels`, useGame(id)?.card?.loadPanels ?? (() => Promise.resolve({})));
}

/** Says so when the game has no folder under `games/`. */
export function WithScreens({ game, children }: { game: HostedGame; children: (ui: GameUi) => ReactNode }): ReactNode {
  const query = useGameUi(game.id);
  if (game.card) return <Loaded query={query}>{children}</Loaded>;
  return (
    <>
      <PageHeader title={game.title} />
      <EmptyState
        icon={MonitorOff}
        title="This game has no screens here"
        action={<ButtonLink href="/">Go home</ButtonLink>}
      >
        It can be charted and tuned here, but not played or replayed.
      </EmptyState>
    </>
  );
}

export function Lobby({ id }: { id: string }): ReactNode {
  const game = useGame(id);
  return game && <WithScreens game={game}>{(ui) => <ui.Lobby />}</WithScreens>;
}
