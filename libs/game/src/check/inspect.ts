import { REPLAY_VIEWER } from '../fingerprint';
import { isSolo, SPECTATOR, type Actor, type Game, type GameTypes, type Published } from '../game';
import { InMemoryGame } from '../in-memory';
import { deepFreeze, jsonCopy } from '../kit/change';
import { seededRandom } from '../random';
import type { Result } from '../refusal';
import type { Seen } from '../simulation';
import { eventsIn, showEvents } from '../stream';
import { Fault } from './faults';

type Answer = Result<Seen<GameTypes>>;

const DEEPEST = 64;

/** Quick, since it takes what is frozen to have been seen before. */
function looksLikeJson(value: unknown, depth = 0): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object') return typeof value === 'string' || typeof value === 'boolean';
  if (value === null || Object.isFrozen(value)) return true;
  if (depth > DEEPEST) return false;
  if (Array.isArray(value)) return value.every((item) => looksLikeJson(item, depth + 1));
  const fields = value.constructor === Object && Object.values(value);
  return fields && fields.every((field) => field === undefined || looksLikeJson(field, depth + 1));
}

function demandJson<Value>(value: Value, name: string): Value {
  if (!looksLikeJson(value)) jsonCopy(value, [name]);
  return value;
}

/** The same game with its states and events frozen, so that a function which changes one throws. */
function frozen(game: Game): Game {
  const { career } = game;
  const seal = <Value>(value: Value, name: string): Value => deepFreeze(demandJson(value, name));
  return {
    ...game,
    begin: (event, at) => seal(game.begin(seal(event, event.type), at), 'match'),
    evolve: (match, event, at) => seal(game.evolve(match, seal(event, event.type), at), 'match'),
    career: career && { ...career, evolve: (before, ...rest) => career.evolve(seal(before, 'career'), ...rest) },
  };
}

/** Plays in memory, and asks of each step all that the server would. It throws whatever that throws. */
export class InspectedGame extends InMemoryGame<GameTypes> {
  private readonly memory: unknown;
  private counts = new Map<string, number | null>();

  constructor(
    private readonly inspected: Game,
    published: Published<GameTypes>,
    seed: number,
  ) {
    super(frozen(inspected), published, seededRandom(seed));
    this.memory = inspected.achievements?.newMemory?.();
  }

  override start(actor: Actor, options: object): Answer {
    this.counts = new Map();
    return this.inspect(super.start(actor, options));
  }

  override send(actor: Actor, matchId: string, command: GameTypes['command']): Answer {
    return this.inspect(super.send(actor, matchId, command));
  }

  private inspect(answer: Answer): Answer {
    const [game, append] = [this.inspected, this.log.at(-1)];
    if (!answer.ok || !append) return answer;
    const [match, events] = [this.match(answer.value.id), eventsIn(game, append, answer.value.id)];
    const { players } = game.summary(match);
    // A game may freeze its states itself.
    if (answer.value.seq === 1 || answer.value.status === 'finished') jsonCopy(match, ['match']);
    for (const viewer of [SPECTATOR, REPLAY_VIEWER, ...players.map((playerId) => ({ playerId, designer: false }))]) {
      demandJson(game.view(match, viewer), 'view');
      showEvents(game, events, viewer);
    }
    game.attempts?.of(match);
    game.par?.awarded(match);
    for (const event of events) this.follow(event, match);
    if (isSolo(game) || answer.value.status === 'finished') this.count(match, players);
    return answer;
  }

  private follow(event: GameTypes['event'], match: object): void {
    const { achievements, scoring, counters = {} } = this.inspected;
    achievements?.onEvent(event, { match, credit: () => undefined }, this.memory);
    for (const bonus of Object.values(scoring?.bonuses ?? {})) {
      const fact = bonus.fact?.(event) ?? null;
      if (fact !== null) bonus.points(fact, this.published.rules);
    }
    for (const [name, counter] of Object.entries(counters)) {
      if (!('onEvent' in counter)) continue;
      const before = this.counts.has(name) ? (this.counts.get(name) ?? null) : counter.initial;
      this.counts.set(name, counter.onEvent(before, event));
    }
  }

  private count(match: object, players: readonly string[]): void {
    for (const [name, counter] of Object.entries(this.inspected.counters ?? {})) {
      if ('onEvent' in counter) demandCount(name, this.counts.get(name) ?? null);
      else if ('ofMatch' in counter) demandCount(name, counter.ofMatch(match));
      else
        demandCount(
          name,
          players.reduce((sum, _, seat) => sum + counter.ofSeat(match, seat), 0),
        );
    }
  }
}

function demandCount(name: string, value: number | null): void {
  if (value === null || (Number.isFinite(value) && value >= 0)) return;
  throw new Fault(`The counter ${name} gives ${value}. It must be a number from 0 up.`);
}
