'use client';
import type { ReactNode } from 'react';
import { locateMatch } from '#engines/core/match-id';
import { useLiveMatch } from '@/data/live-match';
import { useSession } from '@/data/session';
import { useUrlText } from '@/data/url';
import type { GameUi } from '@/games/contract';
import { useGameUi } from '@/games/games';
import { EmptyState, ErrorState, Loaded, Loading } from '@/ui/states';

export function MatchPage(): ReactNode {
  const id = useUrlText('id') ?? '';
  const game = locateMatch(id)?.game;
  const ui = useGameUi(game);
  if (!game) return <EmptyState title="This link names no match" />;
  return <Loaded query={ui}>{(loaded) => <OpenMatch key={id} id={id} ui={loaded} />}</Loaded>;
}

function OpenMatch({ id, ui }: { id: string; ui: GameUi }): ReactNode {
  const { live, error } = useLiveMatch(id, ui.advance);
  const { ready } = useSession();
  if (!live || !ready) return error ? <ErrorState error={error} /> : <Loading label="Opening the match" />;
  const { match, playerId, step } = live;
  const plays = match.status === 'waiting' || match.players.some((player) => player.id === playerId);
  return plays ? <ui.Play live={live} /> : <ui.Board match={match} view={match.view} events={step?.events ?? []} />;
}
