import { sql, type Expression, type Kysely, type SelectQueryBuilder, type SqlBool } from 'kysely';
import { Moments } from '#analytics/moments';
import { MAX_STARS } from '#game/attempts';
import type { Game, Population } from '#game/game';
import { gather, unpack } from '../analytics/packed';
import { dayOf } from '../analytics/played-at';
import type { LevelOutcome, Source } from './metrics';
import { LINE, type ArmTables } from './tables';

export interface ArmScope {
  readonly db: Kysely<ArmTables>;
  readonly game: Game;
  readonly population: Population;
  readonly version: number;
}

export function unitsIn({
  db,
  game,
  population,
  version,
}: ArmScope): SelectQueryBuilder<ArmTables, 'arm_units', object> {
  return db
    .selectFrom('arm_units')
    .where('game', '=', game.id)
    .where('population', '=', population)
    .where('rules_version', '=', version);
}

export function attemptsIn(
  { db, game, population, version }: ArmScope,
  level: string,
): SelectQueryBuilder<ArmTables, 'arm_attempts', object> {
  return db
    .selectFrom('arm_attempts')
    .where('game', '=', game.id)
    .where('population', '=', population)
    .where('rules_version', '=', version)
    .where('level', '=', level);
}

export const ACHIEVED: Record<LevelOutcome, Expression<SqlBool>> = {
  reached: sql`1 = 1`,
  'clean-solve': sql`clean = 1`,
  'three-stars': sql`stars = ${sql.lit(MAX_STARS)}`,
};

/** Sorts units by when they entered. */
export interface Periods {
  readonly count: number;
  of(enteredAt: number): number;
}

export const ALL_TIME: Periods = { count: 1, of: () => 0 };

/** Everyone who has entered an arm, read once for all metrics. */
export class ArmSample {
  readonly size: number;
  private readonly width: number;

  private constructor(
    private readonly scope: ArmScope,
    private readonly cells: readonly number[],
    /** Play is known up to this time. */
    private readonly until: number,
  ) {
    this.width = LINE.counters + 2 * Object.keys(scope.game.counters ?? {}).length;
    this.size = cells.length / this.width;
  }

  static async read(scope: ArmScope, until: number): Promise<ArmSample> {
    const { lines } = await unitsIn(scope).select(gather('line').as('lines')).executeTakeFirstOrThrow();
    return new ArmSample(scope, unpack<number>(lines), until);
  }

  /** When the first and the last entered. */
  span(): [first: number, last: number] {
    let [first, last] = [Infinity, -Infinity];
    for (let at = LINE.enteredAt; at < this.cells.length; at += this.width) {
      first = Math.min(first, this.cells[at] as number);
      last = Math.max(last, this.cells[at] as number);
    }
    return [first, last];
  }

  /** The metric in each period. Every player who entered counts, whatever they did next. */
  async measure(source: Source, periods: Periods): Promise<Moments[]> {
    const moments = Array.from({ length: periods.count }, () => new Moments());
    const { cells, width } = this;
    const today = dayOf(this.until);
    for (let at = 0; at < cells.length; at += width) {
      const enteredAt = cells[at + LINE.enteredAt] as number;
      const into = moments[periods.of(enteredAt)] as Moments;
      if (source.kind === 'retention') {
        if (dayOf(enteredAt) + source.day < today) into.add(((cells[at + LINE.days] as number) >> source.day) & 1);
      } else if (source.kind === 'counter') {
        const pair = at + LINE.counters + 2 * source.index;
        into.add((cells[pair] as number) / source.scale, cells[pair + 1]);
      } else if (source.kind === 'level') into.add(0);
      else into.add(cells[at + (source.kind === 'matches' ? LINE.matches : LINE.levelsCleared)] as number);
    }
    if (source.kind !== 'level') return moments;
    const achieved = attemptsIn(this.scope, source.level).where(ACHIEVED[source.outcome]);
    const { times } = await achieved.select(gather('entered_at').as('times')).executeTakeFirstOrThrow();
    for (const enteredAt of unpack<number>(times)) moments[periods.of(enteredAt)]?.succeed();
    return moments;
  }
}
