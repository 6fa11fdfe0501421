import type { Game } from '#game/game';
import { collapse } from './collapse/game';
import type { CollapseTypes } from './collapse/types';
import { mineseeker } from './mineseeker/game';
import type { MineSeekerTypes } from './mineseeker/types';
import { wordplay } from './wordplay/game';
import type { WordPlayTypes } from './wordplay/types';

/** Each bundled game's types, by id. */
export interface TypesByGame {
  collapse: CollapseTypes;
  mineseeker: MineSeekerTypes;
  wordplay: WordPlayTypes;
}

export type GameId = keyof TypesByGame;

/** The bundled games. What a server hosts is up to its configuration. */
export const GAMES: readonly Game[] = [mineseeker, collapse, wordplay];

export function findGame(id: string): Game | undefined {
  return GAMES.find((game) => game.id === id);
}
