import type { LevelCard, Par } from '#game/attempts';
import type { Game, GameTypes } from '#game/game';
import { CodedError } from '../../errors';
import type { QueryContext } from '../question';
import type { ParResult } from './results';

export type Scorer = (result: ParResult) => number;

export const asAwarded: Scorer = ({ stars }) => stars;

export function parDeclaredBy(game: Game): Par<GameTypes> {
  if (game.par) return game.par;
  throw new CodedError('missing', 'no-par', `${game.title} has no pars.`);
}

/** The par that players get on a level under these rules. */
export function parOf(game: Game, { level, par = 0 }: LevelCard, rules: object): number {
  const tuned = (rules as Record<string, Record<string, number>>)[parDeclaredBy(game).rule] ?? {};
  return (Object.hasOwn(tuned, level) ? tuned[level] : undefined) ?? par;
}

/** A par belongs to its board, so an attempt at a board since replaced keeps the par that it had. */
export function scorer({ game, levels }: Pick<QueryContext, 'game' | 'levels'>, rules: object): Scorer {
  const declared = parDeclaredBy(game);
  const present = new Map(levels.map((card) => [card.level, { board: card.board, par: parOf(game, card, rules) }]));
  return ({ level, board, par, moves }) => {
    if (moves === null) return 0;
    const now = present.get(level);
    return declared.stars(moves, now?.board === board ? now.par : par, rules);
  };
}
