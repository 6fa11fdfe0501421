import { watchDraws, type Random } from '../random';
import { accept, check, refuse, type Result } from '../refusal';
import { changeBetween, deepFreeze, jsonCopy, sameJson } from './change';
import type { AnyDefinition, BonusRule, FactShape, MoveContext, RuleShape } from './definition';
import { KIT_LIMITS, withinSize } from './limits';
import { stateOf, type BonusEarned, type FactEmitted, type MoveMade, type Played } from './played';
import { KIT_EVENTS, type AnyMove } from './shapes';

/** Carries a move's `refuse` out of the game's code. */
export class Refused extends Error {}

function refuseMove(reason: string): never {
  throw new Refused(reason);
}

/** For a search, which records no facts. */
export function quietContext(seat: number, random: Random): MoveContext {
  return { seat, random, emit: () => undefined, refuse: refuseMove };
}

/** Runs a move's own code. It throws `Refused` if the move refuses. */
export function runMove(
  game: AnyDefinition,
  state: unknown,
  { type, ...input }: AnyMove,
  context: MoveContext,
): unknown {
  const rule = Object.hasOwn(game.moves, type) ? game.moves[type] : undefined;
  if (!rule) throw new TypeError(`There is no move called "${type}". Check what legalMoves gives.`);
  const next = rule.play(state, input, context);
  if (next === undefined) throw new TypeError(`The move "${type}" must return the next state.`);
  return next;
}

/** The state that `setup` gave, as it is stored. */
export function firstState(state: unknown): unknown {
  return deepFreeze(withinSize(jsonCopy(state, ['state']), KIT_LIMITS.stateBytes, 'The state'));
}

export interface Made {
  readonly made: MoveMade;
  /** The facts that it emitted, each followed by what it earned. */
  readonly results: readonly (FactEmitted | BonusEarned)[];
  readonly state: unknown;
  readonly drewAtRandom: boolean;
}

const ILLEGAL = refuse('illegal-move', 'That move is not allowed now.');

/** Decides one move. A fault in the game's code is thrown. */
export function makeMove(
  game: AnyDefinition,
  match: Played,
  { seat, playerId }: Pick<MoveMade, 'seat' | 'playerId'>,
  move: AnyMove,
  random: Random,
): Result<Made> {
  const { version = 1 } = game;
  if (match.version > version) {
    return refuse('game-outdated', 'This match was played with a newer version of the game than this server has.');
  }
  if (JSON.stringify(move).length > KIT_LIMITS.inputBytes) {
    return refuse('move-too-large', `A move may take at most ${KIT_LIMITS.inputBytes} bytes.`, 'invalid');
  }
  const before = stateOf(game, match);
  const legal = game.legalMoves?.(before, seat).some((listed) => sameJson(listed, move)) ?? true;
  const facts: FactEmitted[] = [];
  const draws = watchDraws(random);
  const context: MoveContext = {
    seat,
    random: draws.random,
    emit(type, fields = {}) {
      if (facts.push(factOf(game, type, seat, fields)) <= KIT_LIMITS.factsPerMove) return;
      throw new RangeError(`A move may emit at most ${KIT_LIMITS.factsPerMove} facts.`);
    },
    refuse: refuseMove,
  };

  let state: unknown;
  try {
    // A move that is not listed is run only for its reason, if it gives one.
    state = runMove(game, before, deepFreeze(move), context);
  } catch (error) {
    if (error instanceof Refused) return { ...ILLEGAL, detail: error.message };
    if (legal) throw error;
  }
  if (!legal) return ILLEGAL;

  const change = changeBetween(match.state, state);
  withinSize(state, KIT_LIMITS.stateBytes, 'The state');
  const made: MoveMade = {
    type: 'MoveMade',
    seat,
    playerId,
    move,
    change,
    ...(match.version < version && { version }),
  };
  const results = facts.flatMap((fact) => [fact, ...bonusesFor(game, fact, match.scoring)]);
  return accept({ made, results, state, drewAtRandom: draws.drew() });
}

export function isFull({ moves, facts }: Played): boolean {
  return moves >= KIT_LIMITS.movesPerMatch || facts.length >= KIT_LIMITS.factsPerMatch;
}

function factOf({ facts }: AnyDefinition, type: string, seat: number, given: object): FactEmitted {
  if (!/^[A-Za-z]\w{0,63}$/.test(type) || KIT_EVENTS.includes(type)) {
    throw new TypeError(`A fact cannot be called "${type}". Use letters and digits, and no name of Kibitz's events.`);
  }
  const schema = facts?.[type];
  if (facts && !schema) throw new TypeError(`The fact "${type}" is not among the game's facts.`);
  const checked = schema ? check(schema, given, 'invalid-fact') : accept(given);
  if (!checked.ok) throw new TypeError(`The fact "${type}" is wrong: ${checked.detail}.`);
  if ('type' in checked.value) throw new TypeError(`The fact "${type}" cannot have a field called "type".`);
  const fields = withinSize(jsonCopy(checked.value, [type]), KIT_LIMITS.factBytes, `The fact "${type}"`);
  return { type, seat, fields: deepFreeze(fields as FactEmitted['fields']) };
}

/** Play and previews both price a fact here. One from before a field was added gives NaN, which pays nothing. */
export function price(bonus: BonusRule<FactShape, RuleShape>, fields: object, rules: object): number {
  const points = Math.round(bonus.points(fields as never, rules as never));
  return Number.isSafeInteger(points) && points > 0 ? points : 0;
}

function bonusesFor({ bonuses = {}, scoring = {} }: AnyDefinition, fact: FactEmitted, pinned: object): BonusEarned[] {
  return Object.entries(bonuses).flatMap(([bonus, rule]): BonusEarned[] => {
    if (rule.on !== fact.type) return [];
    const points = price(rule, fact.fields, valuesOf(scoring, pinned));
    return points > 0 ? [{ type: 'BonusEarned', seat: fact.seat, bonus, fact: fact.type, points }] : [];
  });
}

/** Those of `rules` that `shape` declares. One that was added since they were stored takes its default. */
export function valuesOf(shape: RuleShape, rules: object): Record<string, unknown> {
  const stored = rules as Record<string, unknown>;
  return Object.fromEntries(Object.entries(shape).map(([name, { def }]) => [name, stored[name] ?? def.defaultValue]));
}
