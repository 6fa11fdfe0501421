import { LRUCache } from 'lru-cache';
import type { Game } from '#game/game';
import { memoised } from '../../runtime/memoised';
import type { Filter } from '../filter';
import { gather, unpack } from '../packed';
import { counterNamed, type CounterContext } from './counters';
import type { Series } from './distribution';
import { countersWithin } from './slice';

const PAGE_MATCHES = 20_000;
const CACHED_BYTES = 64 * 2 ** 20;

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
  return new Sample(context.game, pages.flat());
});

export async function readSamplesByLevel(context: CounterContext): Promise<Map<string, Sample>> {
  const rows = await countersWithin(context)
    .select(['level', gather('line').as('lines')])
    .groupBy('level')
    .execute();
  return new Map(rows.map(({ level, lines }) => [level, new Sample(context.game, [lines ?? ''])]));
}

/** Pages by their text, so none can be stale. Past play seldom changes, and unpacking is up to half of a chart's time. */
const unpacked = new LRUCache<string, Float64Array>({
  maxSize: CACHED_BYTES,
  sizeCalculation: (cells, lines) => 1 + cells.byteLength + lines.length,
  memoMethod: (lines) => new Float64Array(unpack<number | null>(lines).map((cell) => cell ?? NaN)),
});

/** The counters of some matches, as they are stored: times their scales. */
export class Sample {
  readonly matches: number;
  private readonly pages: Float64Array[];
  private readonly width: number;

  constructor(
    readonly game: Game,
    pages: readonly string[],
  ) {
    this.pages = pages.map((lines) => unpacked.memo(lines));
    this.width = Object.keys(game.counters ?? {}).length + game.seats.max;
    this.matches = this.pages.reduce((cells, { length }) => cells + length, 0) / this.width;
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
    const values = new Float64Array(count * this.matches);
    let filled = 0;
    for (const cells of this.pages) {
      for (let column = first; column < first + count; column++) {
        for (let at = column; at < cells.length; at += this.width) values[filled++] = cells[at] as number;
      }
    }
    return values;
  }
}
