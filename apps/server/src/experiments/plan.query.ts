import { sql, type Kysely } from 'kysely';
import { MIN_PLAYERS } from '#analytics/confidence';
import { playersPerArm } from '#analytics/experiments';
import { Moments } from '#analytics/moments';
import { parsUnder } from '#game/rules';
import { DAY } from '#game/time';
import type { planExperiment } from '#protocol/experiments';
import type { Basis } from '#protocol/figures';
import type { InputOf, ResponseOf } from '#protocol/route';
import type { CounterTables } from '../analytics/counters/counters';
import { countersWithin } from '../analytics/counters/slice';
import type { AttemptTables } from '../analytics/difficulty/attempts';
import { within } from '../analytics/filter';
import { gather, packedNumber, unpack } from '../analytics/packed';
import { dayOf } from '../analytics/played-at';
import { cardOf, contextOf, type QueryContext, type Question } from '../analytics/question';
import type { RetentionTables } from '../analytics/retention/tables';
import type { Dialect } from '../database/database';
import { CodedError } from '../errors';
import type { matchKinds, matchPlayers } from '../projections/matches/tables';
import { query } from '../projections/query';
import type { Tables } from '../projections/table';
import { chosenMetric, showMetric, unitOf, type Metric, type Source } from './metrics';

const DAYS_LOOKED_AT = 28;
const DAYS_OF_TRAFFIC = 7;
const USUAL_EFFECT = { share: 0.05, ofMean: 0.1 };

type PlanTables = RetentionTables & AttemptTables & CounterTables & Tables<typeof matchKinds | typeof matchPlayers>;
type Context = QueryContext<PlanTables>;
type Asked = Omit<InputOf<typeof planExperiment>['query'], 'population'>;

/** For each player, or match, of the last weeks: how many days ago they played, the most first. */
type Visits = readonly (readonly number[])[];

/** Judges an experiment to come by how one would have gone that began four weeks ago. */
export const planQuery = query(
  async (
    db: Kysely<PlanTables>,
    question: Question & Asked,
    { databaseUrl },
  ): Promise<Omit<ResponseOf<typeof planExperiment>, keyof Basis>> => {
    const { population } = question.filter;
    const from = (dayOf(question.now) - DAYS_LOOKED_AT + 1) * DAY;
    const context = contextOf(db, { ...question, filter: { population, from } });
    const metric = chosenMetric(context.game, question.metric, context.levels);
    const visits = await readVisits(context, from);
    const past = await readPast(context, metric.source, visits, databaseUrl ? 'postgres' : 'sqlite');
    const { baseline, effect, variances } = expectation(metric, past, question);
    const { arms, share } = question;
    const perArm = effect && variances ? playersPerArm({ difference: effect, variances, comparisons: arms - 1 }) : null;
    const [plannedPlayers, fixedPlayers] = [perArm?.sequential, perArm?.fixed].map((size) =>
      size === undefined ? null : arms * Math.max(MIN_PLAYERS, size),
    ) as [number | null, number | null];
    const perDay = newPerDay(visits);
    const filling = plannedPlayers && daysToGather(plannedPlayers / share, visits, perDay);
    const wait = metric.source.kind === 'retention' ? metric.source.day : 0;
    const sizes = { plannedPlayers, fixedPlayers, days: filling && filling + wait, playersPerDay: perDay * share };
    return { unit: unitOf(context.game), measured: showMetric(metric), baseline, effect, ...sizes };
  },
);

async function readVisits(context: Context, from: number): Promise<Visits> {
  const { db, game, filter, now } = context;
  const today = dayOf(now);
  if (!game.career) {
    const { times } = await countersWithin(context).select(gather('started_at').as('times')).executeTakeFirstOrThrow();
    return unpack<number>(times).map((time) => [today - dayOf(time)]);
  }
  const players = await db
    .selectFrom('player_days')
    .select(gather('day').as('days'))
    .where('game', '=', game.id)
    .where('population', '=', filter.population)
    .where('day', '>=', dayOf(from))
    .groupBy('player_id')
    .execute();
  return players.map(({ days }) =>
    unpack<number>(days)
      .map((day) => today - day)
      .sort((one, other) => other - one),
  );
}

async function readPast(context: Context, source: Source, visits: Visits, dialect: Dialect): Promise<Moments> {
  const past = new Moments();
  if (source.kind === 'retention') {
    for (const days of visits) {
      const dueAgo = (days[0] ?? 0) - source.day;
      if (dueAgo > 0) past.add(Number(days.includes(dueAgo)));
    }
    return past;
  }
  const units = await readUnits(context, source, dialect);
  for (const { sum, count } of units) past.add(source.kind === 'counter' ? sum / source.scale : sum, count);
  // Those who played and have no row did none of it.
  if (source.kind !== 'counter') for (let rest = visits.length - units.length; rest > 0; rest--) past.add(0);
  return past;
}

function readUnits(
  context: Context,
  source: Exclude<Source, { kind: 'retention' }>,
  dialect: Dialect,
): Promise<{ sum: number; count: number }[]> {
  const { db, game, filter, rules } = context;
  const one = sql<number>`1`.as('count');
  if (source.kind === 'counter') {
    const value = packedNumber('line', source.index, dialect);
    return countersWithin(context)
      .select([sql<number>`coalesce(sum(${value}), 0)`.as('sum'), sql<number>`count(${value})`.as('count')])
      .groupBy(game.career ? 'player_id' : 'match_id')
      .execute();
  }
  if (source.kind === 'matches') {
    const kinds = db
      .selectFrom('match_kinds')
      .select('kind')
      .where('game', '=', game.id)
      .where('population', '=', filter.population);
    const matches = db
      .selectFrom('match_players')
      .where('kind', 'in', kinds)
      .where(within({ from: filter.from }));
    return matches
      .select([sql<number>`count(*)`.as('sum'), one])
      .groupBy('player_id')
      .execute();
  }
  const attempts = db.selectFrom('first_attempts').where('game', '=', game.id).where(within(filter));
  if (source.kind !== 'level') {
    const cleared = attempts.where('solves', '>', 0).groupBy('player_id');
    return cleared.select([sql<number>`count(distinct level)`.as('sum'), one]).execute();
  }
  const card = cardOf(context, source.level);
  const par = parsUnder(game, rules)(card) || Number.MAX_SAFE_INTEGER;
  const achieved = {
    reached: sql<boolean>`1 = 1`,
    'clean-solve': sql<boolean>`clean = 1`,
    'three-stars': sql<boolean>`solved = 1 and moves <= ${par}`,
  };
  return attempts
    .where('level', '=', card.level)
    .where('board', '=', card.board)
    .where(achieved[source.outcome])
    .select([sql<number>`1`.as('sum'), one])
    .execute();
}

interface Expectation {
  readonly baseline: number | null;
  readonly effect: number | null;
  readonly variances: [number, number] | null;
}

function expectation({ unit }: Metric, past: Moments, { effect: asked, goal }: Asked): Expectation {
  const known = past.units >= MIN_PLAYERS ? past.estimate() : null;
  const baseline = known?.value ?? null;
  if (unit === 'number') {
    const variance = known && known.standardError ** 2 * known.players;
    const effect = asked ?? (baseline ? baseline * USUAL_EFFECT.ofMean : null);
    return { baseline, effect, variances: variance ? [variance, variance] : null };
  }
  const wanted = asked ?? USUAL_EFFECT.share;
  if (wanted >= 1)
    throw new CodedError('invalid', 'invalid-query', 'effect: this metric is a share, so give a number under 1.');
  // A half has the greatest variance, so an unknown share is planned for at its worst.
  const before = baseline ?? 0.5;
  // A share cannot move past 0 or 1, so no larger effect can be planned for.
  const effect = Math.min(wanted, (goal === 'increase' ? 1 - before : before) || wanted);
  const after = Math.min(1, Math.max(0, before + (goal === 'increase' ? effect : -effect)));
  return { baseline, effect, variances: [before * (1 - before), after * (1 - after)] };
}

function daysSpanned(visits: Visits): number {
  return 1 + visits.reduce((oldest, [first = 0]) => Math.max(oldest, first), 0);
}

/** Those whom the last week added, a day. */
function newPerDay(visits: Visits): number {
  return (
    visits.filter(([first = 0]) => first < DAYS_OF_TRAFFIC).length / Math.min(DAYS_OF_TRAFFIC, daysSpanned(visits))
  );
}

/** Regulars enter in the first days. Once they are in, only new players add to them. */
function daysToGather(wanted: number, visits: Visits, perDay: number): number | null {
  const lastSeen = visits.map((days) => days.at(-1) ?? 0).sort((one, other) => one - other);
  const enough = lastSeen[Math.ceil(wanted) - 1];
  if (enough !== undefined) return Math.max(0, enough) + 1;
  return perDay === 0 ? null : daysSpanned(visits) + Math.ceil((wanted - visits.length) / perDay);
}
