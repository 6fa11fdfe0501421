import { z } from 'zod';
import type { Game } from '../../game';
import { starsFor } from '../../stars';
import { checkDefinition, code, objectSchema } from '../check-definition';
import { declare } from '../declare';
import type { FactShape, MoveIn, RuleShape, Values } from '../definition';
import { remakable } from '../definitions';
import { stateOf } from '../played';
import { PUZZLE_EVENTS } from '../shapes';
import { analyse } from './analysis';
import { begin, evolve } from './attempt';
import { career, leaderboard } from './career';
import { decide, start } from './decide';
import type { AnyPuzzle, PuzzleDefinition } from './definition';
import { optimumOf, ownPar, PUZZLE_RULES } from './level';
import { levelSupport } from './levels';
import { offlineSupport } from './offline';
import { simulation } from './simulation';
import { canSolve } from './solver';
import type { PuzzleTypes } from './types';
import { show, summary, view, viewSchema } from './view';

const CONTROLS = ['undo', 'quit'];

const PARTS = {
  level: objectSchema,
  levels: z.union([z.string(), z.array(z.unknown())]).optional(),
  solved: code,
  failed: code.optional(),
  lowerBound: code.optional(),
  painting: z
    .strictObject({
      brushes: z.record(z.string(), z.string()),
      toGrid: code,
      fromGrid: code,
      view: code,
      paint: code.optional(),
    })
    .optional(),
  undo: z.boolean().optional(),
  offline: z.boolean().optional(),
};

/**
 * Makes a game for one player, with levels. Kibitz adds unlocking, undo, par, stars and a leaderboard, and from
 * `legalMoves` a solver, graded replays and simulated players.
 *
 * @example
 * export default puzzle({
 *   id: 'countdown',
 *   title: 'Countdown',
 *   level: z.object({ from: z.int().min(1) }),
 *   levels: [{ from: 7 }, { from: 20 }],
 *   setup: ({ from }) => ({ left: from }),
 *   moves: {
 *     halve: { play: ({ left }) => ({ left: left / 2 }) },
 *     decrement: { play: ({ left }) => ({ left: left - 1 }) },
 *   },
 *   legalMoves: ({ left }) => (left % 2 ? [{ type: 'decrement' }] : [{ type: 'decrement' }, { type: 'halve' }]),
 *   solved: ({ left }) => left === 0,
 * });
 */
export function puzzle<
  const Id extends string,
  Level extends z.ZodObject,
  State,
  Name extends string,
  Inputs,
  Drawn = State,
  Facts extends FactShape = FactShape,
  Scoring extends RuleShape = Record<never, never>,
>(
  definition: PuzzleDefinition<Id, Level, State, Name, Inputs, Drawn, Facts, Scoring>,
): Game<PuzzleTypes<State, MoveIn<Name, Inputs>, Drawn, Values<Scoring>, z.input<Level>>> & { readonly id: Id } {
  // The kit handles states and moves without knowing their types; only the author's side has them.
  const untyped = definition as unknown as AnyPuzzle;
  checkDefinition(untyped, { parts: PARTS, commands: [...CONTROLS, 'restart'], rules: Object.keys(PUZZLE_RULES) });
  return gameOf(untyped) as never;
}

function gameOf(puzzle: AnyPuzzle): Game<PuzzleTypes> {
  const { board, levels = './levels', legalMoves } = puzzle;
  const declared = declare<PuzzleTypes>(puzzle, {
    events: PUZZLE_EVENTS,
    controls: CONTROLS.map((type) => z.object({ type: z.literal(type) })),
    rules: PUZZLE_RULES,
    ending: ({ type }, { start, outcome }) =>
      type === 'LevelSolved' || type === 'AttemptEnded'
        ? [{ playerId: start.playerId, won: outcome === 'solved' }]
        : null,
  });
  const game: Game<PuzzleTypes> = {
    ...declared,
    seats: { min: 1, max: 1 },
    shapes: 'puzzle',
    files: { board, levels: typeof levels === 'string' ? levels : [{ name: 'levels', text: JSON.stringify(levels) }] },
    schemas: { ...declared.schemas, start: z.strictObject({ level: z.string().min(1).max(64) }), view: viewSchema },

    start: (...given) => start(puzzle, ...given),
    decide: (...given) => decide(puzzle, ...given),
    begin,
    evolve,
    status: ({ outcome }) => (outcome ? 'finished' : 'playing'),
    summary,
    view: (...given) => view(puzzle, ...given),
    show: (...given) => show(puzzle, ...given),
    showsAllAlike: !puzzle.view,

    career,
    leaderboard,
    levels: levelSupport(puzzle),
    offline: offlineSupport(puzzle),
    ...(canSolve(puzzle) && { analyse: (steps) => analyse(puzzle, steps) }),
    ...(legalMoves && {
      moves: (attempt, playerId) =>
        attempt.outcome || playerId !== attempt.start.playerId ? [] : legalMoves(stateOf(puzzle, attempt), 0),
      simulation: simulation(puzzle),
    }),

    attempts: {
      levels: (library) =>
        library.levels.map((level) => {
          const { id, title, group, fingerprint } = level;
          return {
            level: id,
            title,
            group,
            board: fingerprint,
            optimum: optimumOf(level) ?? undefined,
            par: ownPar(level) ?? undefined,
          };
        }),
      board: ({ start }) => start.fingerprint,
      of: ({ outcome, undos, moves }) => ({ solved: outcome === 'solved', clean: undos === 0, hints: 0, moves }),
    },
    par: {
      rule: 'par',
      stars: (moves, par, { twoStarSlack }) => starsFor(moves, { par, twoStarSlack }),
      awarded: ({ start, stars }) => ({ par: start.par ?? 0, stars: stars ?? 0, group: start.group }),
    },
  };
  return remakable(game, (setup) => gameOf({ ...puzzle, setup: setup as AnyPuzzle['setup'] }));
}
