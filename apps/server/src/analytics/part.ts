import type { LevelCard } from '#game/attempts';
import type { Concern } from '#protocol/analytics';
import type { Basis, Chart, Comparison, Measure, Section } from '#protocol/figures';
import type { ResponseOf } from '#protocol/route';
import type { getThreshold, previewRules } from '#protocol/tuning';
import type { QueryContext } from './question';
import type { Slice } from './slice';

export type Preview = Omit<ResponseOf<typeof previewRules>, keyof Basis | 'baseVersion'>;
export type ChangedMatch = Preview['changed'][number];
export const MAX_CHANGED_SHOWN = 50;

/** The same matches, scored by the current rules and by a candidate. */
export interface RescoredMatches extends Omit<Preview, 'figures' | 'assumption'> {
  /** Asked for only when another part changes matches too, so that none is counted twice. */
  changedIds(): Promise<Iterable<string>> | Iterable<string>;
}

export interface PartPreview {
  readonly figures: readonly Comparison[];
  /** These follow the `figures` of every part. */
  readonly minorFigures?: readonly Comparison[];
  readonly assumption?: string;
  readonly rescored?: RescoredMatches;
}

export interface PartBonuses {
  readonly sections: readonly Section[];
  /** The page states the first part's. */
  readonly sample?: { readonly matches: number; readonly players: number };
}

/** History re-scored at every legal value of one rule. */
export type Sweep = Pick<ResponseOf<typeof getThreshold>, 'label' | 'unit' | 'of' | 'players' | 'assumption' | 'curve'>;

/** What one declaration, or one game's own code, adds to the analytics routes. It runs in a worker, and only reads. */
export interface AnalyticsPart<Context extends { rules: object } = QueryContext> {
  readonly slices: readonly Slice[];
  /** Set when `bonuses` would mix what different rules paid. It is then asked about one version at a time. */
  readonly poolsVersions?: true;
  bonuses?(context: Context): Promise<PartBonuses>;
  /** Charts for a level's page, ahead of those that every level has. */
  levelCharts?(context: Context, card: LevelCard): Promise<Chart[]>;
  /** What needs attention besides spikes. `target` is the three-star rate that is aimed at. */
  concerns?(context: Context, target: number): Promise<Concern[]>;
  /** `candidate` is valid, and keeps every rule that affects play. */
  preview?(context: Context, candidate: Context['rules']): Promise<PartPreview>;
  /** A preview's figures, by key, as they turned out: the filter and the rules are those of one published version. */
  observe?(context: Context, keys: readonly string[]): Promise<Readonly<Record<string, Measure>>>;
  /** Null for another part's rule. */
  sweep?(context: Context, rule: string, values: readonly number[]): Promise<Sweep | null>;
}
