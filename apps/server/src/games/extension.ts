import type { Type } from '@nestjs/common';
import type { Command } from 'commander';
import type { Analysis } from '#game/analysis';
import type { KibitzClient } from '#protocol/client/client';
import type { AnalyticsPart } from '../analytics/part';
import type { QueryContext } from '../analytics/question';
import type { Projection } from '../projections/projection';
import type { Settings } from '../settings/settings';
import type { TasksByLane } from '../workers/task';

/** Acts through the server that holds the data, or else through one of its own. */
export type AsDesigner = <Value>(settings: Settings, use: (client: KibitzClient) => Promise<Value>) => Promise<Value>;

/** What a bundled game needs of the server and cannot declare. This is internal: a studio's game has none. */
export interface Extension<Context extends { rules: object; db: unknown } = QueryContext> {
  readonly game: string;
  readonly projections: readonly Projection[];
  readonly analytics: AnalyticsPart<Context>;
  /** What its controllers give to workers. */
  readonly tasks: Partial<TasksByLane>;
  /** Loaded on demand, so that workers do without Nest. */
  controllers(): Promise<Type[]>;
  /** Adds to the command line, once the server's own commands are there. */
  commands?(program: Command, asDesigner: AsDesigner): void;
  /** Adds to an analysis what only the read models know, such as other players' times. */
  compare?(db: Context['db'], analysis: Analysis, match: object, now: number): Promise<Analysis>;
}
