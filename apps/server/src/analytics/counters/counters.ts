import { hash } from 'node:crypto';
import type { Counter, Fact } from '#game/counters';
import { isSolo, type Game, type GameTypes } from '#game/game';
import { CodedError } from '../../errors';
import type { MatchStep, Projection, Rows } from '../../projections/projection';
import { table, type Tables } from '../../projections/table';
import { memoised } from '../../runtime/memoised';
import { MATCH_COLUMNS, matchColumns } from '../filter';
import { pack } from '../packed';
import type { QueryContext } from '../question';

const key = ['game', 'population', 'started_at', 'match_id'] as const;

/** `line` packs a match's counters in their declared order, each times its scale, and then a hash for each seat. */
export const matchCounters = table('match_counters', { ...MATCH_COLUMNS, line: 'text' }, { key });

/** The same matches. `facts` packs a list for each bonus. */
export const matchFacts = table('match_facts', { ...MATCH_COLUMNS, facts: 'text' }, { key });

export type CounterTables = Tables<typeof matchCounters | typeof matchFacts>;
export type CounterContext = QueryContext<CounterTables>;

export function counterNamed(game: Game, name: string): { index: number; label: string; scale: number } {
  const index = Object.keys(game.counters ?? {}).indexOf(name);
  const counter = index < 0 ? undefined : game.counters?.[name];
  if (!counter) throw new CodedError('invalid', 'invalid-slice', `${game.title} has no counter of this name.`);
  return { index, label: counter.label, scale: counter.scale ?? 1 };
}

/** By name, the counters that follow a match's events. */
export type EventCounts = Record<string, number | null>;

/** What a match's events have shown so far. `facts` has a list for each bonus. */
interface Tally {
  readonly counts: EventCounts;
  readonly facts: Fact[][];
}

/** Whether this step ends a match that got as far as play. */
export function endsPlay({ game, before, ended }: MatchStep): boolean {
  return ended && before !== null && game.status(before) === 'playing';
}

/** A match against others counts once it has ended. A solo one counts as it stands, since it may be left for good. */
export const countersProjection: Projection<GameTypes, Tally> = {
  name: 'counters',
  version: 1,
  serves: (game) => game.counters !== undefined,
  tables: [matchCounters, matchFacts],
  onStep(step, rows, known) {
    const { bonuses } = followedIn(step.game);
    const counts = countEvents(step, known?.counts);
    const tally = known ?? { counts, facts: bonuses.map(() => []) };
    const { facts } = tally;
    for (const event of step.events) {
      bonuses.forEach((bonus, index) => {
        const fact = bonus.fact?.(event) ?? null;
        if (fact !== null) facts[index]?.push(fact);
      });
    }
    if (!isSolo(step.game) && endsPlay(step)) putMatch(step, rows, tally);
    return tally;
  },
  onLatest(step, rows, tally) {
    if (isSolo(step.game)) putMatch(step, rows, tally);
  },
};

const followedIn = memoised(({ counters = {}, scoring }: Game) => ({
  eventCounters: Object.entries(counters).flatMap(([name, each]) => ('onEvent' in each ? [[name, each] as const] : [])),
  bonuses: Object.values(scoring?.bonuses ?? {}),
}));

/** Adds a step's events to the counts, in place. */
export function countEvents({ game, events }: MatchStep, known: EventCounts | undefined): EventCounts {
  const { eventCounters } = followedIn(game);
  const counts = known ?? Object.fromEntries(eventCounters.map(([name, { initial }]) => [name, initial]));
  for (const event of events) {
    for (const [name, counter] of eventCounters) counts[name] = counter.onEvent(counts[name] ?? null, event);
  }
  return counts;
}

/** Every counter of a match as it stands, times its scale. */
export function storedCounters({ game, after }: MatchStep, counts: EventCounts): (number | null)[] {
  const { players } = game.summary(after);
  return Object.entries(game.counters ?? {}).map(([name, counter]) => {
    const value = 'onEvent' in counter ? (counts[name] ?? null) : valueOf(counter, after, players);
    const stored = value === null ? null : Math.round(value * (counter.scale ?? 1));
    if (stored === null || (stored >= 0 && Number.isSafeInteger(stored))) return stored;
    throw new RangeError(`The counter ${name} is ${value}. It must be a number from 0 up, or null.`);
  });
}

function putMatch(step: MatchStep, rows: Rows, { counts, facts }: Tally): void {
  const { game, after } = step;
  const { players } = game.summary(after);
  const seats = Array.from({ length: game.seats.max }, (_, seat) => hashOf(players[seat]));
  const row = matchColumns(step);
  rows.put(matchCounters, { line: pack([...storedCounters(step, counts), ...seats]), ...row });
  if (!game.scoring) return;
  const byBonus = followedIn(game).bonuses.map((bonus, index) => bonus.facts?.(after) ?? facts[index]);
  rows.put(matchFacts, { ...row, facts: pack(byBonus) });
}

function valueOf(
  counter: Exclude<Counter<GameTypes>, { onEvent: unknown }>,
  match: object,
  players: readonly string[],
): number | null {
  if ('ofMatch' in counter) return counter.ofMatch(match);
  const bySeat = players.map((_, seat) => counter.ofSeat(match, seat));
  return counter.combine === 'max' ? Math.max(...bySeat) : bySeat.reduce((sum, value) => sum + value, 0);
}

/** 48 bits are enough to count players by: two of a million collide about once in 500 stores. */
function hashOf(playerId: string | undefined): number | null {
  return playerId === undefined ? null : parseInt(hash('sha1', playerId).slice(0, 12), 16);
}
