import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { findGame, GAMES } from '#engines/registry';
import { Lobby } from '@/game-ui/screens';

interface Props {
  params: Promise<{ game: string }>;
}

export function generateStaticParams(): { game: string }[] {
  return GAMES.map(({ id }) => ({ game: id }));
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: findGame((await params).game)?.title };
}

export default async function Page({ params }: Props): Promise<ReactNode> {
  return <Lobby id={(await params).game} />;
}
