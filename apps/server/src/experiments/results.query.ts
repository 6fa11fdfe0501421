import type { Kysely } from 'kysely';
import type { Verdict } from '#analytics/confidence';
import { SAMPLE_RATIO_P, sampleRatio, verdictOf, type Difference, type Plan } from '#analytics/experiments';
import { Moments } from '#analytics/moments';
import type { Experiment, ExperimentResults } from '#protocol/experiments';
import type { Basis } from '#protocol/figures';
import { contextOf, type Question } from '../analytics/question';
import { CodedError } from '../errors';
import { query } from '../projections/query';
import { gameNamed } from '../runtime/games';
import { ALL_TIME, ArmSample, type Periods } from './arm-sample';
import { difference, measureOf } from './estimates';
import { findMetric, generalMetrics, levelMetric, levelOutcomes, showMetric, type Metric } from './metrics';
import { outcomeReplays, outcomeSlice } from './replays';
import { armSlice } from './slices';
import type { ArmTables } from './tables';
import { periodsOf, timeline } from './timeline';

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
    const periods = periodsOf(sides.map(({ sample }) => sample));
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
      const differ = (control: Moments, own: Moments): Difference | null => difference(control, own, side.plan, metric);
      return {
        ...arm,
        players: side.sample.size,
        counted: total.units,
        ...(trusted ? measured : { result: { value: null, n: total.count }, against: null }),
        verdict: index === 0 ? null : verdictOf({ ratio: ratio.p, players, interval, complete }),
        timeline:
          trusted && index > 0 ? timeline(byPeriod[0] ?? [], byPeriod[index] ?? [], differ, periods, until) : [],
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
      against: index === 0 ? null : difference(totals[0] as Moments, total, plan, metric),
    };
  });
}

/** The first that any arm has; an arm that is worse decides only when all are. */
const PRECEDENCE: Verdict[] = ['sample-ratio-mismatch', 'better', 'too-few-players', 'running', 'no-clear-difference'];

function overall([control, ...others]: readonly ShownArm[]): Pick<ExperimentResults, 'verdict' | 'winner'> {
  const verdict = PRECEDENCE.find((each) => others.some((arm) => arm.verdict === each)) ?? 'worse';
  const gain = ({ against }: ShownArm): number => Math.abs(against?.difference ?? 0);
  const [best] = others.filter((arm) => arm.verdict === 'better').sort((one, other) => gain(other) - gain(one));
  return { verdict, winner: (verdict === 'worse' ? control : best)?.name ?? null };
}
