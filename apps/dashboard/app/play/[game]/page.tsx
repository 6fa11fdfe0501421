import type { ReactNode } from 'react';
import { ANY_GAME } from '#protocol/pages';
import { LobbyPage } from '@/game-ui/screens';

// The page gives its own, once it knows the game.
export const metadata = { title: null };

export function generateStaticParams(): { game: string }[] {
  return [{ game: ANY_GAME }];
}

export default function Page(): ReactNode {
  return <LobbyPage />;
}
