// `kibitz/game`. Whatever is exported here is kept working for good.

/**
 * Zod, for the schemas of levels, moves, facts and rules.
 *
 * @example
 * const level = z.object({ size: z.int().min(2), lit: z.array(z.int()) });
 */
export { z } from 'zod';
export { puzzle } from './kit/puzzle/puzzle';
export { turnBased } from './kit/table/turn-based';
export type { Board, BoardUpdate, MoveOf, ViewOf } from './kit/board';
export type { Painting } from './painting';
export type { Random } from './random';

// For a game on the bare contract.
export type { Game, GameTypes } from './game';
export { accept, refuse } from './refusal';
