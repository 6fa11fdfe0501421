import type { Game, GameTypes } from './core/game';

/** Each hosted game's types, by id. */
export interface TypesByGame {
  collapse: GameTypes;
  mineseeker: GameTypes;
  wordplay: GameTypes;
}

export type GameId = keyof TypesByGame;

export const GAMES: readonly Game[] = [];

export function findGame(id: string): Game | undefined {
  return GAMES.find((game) => game.id === id);
}
