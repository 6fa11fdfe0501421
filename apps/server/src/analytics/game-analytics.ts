import type { Kysely } from 'kysely';
import type { GameTypes } from '#game/game';
import type { Concern, getBonuses, getLevelAnalytics } from '#protocol/analytics';
import type { Basis, Measure } from '#protocol/figures';
import type { ResponseOf } from '#protocol/route';
import type { getThreshold, previewRules } from '#protocol/tuning';
import type { Filter } from './filter';
import type { Slice } from './slice';

/** As much of a published level as analytics need. It is copied to a worker for each question, so keep it small. */
export interface LevelCard {
  readonly level: string;
  readonly title: string;
  readonly group: string;
  /** Names the content that is played, whatever its par, title or bonus words. Attempts are grouped by it. */
  readonly board: string;
  /** The fewest moves that solve it, in a game that counts them. */
  readonly optimum?: number;
}

/** What every question about a game comes with. */
export interface Question<T extends GameTypes = GameTypes, Card extends LevelCard = LevelCard> {
  readonly game: string;
  readonly filter: Filter;
  readonly now: number;
  /** The current rules, and their version. */
  readonly rules: T['rules'];
  readonly version: number;
  /** In the order of play. */
  readonly levels: readonly Card[];
  /** False for a demo's visitor, who must be shown no answer to any puzzle. */
  readonly designer: boolean;
}

export interface Inquiry<
  T extends GameTypes = GameTypes,
  Schema = unknown,
  Card extends LevelCard = LevelCard,
> extends Question<T, Card> {
  /** One snapshot of the read models. */
  readonly db: Kysely<Schema>;
}

export type Bonuses = Omit<ResponseOf<typeof getBonuses>, keyof Basis | 'rulesVersion' | 'versionsPlayed'>;
export type LevelDetail = Pick<ResponseOf<typeof getLevelAnalytics>, 'figures' | 'charts'>;
export type Preview = Omit<ResponseOf<typeof previewRules>, keyof Basis | 'baseVersion'>;

/** History re-scored at every legal value of one rule. */
export type Sweep = Pick<ResponseOf<typeof getThreshold>, 'label' | 'unit' | 'of' | 'players' | 'assumption' | 'curve'>;

export const MAX_CHANGED_SHOWN = 50;

/** What one game adds to the analytics and tuning routes. All but `cards` run in a worker, and only read. */
export interface GameAnalytics<T extends GameTypes = GameTypes, Schema = unknown, Card extends LevelCard = LevelCard> {
  readonly game: string;
  readonly slices: readonly Slice[];
  /** Set when `bonuses` keeps rules versions apart by itself. Otherwise it is asked about one at a time. */
  readonly splitsVersions?: true;
  bonuses(inquiry: Inquiry<T, Schema, Card>): Promise<Bonuses>;

  /** The numeric top-level rules that `sweep` takes. */
  readonly thresholds: readonly string[];
  sweep?(inquiry: Inquiry<T, Schema, Card>, rule: string): Promise<Sweep>;

  /** Top-level rules that change play itself, so that history cannot be re-scored under them. */
  readonly playRules: readonly string[];
  /** Scores the same play by the current rules and by `candidate`, which is valid and keeps the `playRules`. */
  preview(inquiry: Inquiry<T, Schema, Card>, candidate: T['rules']): Promise<Preview>;
  /**
   * A preview's figures, by key, as they turned out: the filter and the rules are those of one published version.
   * Without it they are the `after` of that version's preview on its own play, which is right for exact figures.
   */
  observe?(inquiry: Inquiry<T, Schema, Card>, keys: readonly string[]): Promise<Readonly<Record<string, Measure>>>;

  /** For a game whose projection calls `putAttempt`: its levels in the order of play. Called once per publication. */
  cards?(library: T['library']): readonly Card[];
  /** What the game adds to the figures and charts that every level has. */
  level?(inquiry: Inquiry<T, Schema, Card>, card: Card): Promise<LevelDetail>;
  /** What needs attention besides spikes. `target` is the three-star rate that is aimed at. */
  concerns?(inquiry: Inquiry<T, Schema, Card>, target: number): Promise<Concern[]>;
}
