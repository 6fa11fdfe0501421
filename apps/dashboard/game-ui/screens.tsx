'use client';
import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { SAME_FOR_ALL } from '@/data/client';
import { useSession } from '@/data/session';
import { ButtonLink } from '@/ui/button';
import { PageHeader } from '@/ui/page';
import { Loaded, Loading } from '@/ui/states';
import type { GamePanels, GameUi } from './contract';
import { useGame, useGameInPath, WithDescriptions, type HostedGame } from './games';
import { NotPlaying } from './not-playing';

/** Loads code once. */
export function useCode<Code extends object>(
  key: string,
  load: (() => Promise<Code>) | undefined,
): UseQueryResult<Code> {
  return useQuery({
    queryKey: ['code', key],
    queryFn: load ?? skipToken,
    staleTime: 'static',
    gcTime: Infinity,
    structuralSharing: false,
    meta: SAME_FOR_ALL,
  });
}

export function useGameUi(id: string): UseQueryResult<GameUi> {
  return useCode(`${id} screens`, useGame(id)?.card.load);
}

export function usePanels(id: string): UseQueryResult<GamePanels> {
  const card = useGame(id)?.card;
  return useCode(`${id} panels`, card && (card.loadPanels ?? (() => Promise.resolve({}))));
}

interface WithScreensProps {
  id: string;
  /** Shown when the server hosts no such game. */
  missing: ReactNode;
  children: (game: HostedGame, ui: GameUi) => ReactNode;
}

export function WithScreens({ id, missing, children }: WithScreensProps): ReactNode {
  const game = useGame(id);
  const query = useGameUi(id);
  if (!game) return <WithDescriptions>{() => missing}</WithDescriptions>;
  return <Loaded query={query}>{(ui) => children(game, ui)}</Loaded>;
}

/** A lobby may start a match as it opens, so it waits to hear who this is. */
function Lobby({ game, ui }: { game: HostedGame; ui: GameUi }): ReactNode {
  const { ready, plays } = useSession();
  if (!ready) return <Loading />;
  return plays ? <ui.Lobby game={game} /> : <NotPlaying game={game} />;
}

export function LobbyPage(): ReactNode {
  const id = useGameInPath();
  const { title, reported } = useGame(id) ?? {};
  const home = <ButtonLink href="/">Go home</ButtonLink>;
  return (
    <>
      <title>{title ? `${title} · Kibitz` : 'Kibitz'}</title>
      {reported ? (
        <PageHeader title={`${title} is not played here`} actions={home} />
      ) : (
        <WithScreens id={id} missing={<PageHeader title="There is no such game" actions={home} />}>
          {(game, ui) => <Lobby key={id} game={game} ui={ui} />}
        </WithScreens>
      )}
    </>
  );
}
