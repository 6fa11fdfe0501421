import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { GameCard, GameUi } from './contract';
import * as registry from './registry';

// A page shows a game only its own matches, so it may forget which game's types these are.
const cards = Object.values(registry) as unknown as GameCard[];

/** Games against other people come first, as they need no introduction to a level. */
export const GAME_CARDS: readonly GameCard[] = cards.toSorted(
  (a, b) => Number(/solo/i.test(a.kind)) - Number(/solo/i.test(b.kind)),
);

export function findCard(game: string | undefined): GameCard | undefined {
  return GAME_CARDS.find(({ id }) => id === game);
}

export function gameTitle(game: string): string {
  return findCard(game)?.title ?? game;
}

const loaded = new Map<string, GameUi>();

async function load(game: string): Promise<GameUi> {
  const card = findCard(game);
  if (!card) throw new Error(`This dashboard has no game called “${game}”.`);
  const ui = await card.load();
  loaded.set(game, ui);
  return ui;
}

/** Loads a game's screens, once. */
export function useGameUi(game: string | undefined): UseQueryResult<GameUi> {
  return useQuery({
    queryKey: ['game-ui', game],
    queryFn: game === undefined ? skipToken : () => load(game),
    initialData: () => loaded.get(game ?? ''),
    staleTime: 'static',
    structuralSharing: false,
  });
}
