import type { Kysely } from 'kysely';
import type { z } from 'zod';
import { chooseThreshold, sampleConfidence } from '#analytics/index';
import type { LevelCard } from '#game/attempts';
import type { Game, Population } from '#game/game';
import type { Measure } from '#protocol/figures';
import { contextOf, type Question } from '../analytics/question';
import { askParts, previewOf } from '../charts/parts';
import { CodedError } from '../errors';
import type { matches } from '../projections/matches/tables';
import { query } from '../projections/query';
import type { Tables } from '../projections/table';
import { rulesJsonSchema } from '../runtime/games';

type Db = Kysely<unknown>;

export const previewQuery = query((db: Db, asked: Question & { candidate: object }) =>
  previewOf(contextOf(db, asked), asked.candidate),
);

export const notPrivateQuery = query(async (db: Kysely<Tables<typeof matches>>, ids: string[]) => {
  if (ids.length === 0) return [];
  const rows = await db.selectFrom('matches').select('id').where('id', 'in', ids).where('private', '=', 0).execute();
  return rows.map(({ id }) => id);
});

interface ThresholdQuestion extends Question {
  readonly rule: string;
  readonly target: number | null;
}

export const thresholdQuery = query(async (db: Db, asked: ThresholdQuestion) => {
  const { game, rule, target, rules } = asked;
  const context = contextOf(db, asked);
  const thresholds = Object.keys(context.game.thresholds ?? {});
  const values = thresholds.includes(rule) ? legalValues(context.game, rule) : null;
  const [sweep] = values ? await askParts(context, (part) => part.sweep?.(context, rule, values)) : [];
  if (!sweep) {
    const choice = thresholds.length > 0 ? `Choose ${thresholds.join(', ')}.` : 'It has none.';
    throw new CodedError('invalid', 'unknown-threshold', `rule: this is not one of ${game}'s thresholds. ${choice}`);
  }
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

function legalValues(game: Game, rule: string): number[] {
  const { minimum = 0, maximum = 0 } = rulesJsonSchema(game).properties?.[rule] as z.core.JSONSchema.NumberSchema;
  return Array.from({ length: maximum - minimum + 1 }, (_, step) => minimum + step);
}

/** A published version whose predicted figures are to be measured on the play that followed. */
export interface PredictedVersion {
  readonly version: number;
  readonly population: Population;
  readonly rules: object;
  /** As they were when it was published, since those are what the prediction was about. */
  readonly levels: readonly LevelCard[];
  readonly keys: readonly string[];
}

export const observedQuery = query(async (db: Db, asked: Question & { versions: PredictedVersion[] }) => {
  const observed = new Map<number, Map<string, Measure>>();
  for (const { version, population, rules, levels, keys } of asked.versions) {
    const context = contextOf(db, { ...asked, filter: { population, rulesVersion: version }, rules, levels });
    const parts = await askParts(context, (part) => part.observe?.(context, keys));
    observed.set(version, new Map(parts.flatMap((measures) => Object.entries(measures))));
  }
  return { observed };
});
