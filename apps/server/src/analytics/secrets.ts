import type { Game, Population } from '#game/game';
import { staffOnly } from '../errors';

/** A figure can rest on one match, so a demo's visitor sees only simulated play of a game that counts secrets. */
export function isOpenToVisitors({ counters = {} }: Game, population: Population | undefined): boolean {
  return population === 'simulated' || !Object.values(counters).some(({ secret }) => secret);
}

export function admitAnalyst(game: Game, population: Population | undefined, staff = false): void {
  if (!staff && !isOpenToVisitors(game, population)) throw staffOnly('analyst', `see how people play ${game.title}`);
}
