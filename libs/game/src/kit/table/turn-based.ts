import { z } from 'zod';
import type { Game } from '../../game';
import { accept } from '../../refusal';
import { whole } from '../../rules';
import { checkDefinition, code, definitionError, ruleShape } from '../check-definition';
import { declare, rulesIn } from '../declare';
import type { FactShape, MoveIn, RuleShape, Values } from '../definition';
import { remakable } from '../definitions';
import { stateOf } from '../played';
import { TABLE_EVENTS } from '../shapes';
import { BOT_NAMES, chooseMove, MOST_SEATS, SKILLS, strengthOf } from './bot';
import { decide } from './decide';
import type { AnyTable, TableDefinition } from './definition';
import { due, dueSince, extension } from './schedule';
import { open, seating, sizeAsked, sizesOf, startSchema } from './seating';
import { STRENGTHS, TURN_SECONDS } from './shapes';
import { simulation } from './simulation';
import { begin, evolve, mayMove, seatOf } from './table';
import type { SchedulerCommand, TableTypes } from './types';
import { show, summary, view, viewSchema } from './view';

const CONTROLS = [
  ...['join', 'resign', 'rematch', 'declineRematch'].map((type) => z.object({ type: z.literal(type) })),
  z.object({ type: z.literal('addBot'), strength: z.enum(STRENGTHS).optional() }),
];

const seatCount = whole(2, MOST_SEATS);
const PARTS = {
  seats: z.union([seatCount, z.strictObject({ min: seatCount, max: seatCount })], {
    error: `must be a number from 2 to ${MOST_SEATS}, or { min, max } within that`,
  }),
  teams: whole(2, MOST_SEATS / 2).optional(),
  turnSeconds: whole(TURN_SECONDS.min, TURN_SECONDS.max).optional(),
  rules: ruleShape(),
  turn: code,
  result: code,
};

/**
 * Makes a game for two to eight players. Kibitz adds invitations, quick match, clocks, resigning, rematches and
 * ratings, and from `legalMoves` bots and simulated players.
 *
 * @example
 * export default turnBased({
 *   id: 'nim',
 *   title: 'Nim',
 *   seats: 2,
 *   setup: () => ({ left: 13, next: 0 }),
 *   moves: {
 *     take: {
 *       input: z.object({ count: z.int() }),
 *       play: ({ left, next }, { count }) => ({ left: left - count, next: 1 - next }),
 *     },
 *   },
 *   legalMoves: ({ left }) => [1, 2, 3].filter((count) => count <= left).map((count) => ({ type: 'take', count })),
 *   turn: ({ next }) => next,
 *   result: ({ left, next }) => (left === 0 ? { winners: [1 - next] } : null),
 * });
 */
export function turnBased<
  const Id extends string,
  State,
  Name extends string,
  Inputs,
  Drawn = State,
  Facts extends FactShape = FactShape,
  Scoring extends RuleShape = Record<never, never>,
  Rules extends RuleShape = Record<never, never>,
>(
  definition: TableDefinition<Id, State, Name, Inputs, Drawn, Facts, Scoring, Rules>,
): Game<TableTypes<State, MoveIn<Name, Inputs>, Drawn, Values<Scoring> & Values<Rules>>> & { readonly id: Id } {
  // The kit handles states and moves without knowing their types; only the author's side has them.
  const game = definition as unknown as AnyTable;
  checkDefinition(game, { parts: PARTS, commands: CONTROLS.map(({ shape }) => shape.type.value), rules: [] });
  const twice = Object.keys(game.rules ?? {}).find((name) => name in (game.scoring ?? {}));
  if (twice) throw definitionError(`${twice} is in both rules and scoring`);
  if (sizesOf(game).length === 0) throw definitionError('seats: allows no table that divides evenly into the teams');
  return gameOf(game) as never;
}

function gameOf(table: AnyTable): Game<TableTypes> {
  const { legalMoves } = table;
  const sizes = sizesOf(table);
  const declared = declare<TableTypes>(table, {
    events: TABLE_EVENTS,
    controls: CONTROLS,
    rules: rulesIn(table.rules, 'play'),
    ending: ({ type }, { seats, end }) =>
      type === 'MatchFinished'
        ? seats.map(({ playerId }, seat) => ({
            playerId,
            won: end?.outcome !== 'drawn' && end?.placings?.[seat] === 1,
          }))
        : null,
  });
  const game: Game<TableTypes> = {
    ...declared,
    seats: { min: Math.min(...sizes), max: Math.max(...sizes) },
    shapes: 'table',
    files: { board: table.board },
    schemas: { ...declared.schemas, start: startSchema(table), view: viewSchema },

    start(_playerState, options, context) {
      const opened = open(table, options, context);
      return opened.ok ? accept({ events: opened.value }) : opened;
    },
    decide: ({ match }, command, context) => decide(table, match, command, context),
    begin,
    evolve,
    status: ({ end, begun }) => (end ? 'finished' : begun ? 'playing' : 'waiting'),
    summary,
    view: (...given) => view(table, ...given),
    show: (...given) => show(table, ...given),
    showsAllAlike: !table.view,

    due,
    dueSince,
    extendDeadline: (match, outage) =>
      extension(match, outage) && ({ type: 'kit:extendDeadline', outage } satisfies SchedulerCommand),
    seating,
    quickMatch: {
      wanted: ({ opponent }) => opponent === 'anyone',
      seats: (options) => sizeAsked(table, options),
      mode: 'quick',
      join: { type: 'join' },
    },
    ...(legalMoves && {
      moves(match, playerId) {
        const seat = seatOf(match, playerId);
        return mayMove(match, seat) ? legalMoves(stateOf(table, match), seat) : [];
      },
      bot: (seen, botId, random, moves) =>
        chooseMove(table, seen, moves, SKILLS[strengthOf(botId) ?? 'medium'], random),
      botNames: BOT_NAMES,
      simulation: simulation(table),
    }),
    leaderboard: {
      by: 'rating',
      label: 'Rating',
      method:
        'A Glicko-2 rating; the smaller its deviation, the surer it is. A match counts once two players have moved.',
      wayIn: 'Play a match against other people to get a rating. Matches with bots are not rated.',
      wasContested: ({ seats }) => seats.filter(({ hasMoved }) => hasMoved).length > 1,
    },
  };
  return remakable(game, (setup) => gameOf({ ...table, setup: setup as AnyTable['setup'] }));
}
