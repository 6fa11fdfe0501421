import { splitSteps, type Append } from './append';
import { decide, NO_SUCH_MATCH, seenAfter, type AddressedCommand, type Decision } from './decide';
import type { Actor, Context, Game, GameTypes, Published } from './game';
import { careerMatchId, careerStream, locateMatch, ownStreamMatchId } from './match-id';
import type { Random } from './random';
import { accept, type Result } from './refusal';
import type { Seat, Seen } from './simulation';
import { emptyStream, foldStep, lookAt, type FoldedStep, type StreamState } from './stream';

/** Whoever takes this seat in a test or a check. No level is locked to them. */
export function playerAt(seat: number): Actor {
  return { id: `seat${seat}`, kind: 'simulated', timeZone: 'UTC', skipsLocks: true };
}

/** Plays a game in memory as the server would: for trials of unpublished rules, and for tests. */
export class InMemoryGame<T extends GameTypes> {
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
    const decision = this.apply(actor, careerStream(this.game.id, actor.id), { kind: 'career', command });
    return decision.ok ? accept(this.career(actor)) : decision;
  }

  career(actor: Actor): T['careerView'] {
    const state = this.state(careerStream(this.game.id, actor.id));
    return this.game.career?.view(state, this.context(actor)) ?? {};
  }

  state(stream: string): StreamState<T> {
    return this.streams.get(stream) ?? emptyStream(this.game);
  }

  /** A match as it stands, secrets included. */
  match(matchId: string): T['match'] {
    const match = this.state(locateMatch(matchId)?.stream ?? '').open[matchId] ?? this.steps(matchId).at(-1);
    if (!match) throw new Error(NO_SUCH_MATCH.detail);
    return match.state;
  }

  /** A match folded afresh from the log. */
  steps(matchId: string): FoldedStep<T>[] {
    const steps: FoldedStep<T>[] = [];
    for (const append of this.log.flatMap(splitSteps)) {
      const step = foldStep(this.game, matchId, steps.at(-1), append);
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
      look: (matchId) => timed(() => lookAt(this.game, this.match(matchId), actor.id)),
      career: () => timed(() => this.career(actor)),
      sendToCareer: (command) => timed(() => this.sendToCareer(actor, command)),
    };
  }

  private play(actor: Actor, addressed: AddressedCommand<T> & { matchId: string }): Result<Seen<T>> {
    const location = locateMatch(addressed.matchId);
    if (!location) return NO_SUCH_MATCH;
    const decision = this.apply(actor, location.stream, addressed);
    return decision.ok ? seenAfter(this.game, decision.value, actor) : decision;
  }

  private apply(actor: Actor, stream: string, addressed: AddressedCommand<T>): Result<Decision<T>> {
    const state = this.state(stream);
    const newEventId = (): string => `00000000-0000-4000-8000-${String(++this.serial).padStart(12, '0')}`;
    const stamp = { stream, commandId: String(this.log.length), digest: '', newEventId };
    const decision = decide(this.game, state, addressed, this.context(actor), stamp);
    if (decision.ok && decision.value.append) {
      this.log.push(decision.value.append);
      this.streams.set(stream, decision.value.after);
    }
    return decision;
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
