import type { Game } from '#game/game';
import { collapse, type CollapseTypes } from './collapse/game';
import { mineseeker, type MineSeekerTypes } from './mineseeker/game';
import { wordplay, type WordPlayTypes } from './wordplay/game';

/** Each hosted game's types, by id. */
export interface TypesByGame {
  collapse: CollapseTypes;
  mineseeker: MineSeekerTypes;
  wordplay: WordPlayTypes;
}

export type GameId = keyof TypesByGame;

export const GAMES: readonly Game[] = [mineseeker, collapse, wordplay];

export function findGame(id: string): Game | undefined {
  return GAMES.find((game) => game.id === id);
}
