import type { Game } from '#game/game';
import { memoised } from '../../runtime/memoised';
import type { Filter } from '../filter';
import { gather, unpack } from '../packed';
import { counterNamed, type CounterContext } from './counters';
import type { Series } from './distribution';
import { countersWithin } from './slice';

const PAGE_MATCHES = 20_000;

/** Cuts the filter's period into parts, so that no query's answer grows with the store. */
export async function* pagesOf(context: CounterContext, matches = PAGE_MATCHES): AsyncGenerator<Filter, void, void> {
  for (let rest = context.filter; ;) {
    const last = await countersWithin({ ...context, filter: rest })
      .select('started_at')
      .orderBy('started_at')
      .limit(1)
      .offset(matches - 1)
      .executeTakeFirst();
    if (!last) return yield rest;
    yield { ...rest, to: last.started_at };
    rest = { ...rest, from: last.started_at + 1 };
  }
}

/** The counters of every match that the filter admits, read once for all parts. */
export const readSample = memoised(async (context: CounterContext) => {
  const pages = [];
  for await (const filter of pagesOf(context)) {
    const page = countersWithin({ ...context, filter }).select(gather('line').as('lines'));
    pages.push((await page.executeTakeFirstOrThrow()).lines ?? []);
  }
  return new Sample(context.game, pages.flat().join());
});

export async function readSamplesByLevel(context: CounterContext): Promise<Map<string | null, Sample>> {
  const rows = await countersWithin(context)
    .select(['level', gather('line').as('lines')])
    .groupBy('level')
    .execute();
  return new Map(rows.map(({ level, lines }) => [level, new Sample(context.game, lines ?? '')]));
}

/** The counters of some matches, as they are stored: times their scales. */
export class Sample {
  readonly matches: number;
  private readonly cells: (number | null)[];
  private readonly width: number;

  constructor(
    readonly game: Game,
    lines: string,
  ) {
    this.cells = unpack(lines);
    this.width = Object.keys(game.counters ?? {}).length + game.seats.max;
    this.matches = this.cells.length / this.width;
  }

  size(): { matches: number; players: number } {
    let [players, last] = [0, -1];
    for (const hash of this.columns(this.width - this.game.seats.max, this.game.seats.max).sort()) {
      // An empty seat is NaN, which is above nothing.
      if (hash > last) players += 1;
      last = hash;
    }
    return { matches: this.matches, players };
  }

  /** One value for each match, in the same order for every counter; NaN where the match lacks it. */
  values(name: string): Float64Array {
    return this.columns(counterNamed(this.game, name).index, 1);
  }

  /** Leaves out the matches that lack the counter. */
  series(name: string): Series {
    const [values, byValue] = [this.values(name), [] as number[]];
    for (let match = 0; match < values.length; match++) {
      const value = values[match] as number;
      if (value >= 0) byValue[value] = (byValue[value] ?? 0) + 1;
    }
    const counts = new Map(Object.entries(byValue).map(([value, count]) => [Number(value), count]));
    return { name, ...counterNamed(this.game, name), counts };
  }

  private columns(first: number, count: number): Float64Array {
    const { cells, width, matches } = this;
    const values = new Float64Array(count * matches);
    for (let column = 0; column < count; column++) {
      for (let match = 0; match < matches; match++)
        values[column * matches + match] = cells[match * width + first + column] ?? NaN;
    }
    return values;
  }
}
