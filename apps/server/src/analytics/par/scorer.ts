import type { Par } from '#game/attempts';
import type { Game, GameTypes } from '#game/game';
import { parsUnder } from '#game/rules';
import { CodedError } from '../../errors';
import type { QueryContext } from '../question';
import type { ParResult } from './results';

export type Scorer = (result: ParResult) => number;

export const asAwarded: Scorer = ({ stars }) => stars;

export function parDeclaredBy(game: Game): Par<GameTypes> {
  if (game.par) return game.par;
  throw new CodedError('missing', 'no-par', `${game.title} has no pars.`);
}

/** A par belongs to its board, so an attempt at a board since replaced keeps the par that it had. */
export function scorer({ game, levels }: Pick<QueryContext, 'game' | 'levels'>, rules: object): Scorer {
  const declared = parDeclaredBy(game);
  const parOf = parsUnder(game, rules);
  const present = new Map(levels.map((card) => [card.level, { board: card.board, par: parOf(card) }]));
  return ({ level, board, par, moves }) => {
    if (moves === null) return 0;
    const now = present.get(level);
    return declared.stars(moves, now?.board === board ? now.par : par, rules);
  };
}
