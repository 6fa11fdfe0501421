import type { Kysely } from 'kysely';
import { chooseThreshold, sampleConfidence } from '#analytics/index';
import type { Population } from '#game/game';
import type { Measure } from '#protocol/figures';
import { analyticsOf } from '../analytics/analytics-of';
import type { Inquiry, LevelCard, Question } from '../analytics/game-analytics';
import { CodedError } from '../errors';
import { query } from '../projections/query';

type Db = Kysely<unknown>;

export const previewQuery = query(__filename, 'previewQuery', (db: Db, asked: Question & { candidate: object }) =>
  analyticsOf(asked.game).preview({ ...asked, db }, asked.candidate),
);

interface ThresholdQuestion extends Question {
  readonly rule: string;
  readonly target: number | null;
}

export const thresholdQuery = query(__filename, 'thresholdQuery', async (db: Db, asked: ThresholdQuestion) => {
  const { game, rule, target, rules } = asked;
  const analytics = analyticsOf(game);
  if (!analytics.sweep || !analytics.thresholds.includes(rule)) {
    const choice = analytics.thresholds.length > 0 ? `Choose ${analytics.thresholds.join(', ')}.` : 'It has none.';
    throw new CodedError('invalid', 'unknown-threshold', `rule: this is not one of ${game}'s thresholds. ${choice}`);
  }
  const sweep = await analytics.sweep({ ...asked, db }, rule);
  if (sweep.unit === 'share' && target !== null && target > 1) {
    throw new CodedError('invalid', 'invalid-query', 'target: this curve is a share, so give a number from 0 to 1.');
  }
  const current = (rules as Record<string, number>)[rule] as number;
  const confidence = sampleConfidence(sweep.players);
  const best =
    target === null || confidence === 'too-few-players' ? null : chooseThreshold(sweep.curve, target, current);
  return {
    rule,
    ...sweep,
    confidence,
    current,
    target,
    recommended: best?.threshold ?? null,
    achieved: best?.value ?? null,
  };
});

/** A published version whose predicted figures are to be measured on the play that followed. */
export interface Trial {
  readonly version: number;
  readonly population: Population;
  readonly previous: object;
  readonly rules: object;
  /** As they were when it was published, since those are what the prediction was about. */
  readonly levels: readonly LevelCard[];
  readonly keys: readonly string[];
}

export const observedQuery = query(
  __filename,
  'observedQuery',
  async (db: Db, asked: Question & { trials: Trial[] }) => {
    const observed = new Map<number, Map<string, Measure>>();
    for (const trial of asked.trials) {
      const filter = { population: trial.population, rulesVersion: trial.version };
      observed.set(
        trial.version,
        await observe({ ...asked, db, filter, rules: trial.rules, levels: trial.levels }, trial),
      );
    }
    return { observed };
  },
);

async function observe(inquiry: Inquiry, { previous, rules, keys }: Trial): Promise<Map<string, Measure>> {
  const analytics = analyticsOf(inquiry.game);
  if (analytics.observe) return new Map(Object.entries(await analytics.observe(inquiry, keys)));
  const { figures } = await analytics.preview({ ...inquiry, rules: previous }, rules);
  return new Map(figures.map(({ key, after }) => [key, after]));
}
