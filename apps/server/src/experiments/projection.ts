import { isSolo, type Game, type GameTypes } from '#game/game';
import { countEvents, endsPlay, storedCounters, type EventCounts } from '../analytics/counters/counters';
import { pack } from '../analytics/packed';
import { dayOf, playedAt } from '../analytics/played-at';
import type { MatchStep, Projection, Rows } from '../projections/projection';
import { armAttempts, armUnits } from './tables';

/** Later days would not fit the bits of a small integer. */
const LAST_DAY = 30;

/** A player since they entered an arm; in a game without careers, one match. */
interface Unit {
  readonly experiment: string;
  readonly key: { game: string; population: string; rules_version: number; unit: string };
  readonly enteredAt: number;
  days: number;
  matches: number;
  latestMatch: string;
  /** Each level that they have tried, and whether they have cleared it. */
  readonly levels: [id: string, cleared: boolean][];
  /** Over the matches that have ended: a sum and a count for each counter. */
  totals: number[];
  readonly open: Record<string, OpenMatch>;
}

interface OpenMatch {
  /** Null for a match that does not count towards difficulty. */
  readonly level: string | null;
  readonly firstAtLevel: boolean;
  counts?: EventCounts;
  /** Its counters as it stands. */
  values: (number | null)[];
}

/** For a match with a stream of its own, which enters only when play begins. */
interface Tally {
  readonly experiment: string;
  unit?: Unit;
  counts?: EventCounts;
}

/** What each unit of an experiment has done in its arm. It costs other play nothing. */
export const armsProjection: Projection<GameTypes, Tally | undefined, Unit | undefined> = {
  name: 'arms',
  version: 1,
  serves: (game) => !game.reported,
  tables: [armUnits, armAttempts],

  onStep(step, rows, known) {
    const { game, experiment, matchId, status, ended } = step;
    const tally = known ?? (experiment !== undefined && !game.career ? { experiment } : undefined);
    if (!tally) return undefined;
    tally.counts = countEvents(step, tally.counts);
    const begins = !tally.unit && status === 'playing';
    if (begins) tally.unit = { ...newUnit(step, tally.experiment, matchId), matches: 1 };
    // As in the charts, a match against others counts once it has ended, and a solo one as it stands.
    const counts = isSolo(game) ? begins || ended || status === 'playing' : endsPlay(step);
    if (tally.unit && counts) tally.unit.totals = added([], storedCounters(step, tally.counts));
    if (tally.unit && (begins || counts)) putUnit(game, rows, tally.unit);
    return tally;
  },

  onCareer({ game, playerId, steps }, rows, known) {
    let unit = known;
    for (const step of steps) {
      const { experiment } = step;
      if (experiment !== undefined && experiment !== unit?.experiment) unit = newUnit(step, experiment, playerId);
      if (!unit) continue;
      if (experiment !== undefined) openMatch(unit, step);
      const changed = [step.actor === playerId && noteDay(unit, step), followMatch(unit, step, rows)];
      if (changed.includes(true)) putUnit(game, rows, unit);
    }
    return unit;
  },
};

function newUnit(step: MatchStep, experiment: string, unit: string): Unit {
  const { game, matchId, after } = step;
  const { population, rulesVersion } = game.summary(after);
  const key = { game: game.id, population, rules_version: rulesVersion, unit };
  const nothingYet = { days: 0, matches: 0, levels: [], totals: [], open: {} };
  return { experiment, key, enteredAt: playedAt(step), latestMatch: matchId, ...nothingYet };
}

function openMatch(unit: Unit, { game, matchId, after }: MatchStep): void {
  const level = (game.attempts?.board(after) ?? null) === null ? null : game.summary(after).level;
  const firstAtLevel = level !== null && !unit.levels.some(([id]) => id === level);
  if (firstAtLevel) unit.levels.push([level, false]);
  unit.open[matchId] = { level, firstAtLevel, values: [] };
  unit.matches += 1;
  unit.latestMatch = matchId;
}

/** Any match counts, also one that began before the experiment. Gives whether the day is new. */
function noteDay(unit: Unit, step: MatchStep): boolean {
  // An uploaded step without a time is dated by the others.
  if (step.claimedAt === null && step.seq > 0) return false;
  const day = dayOf(playedAt(step)) - dayOf(unit.enteredAt);
  if (day < 0 || day > LAST_DAY || (unit.days >> day) & 1) return false;
  unit.days |= 1 << day;
  return true;
}

/** Gives whether the step is of a match in the arm. */
function followMatch(unit: Unit, step: MatchStep, rows: Rows): boolean {
  const { game, matchId, after, ended } = step;
  const match = unit.open[matchId];
  if (!match) return false;
  match.counts = countEvents(step, match.counts);
  match.values = storedCounters(step, match.counts);
  if (match.level !== null && game.attempts) {
    const { solved, clean } = game.attempts.of(after);
    const tried = solved && unit.levels.find(([id]) => id === match.level);
    if (tried) tried[1] = true;
    if (match.firstAtLevel) {
      const result = { clean: Number(solved && clean), stars: game.par?.awarded(after).stars ?? 0 };
      rows.put(armAttempts, {
        ...unit.key,
        level: match.level,
        match_id: matchId,
        entered_at: unit.enteredAt,
        ...result,
      });
    }
  }
  if (ended) {
    unit.totals = added(unit.totals, match.values);
    delete unit.open[matchId];
  }
  return true;
}

function added(totals: readonly number[], values: readonly (number | null)[]): number[] {
  return values.flatMap((value, index) => [
    (totals[2 * index] ?? 0) + (value ?? 0),
    (totals[2 * index + 1] ?? 0) + Number(value !== null),
  ]);
}

function putUnit(game: Game, rows: Rows, unit: Unit): void {
  const { enteredAt, days, matches, levels, open } = unit;
  const none = Object.keys(game.counters ?? {}).map(() => null);
  const totals = [none, ...Object.values(open).map(({ values }) => values)].reduce(added, unit.totals);
  const cleared = levels.filter(([, isCleared]) => isCleared).length;
  const line = pack([enteredAt, days, cleared, matches, ...totals]);
  rows.put(armUnits, { ...unit.key, match_id: unit.latestMatch, line });
}
