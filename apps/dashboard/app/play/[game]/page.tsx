import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { findGame } from '#engines/registry';
import { Lobby } from '@/games/lobby';

interface Props {
  params: Promise<{ game: string }>;
}

export function generateStaticParams(): { game: string }[] {
  return ['mineseeker', 'collapse', 'wordplay'].map((game) => ({ game }));
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: findGame((await params).game)?.title };
}

export default async function Page({ params }: Props): Promise<ReactNode> {
  return <Lobby game={(await params).game} />;
}
