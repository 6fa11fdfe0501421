import { collapse, type CollapseTypes } from './collapse/game';
import type { Game, GameTypes } from './core/game';

/** Each hosted game's types, by id. */
export interface TypesByGame {
  collapse: CollapseTypes;
  mineseeker: GameTypes;
  wordplay: GameTypes;
}

export type GameId = keyof TypesByGame;

export const GAMES: readonly Game[] = [collapse];

export function findGame(id: string): Game | undefined {
  return GAMES.find((game) => game.id === id);
}
