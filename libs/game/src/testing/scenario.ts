import type { Game, GameTypes, Viewer } from '../game';
import { playerAt, type InMemoryGame } from '../in-memory';
import { isFact, type FactEmitted, type Played } from '../kit/played';
import { KIT_EVENTS } from '../kit/shapes';
import { check, refuse, type Refusal, type Result } from '../refusal';
import { showEvents } from '../stream';
import { differences, findSecret, isBlank } from './compare';

/** What the games of both kits have. */
export interface KitTypes extends GameTypes {
  match: Played;
  view: { readonly state: unknown; readonly stars?: number | null };
  state: unknown;
  move: { readonly type: string };
  drawn: unknown;
}

const MATCH_OVER = refuse('match-finished', 'This match is over.');

function viewerAt(seat: number | null): Viewer {
  return { playerId: seat === null ? null : playerAt(seat).id, designer: false };
}

function nameOf(seat: number | null): string {
  return seat === null ? 'a spectator' : `seat ${seat}`;
}

/**
 * A match under test. An expectation that fails throws an `Error` with the difference, so any test runner will do.
 * Once a move has been refused, anything but `thenRefused` throws.
 *
 * @example
 * const match = given(cards, { seats: 3, seed: 7 });
 * match.when({ type: 'play', card: match.state.hands[0][0] }).thenTurn(1);
 * match.when({ type: 'pass' }, { seat: 2 }).thenRefused('not your turn');
 */
export class Scenario<T extends KitTypes> {
  // No method is called `then`, which `await` would call.
  private last: T['command'] | null = null;
  private refusal: Refusal | null = null;
  private facts: readonly FactEmitted[] = [];

  constructor(
    private readonly game: Game<T>,
    private readonly server: InMemoryGame<T>,
    private readonly matchId: string,
  ) {}

  /** The whole state, secrets included. */
  get state(): T['state'] {
    return this.match.state;
  }

  /** What the game's `view` gives a seat, or with `null` a spectator. */
  view(seat: number | null): T['drawn'] {
    return this.game.view(this.match, viewerAt(this.checked(seat))).state;
  }

  /** Of the first seat whose turn it is, unless one is given. */
  legalMoves(seat = this.turn[0] ?? 0): readonly T['move'][] {
    return this.game.moves?.(this.match, playerAt(this.checked(seat)).id) ?? [];
  }

  /** Makes a move, by the first seat whose turn it is unless one is given. What the move throws is passed on. */
  when(move: T['command'], { seat = this.turn[0] ?? 0 }: { readonly seat?: number } = {}): this {
    const sent = this.send(move, this.checked(seat));
    const events = sent.ok ? (this.server.log.at(-1)?.events ?? []) : [];
    this.last = move;
    this.refusal = sent.ok ? null : sent;
    this.facts = events.map(({ event }) => event as { type: string }).filter(isFact);
    return this;
  }

  /** The last move was not refused. Every other expectation implies this. */
  thenAccepted(): this {
    if (this.refusal) this.fail(`the move was refused: ${this.refusal.detail} (${this.refusal.code})`);
    return this;
  }

  /** The last move was refused. `reason` is looked for in the refusal's sentence and in its code. */
  thenRefused(reason: string | RegExp = ''): this {
    const { refusal } = this;
    if (!refusal) this.fail('the move was not refused.');
    const fits = (text: string): boolean => (typeof reason === 'string' ? text.includes(reason) : reason.test(text));
    if (!fits(refusal.detail) && !fits(refusal.code)) {
      this.fail('the move was refused for another reason.', differences(refusal.detail, String(reason)));
    }
    this.refusal = null;
    return this;
  }

  /** The state has these fields, each compared whole. Its other fields are ignored. */
  thenState(fields: Partial<T['state']>): this {
    return this.expect('the state differs.', this.state, fields);
  }

  /** The same of a seat's view, or with `null` of a spectator's. */
  thenView(seat: number | null, fields: Partial<T['drawn']>): this {
    return this.expect(`the view of ${nameOf(seat)} differs.`, this.view(seat), fields);
  }

  /** The last move emitted this fact, with these among its fields. */
  thenEmitted(fact: string, fields: object = {}): this {
    if (this.emitted(fact).some((each) => differences(each.fields, fields).length === 0)) return this;
    const all = this.facts.map((each) => `  ${each.type} ${JSON.stringify(each.fields)}`);
    this.fail(
      `${fact} ${JSON.stringify(fields)} was not emitted. ${all.length > 0 ? 'These were:' : 'Nothing was.'}`,
      all,
    );
  }

  thenNotEmitted(fact: string): this {
    const [found] = this.emitted(fact);
    if (found) this.fail(`${fact} ${JSON.stringify(found.fields)} was emitted.`);
    return this;
  }

  /** What bonuses have paid so far: one number for each seat. */
  thenPoints(...points: number[]): this {
    const { earned } = this.match;
    const paid = this.seats.map((seat) =>
      earned.reduce((sum, each) => sum + (each.seat === seat ? each.points : 0), 0),
    );
    return this.expect('the points differ.', paid, points);
  }

  /** The match goes on, and these are the seats that may move. In a puzzle, that is seat 0. */
  thenTurn(...seats: number[]): this {
    return this.expect('the seats that may move differ.', this.turn, seats.toSorted());
  }

  /** The puzzle is solved. */
  thenSolved(result: { readonly stars?: number; readonly moves?: number } = {}): this {
    return this.expect('the attempt differs.', this.attempt, { outcome: 'solved', ...result });
  }

  /** The puzzle is lost, by the game's `failed`. */
  thenFailed(): this {
    return this.expect('the attempt differs.', this.attempt, { outcome: 'failed' });
  }

  /** The match is over, with one placing for each seat. The first is 1, and equals tie. */
  thenPlacings(...placings: number[]): this {
    const actual = this.game.summary(this.match).placings;
    if (!actual) this.fail('the match has no result.');
    return this.expect('the placings differ.', actual, placings);
  }

  /**
   * What `secret` picks from the state is nowhere in a viewer's view, their legal moves, or the moves and facts that
   * they have been shown. A list is found in any order, and so is any text or object in it. A bare number is found
   * wherever that number occurs, so pick something distinctive.
   */
  thenHidden(secret: (state: T['state']) => unknown, { from = null }: { readonly from?: number | null } = {}): this {
    const picked = secret(this.state);
    if (isBlank(picked))
      this.fail(`the secret is ${JSON.stringify(picked)}, which could not be told from anything else.`);
    const found = Object.entries(this.shownTo(from))
      .map(([name, shown]) => findSecret(shown, picked, name))
      .find(Boolean);
    if (found) this.fail(`${nameOf(from)} can see ${JSON.stringify(picked)}, or some of it, at ${found}.`);
    return this;
  }

  private get match(): T['match'] {
    this.thenAccepted();
    return this.server.match(this.matchId);
  }

  private get seats(): number[] {
    return [...this.game.summary(this.match).players.keys()];
  }

  private get turn(): number[] {
    const { game, match } = this;
    if (game.status(match) === 'finished') return [];
    return this.seats.filter((seat) => game.seating?.awaits?.(match).includes(playerAt(seat).id) ?? true);
  }

  private get attempt(): object {
    const { game, match } = this;
    const { outcome } = game.summary(match);
    return { outcome: outcome ?? 'still in play', stars: game.view(match, viewerAt(0)).stars, moves: match.moves };
  }

  private checked<Seat extends number | null>(seat: Seat): Seat {
    if (seat === null || this.seats.includes(seat)) return seat;
    throw new RangeError(`There is no seat ${seat}. The seats are ${this.seats.join(', ')}.`);
  }

  private send(move: T['command'], seat: number): Result<unknown> {
    if (this.game.status(this.match) === 'finished') return MATCH_OVER;
    const command = check(this.game.schemas.command, move, 'invalid-command');
    return command.ok ? this.server.send(playerAt(seat), this.matchId, command.value) : command;
  }

  private emitted(fact: string): FactEmitted[] {
    return this.thenAccepted().facts.filter(({ type }) => type === fact);
  }

  /** All that the viewer has of the game's own, without the numbers that Kibitz puts around it. */
  private shownTo(seat: number | null): Record<string, unknown> {
    const events = this.server.steps(this.matchId).flatMap((step) => step.events);
    const shown = showEvents(this.game, events, viewerAt(seat)) as { type: string; move?: unknown }[];
    return {
      view: this.view(seat),
      legalMoves: seat === null ? [] : this.legalMoves(seat),
      moves: shown.flatMap(({ type, move }) => (type === 'MoveMade' ? [move] : [])),
      facts: shown.flatMap((event) => (KIT_EVENTS.includes(event.type) ? [] : { ...event, seat: undefined })),
    };
  }

  private expect(complaint: string, actual: unknown, expected: unknown): this {
    const lines = differences(actual, expected);
    if (lines.length > 0) this.fail(complaint, lines);
    return this;
  }

  private fail(complaint: string, lines: readonly string[] = []): never {
    const moment = this.last ? `After ${JSON.stringify(this.last)}` : 'At the start';
    throw new Error([`${moment}, ${complaint}`, ...lines].join('\n'));
  }
}
