import type { PlayedStep } from './analysis';
import type { Append } from './append';
import type { Actor, Context, Game, GameTypes, Published } from './game';
import { judge, NO_SUCH_MATCH, type Order, type Ruling } from './judge';
import { careerMatchId, careerStream, locateMatch, ownStreamMatchId } from './match-id';
import type { Random } from './random';
import { accept, type Result } from './refusal';
import type { Seat, Seen } from './simulation';
import { emptyStream, playStep, showEvents, type StreamState } from './stream';

/** Plays a game in memory by the server's own judge: for trials of unpublished rules, and for tests. */
export class Table<T extends GameTypes> {
  readonly log: Append<T['event']>[] = [];
  private readonly streams = new Map<string, StreamState<T>>();
  private serial = 0;

  constructor(
    private readonly game: Game<T>,
    public published: Published<T>,
    private readonly random: Random,
    public now = 0,
  ) {}

  start(actor: Actor, options: T['start'], matchId = this.nextMatchId(actor)): Result<Seen<T>> {
    return this.play(actor, { kind: 'start', matchId, options });
  }

  send(actor: Actor, matchId: string, command: T['command']): Result<Seen<T>> {
    return this.play(actor, { kind: 'match', matchId, command });
  }

  sendToCareer(actor: Actor, command: T['careerCommand']): Result<T['careerView']> {
    const ruling = this.apply(actor, careerStream(this.game.id, actor.id), { kind: 'career', command });
    return ruling.ok ? accept(this.career(actor)) : ruling;
  }

  career(actor: Actor): T['careerView'] {
    const state = this.state(careerStream(this.game.id, actor.id));
    return this.game.career?.view(state, this.context(actor)) ?? {};
  }

  state(stream: string): StreamState<T> {
    return this.streams.get(stream) ?? emptyStream(this.game);
  }

  /** A match folded afresh from the log. */
  steps(matchId: string): PlayedStep<T>[] {
    const steps: PlayedStep<T>[] = [];
    for (const append of this.log) {
      const step = playStep(this.game, matchId, steps.at(-1), append);
      if (step) steps.push(step);
    }
    return steps;
  }

  /** `clock` is asked for the time before each command. */
  seat(actor: Actor, clock: () => number = () => this.now): Seat<T> {
    const timed = <Value>(act: () => Value): Promise<Value> =>
      new Promise((resolve) => {
        this.now = clock();
        resolve(act());
      });
    return {
      playerId: actor.id,
      start: (options) => timed(() => this.start(actor, options)),
      send: (matchId, command) => timed(() => this.send(actor, matchId, command)),
      career: () => timed(() => this.career(actor)),
      sendToCareer: (command) => timed(() => this.sendToCareer(actor, command)),
    };
  }

  private play(actor: Actor, order: Order<T> & { matchId: string }): Result<Seen<T>> {
    const location = locateMatch(order.matchId);
    if (!location) return NO_SUCH_MATCH;
    const ruling = this.apply(actor, location.stream, order);
    return ruling.ok ? seenAfter(this.game, ruling.value, actor) : ruling;
  }

  private apply(actor: Actor, stream: string, order: Order<T>): Result<Ruling<T>> {
    const state = this.state(stream);
    const newEventId = (): string => `00000000-0000-4000-8000-${String(++this.serial).padStart(12, '0')}`;
    const stamp = { stream, commandId: String(this.log.length), digest: '', newEventId };
    const ruling = judge(this.game, state, order, this.context(actor), stamp);
    if (ruling.ok && ruling.value.append) {
      this.log.push(ruling.value.append);
      this.streams.set(stream, ruling.value.after);
    }
    return ruling;
  }

  private context(actor: Actor): Context<T> {
    const newMatchId = (): string => ownStreamMatchId(this.game.id, this.nextSecret());
    return { ...this.published, now: this.now, random: this.random, actor, newMatchId };
  }

  private nextMatchId({ id }: Actor): string {
    const { game } = this;
    if (!game.career) return ownStreamMatchId(game.id, this.nextSecret());
    return careerMatchId(game.id, id, this.state(careerStream(game.id, id)).revision, this.nextSecret());
  }

  private nextSecret(): string {
    return String(++this.serial).padStart(22, '0');
  }
}

/** What the player who gave an order sees of its match afterwards. */
export function seenAfter<T extends GameTypes>(
  game: Game<T>,
  { match, append }: Pick<Ruling<T>, 'match' | 'append'>,
  actor: Actor,
): Result<Seen<T>> {
  if (!match) return NO_SUCH_MATCH;
  const viewer = { playerId: actor.id, designer: actor.kind === 'playtest' };
  const events = append?.events.filter(({ step }) => step?.matchId === match.id).map(({ event }) => event) ?? [];
  return accept({
    id: match.id,
    seq: match.seq,
    status: game.status(match.state),
    events: showEvents(game, events, viewer),
    view: game.view(match.state, viewer),
  });
}
