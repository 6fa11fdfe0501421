import type { Kysely } from 'kysely';
import { MIN_PLAYERS, type Verdict } from '#analytics/confidence';
import {
  compareEstimates,
  SAMPLE_RATIO_P,
  sampleRatio,
  verdictOf,
  type Difference,
  type Plan,
} from '#analytics/experiments';
import { Moments } from '#analytics/moments';
import { Z } from '#analytics/normal';
import { wilson } from '#analytics/rates';
import { DAY, HOUR, isoTime, MINUTE } from '#game/time';
import type { Experiment, ExperimentResults } from '#protocol/experiments';
import type { Basis, Measure } from '#protocol/figures';
import { dayOf } from '../analytics/played-at';
import { contextOf, type Question } from '../analytics/question';
import { CodedError } from '../errors';
import { query } from '../projections/query';
import { gameNamed } from '../runtime/games';
import { ALL_TIME, ArmSample, type Periods } from './arm-sample';
import { findMetric, generalMetrics, levelMetric, levelOutcomes, showMetric, type Metric } from './metrics';
import { armAttemptSlice, armSlice, returnedSlice } from './slices';
import type { ArmTables } from './tables';

const MAX_POINTS = 60;
const STEPS = [MINUTE, 10 * MINUTE, HOUR, 6 * HOUR, DAY, 7 * DAY];

type ShownArm = ExperimentResults['arms'][number];

/** One arm, with what it is compared by. */
interface Side {
  readonly version: number;
  readonly sample: ArmSample;
  readonly plan: Plan;
}

export const resultsQuery = query(
  async (
    db: Kysely<ArmTables>,
    asked: Question & { experiment: Experiment },
  ): Promise<Omit<ExperimentResults, keyof Basis>> => {
    const { experiment, filter, now, levels } = asked;
    const { game } = contextOf(db, asked);
    const metric = findMetric(game, experiment.metric, levels);
    if (!metric)
      throw new CodedError('unanswerable', 'unknown-metric', `${game.title} no longer has ${experiment.metric}.`);
    // After a stop everyone has the same rules again, so a day that ends later says nothing about the arms.
    const until = experiment.stoppedAt ? Date.parse(experiment.stoppedAt) : now;
    const sides: Side[] = [];
    for (const [index, { rulesVersion: version }] of experiment.arms.entries()) {
      const sample = await ArmSample.read({ db, game, population: filter.population, version }, until);
      sides.push({ version, sample, plan: planOf(experiment, index) });
    }
    const ratio = sampleRatio(
      sides.map(({ sample }) => sample.size),
      experiment.arms.map(({ weight }) => weight),
    );
    const trusted = ratio.p >= SAMPLE_RATIO_P;
    const periods = periodsOf(sides);
    const byPeriod = await measureEach(sides, metric, periods);
    const totals = byPeriod.map((moments) => moments.reduce((total, each) => total.merge(each), new Moments()));
    const counted = totals.reduce((sum, { units }) => sum + units, 0);
    const complete = experiment.status === 'stopped' || counted >= experiment.plannedPlayers;
    const compared = compare(sides, totals, metric, until);

    const others = [...otherOutcomes(metric, asked), ...generalMetrics(game)].filter(({ key }) => key !== metric.key);
    const context = [];
    for (const other of trusted ? others : []) {
      const arms = compare(sides, (await measureEach(sides, other, ALL_TIME)).flat(), other, until);
      context.push({ ...showMetric(other), arms });
    }
    const reached = context.find(({ key }) => key.startsWith('reached:'))?.arms;

    const arms = experiment.arms.map((arm, index): ShownArm => {
      const [side, total, measured] = [sides[index] as Side, totals[index] as Moments, compared[index] as Compared];
      const { low = 0, high = 0 } = measured.against ?? {};
      const interval = experiment.goal === 'increase' ? { low, high } : { low: -high, high: -low };
      const players = Math.min(total.units, totals[0]?.units ?? 0);
      const attempts = Math.round((reached?.[index]?.result.value ?? 0) * side.sample.size);
      return {
        ...arm,
        players: side.sample.size,
        counted: total.units,
        ...(trusted ? measured : { result: { value: null, n: total.count }, against: null }),
        verdict: index === 0 ? null : verdictOf({ ratio: ratio.p, players, interval, complete }),
        timeline:
          trusted && index > 0 ? timeline(byPeriod[0] ?? [], byPeriod[index] ?? [], side.plan, periods, until) : [],
        replays: [
          ...(trusted ? outcomeReplays(metric, side.version, total, attempts, until) : []),
          { label: 'All', n: side.sample.size, slice: armSlice.of({ version: side.version }) },
        ],
      };
    });
    const players = arms.reduce((sum, arm) => sum + arm.players, 0);
    return {
      ...experiment,
      ...overall(arms),
      players,
      counted,
      sampleRatio: ratio,
      measured: showMetric(metric),
      arms,
      context,
    };
  },
);

/** An arm is compared with the control alone, so the plan is those two arms' part of the players. */
function planOf({ arms, plannedPlayers }: Experiment, index: number): Plan {
  const weights = arms.map(({ weight }) => weight);
  const part = ((weights[0] ?? 0) + (weights[index] ?? 0)) / weights.reduce((sum, weight) => sum + weight, 0);
  return { plannedPlayers: plannedPlayers * part, comparisons: arms.length - 1 };
}

function otherOutcomes({ source }: Metric, asked: Question): Metric[] {
  if (source.kind !== 'level') return [];
  const title = asked.levels.find(({ level }) => level === source.level)?.title;
  return levelOutcomes(gameNamed(asked.game)).map((outcome) => levelMetric(outcome, source.level, title));
}

/** One after another, since they share a connection. */
async function measureEach(sides: readonly Side[], { source }: Metric, periods: Periods): Promise<Moments[][]> {
  const measured = [];
  for (const { sample } of sides) measured.push(await sample.measure(source, periods));
  return measured;
}

type Compared = Pick<ShownArm, 'result' | 'against'>;

function compare(sides: readonly Side[], totals: readonly Moments[], metric: Metric, until: number): Compared[] {
  return sides.map(({ version, plan }, index) => {
    const total = totals[index] as Moments;
    const slice = outcomeSlice(metric, version, until, 1) ?? armSlice.of({ version });
    return {
      result: { ...measureOf(total, metric), slice },
      against: index === 0 ? null : difference(totals[0] as Moments, total, plan),
    };
  });
}

function measureOf(total: Moments, { unit }: Metric): Measure {
  const [estimate, size] = [total.estimate(), { n: total.count, players: total.units }];
  if (!estimate) return { value: null, ...size };
  const { value, standardError } = estimate;
  if (unit === 'share') return { value, ...size, ...wilson(total.sum, total.count) };
  return { value, ...size, low: Math.max(0, value - Z * standardError), high: value + Z * standardError };
}

function difference(control: Moments, arm: Moments, plan: Plan): Difference | null {
  const [first, second] = [control.estimate(), arm.estimate()];
  if (!first || !second || Math.min(first.players, second.players) < MIN_PLAYERS) return null;
  return compareEstimates(first, second, plan);
}

interface Steps extends Periods {
  endOf(period: number): number;
}

function periodsOf(sides: readonly Side[]): Steps {
  const spans = sides.filter(({ sample }) => sample.size > 0).flatMap(({ sample }) => sample.span());
  const [first, last] = spans.length > 0 ? [Math.min(...spans), Math.max(...spans)] : [0, 0];
  const step = STEPS.find((each) => last - first < each * MAX_POINTS) ?? Math.ceil((last - first) / MAX_POINTS);
  const start = Math.floor(first / step);
  const of = (enteredAt: number): number => Math.floor(enteredAt / step) - start;
  return { count: of(last) + 1, of, endOf: (period) => (start + period + 1) * step };
}

function timeline(
  control: readonly Moments[],
  arm: readonly Moments[],
  plan: Plan,
  steps: Steps,
  until: number,
): ShownArm['timeline'] {
  const [first, second] = [new Moments(), new Moments()];
  return control.flatMap((ofControl, period) => {
    const before = first.units + second.units;
    const found = difference(first.merge(ofControl), second.merge(arm[period] as Moments), plan);
    const players = first.units + second.units;
    return found && players > before ? [{ at: isoTime(Math.min(steps.endOf(period), until)), players, ...found }] : [];
  });
}

function outcomeSlice({ source }: Metric, version: number, until: number, did: 0 | 1): string | undefined {
  if (source.kind === 'retention') return returnedSlice.of({ version, day: source.day, before: dayOf(until), did });
  if (source.kind !== 'level') return undefined;
  return armAttemptSlice.of({ version, level: source.level, outcome: source.outcome, did });
}

/** Those who did what the metric counts, and those who had the chance and did not. `attempts` reached its level. */
function outcomeReplays(
  metric: Metric,
  version: number,
  total: Moments,
  attempts: number,
  until: number,
): ShownArm['replays'] {
  const { source } = metric;
  const group = (label: string, n: number, did: 0 | 1): ShownArm['replays'][number] => {
    return { label, n, slice: outcomeSlice(metric, version, until, did) ?? '' };
  };
  if (source.kind === 'retention')
    return [group('Came back', total.sum, 1), group('Did not come back', total.units - total.sum, 0)];
  if (source.kind !== 'level') return [];
  if (source.outcome === 'reached') return [group('Reached it', total.sum, 1)];
  const done = source.outcome === 'clean-solve' ? 'Solved it cleanly' : 'Got three stars';
  return [group(done, total.sum, 1), group('Tried, and did not', attempts - total.sum, 0)];
}

/** The first that any arm has; an arm that is worse decides only when all are. */
const PRECEDENCE: Verdict[] = ['sample-ratio-mismatch', 'better', 'too-few-players', 'running', 'no-clear-difference'];

function overall([control, ...others]: readonly ShownArm[]): Pick<ExperimentResults, 'verdict' | 'winner'> {
  const verdict = PRECEDENCE.find((each) => others.some((arm) => arm.verdict === each)) ?? 'worse';
  const gain = ({ against }: ShownArm): number => Math.abs(against?.difference ?? 0);
  const [best] = others.filter((arm) => arm.verdict === 'better').sort((one, other) => gain(other) - gain(one));
  return { verdict, winner: (verdict === 'worse' ? control : best)?.name ?? null };
}
