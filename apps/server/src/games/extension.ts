import type { Type } from '@nestjs/common';
import type { Analysis } from '#game/analysis';
import type { AnalyticsPart } from '../analytics/part';
import type { QueryContext } from '../analytics/question';
import type { Projection } from '../projections/projection';
import type { TasksByLane } from '../workers/task';

/** What a bundled game needs of the server and cannot declare. This is internal: a studio's game has none. */
export interface Extension<Context extends { rules: object; db: unknown } = QueryContext> {
  readonly game: string;
  readonly projections: readonly Projection[];
  readonly analytics: AnalyticsPart<Context>;
  /** What its controllers give to workers. */
  readonly tasks: Partial<TasksByLane>;
  /** Loaded on demand, so that workers do without Nest. */
  controllers(): Promise<Type[]>;
  /** Adds to an analysis what only the read models know, such as other players' times. */
  compare?(db: Context['db'], analysis: Analysis, match: object, now: number): Promise<Analysis>;
}
