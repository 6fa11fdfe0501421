'use client';
import type { ReactNode } from 'react';
import { Loaded } from '@/ui/states';
import { useGameUi } from './games';

export function Lobby({ game }: { game: string }): ReactNode {
  return <Loaded query={useGameUi(game)}>{(ui) => <ui.Lobby />}</Loaded>;
}
