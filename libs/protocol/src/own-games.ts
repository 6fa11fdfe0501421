import type { GameId, TypesByGame } from '#engines/registry';
import type { TypesOf } from '#game/kit/board';

/** A studio's game, as `typeof game`, or a union of several. */
export interface OwnGame {
  readonly id: string;
}

/** The id of a bundled game, or of one of `Own`. */
export type IdIn<Own extends OwnGame> = GameId | Own['id'];

type TypesOfOwn<G, Own extends OwnGame> = Own extends unknown ? (G extends Own['id'] ? TypesOf<Own> : never) : never;

/** The types of the game with that id. The first branch keeps them known in code that is generic over bundled games. */
export type TypesFor<G, Own extends OwnGame> = [Own] extends [never]
  ? TypesByGame[G & GameId]
  : G extends GameId
    ? TypesByGame[G]
    : TypesOfOwn<G, Own>;
