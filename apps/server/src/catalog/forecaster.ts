import type { Game } from '#game/game';
import type { AnalyticsFilter } from '#protocol/figures';

/** Says what a change of rules is expected to do. The answer is stored with the new version. */
export abstract class Forecaster {
  /** Null when nothing can be claimed. */
  abstract predict(game: Game, before: object, after: object, filter: Partial<AnalyticsFilter>): Promise<object | null>;
}
