import type { Game, GameTypes } from '../game';

type Setup = (...given: never[]) => unknown;

const remakers = new WeakMap<object, (setup: Setup) => object>();

/** Notes how a kit would make this game again with another `setup`. */
export function remakable<Made extends object>(game: Made, remake: (setup: Setup) => Made): Made {
  remakers.set(game, remake);
  return game;
}

/** The same game, beginning in other states: for tests. Undefined for a game that no kit made. */
export function withSetup<T extends GameTypes>(game: Game<T>, setup: Setup): Game<T> | undefined {
  return remakers.get(game)?.(setup) as Game<T> | undefined;
}
