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
  return new Sample(context.game, pages.flat());
});

export async function readSamplesByLevel(context: CounterContext): Promise<Map<string | null, Sample>> {
  const rows = await countersWithin(context)
    .select(['level', gather('line').as('lines')])
    .groupBy('level')
    .execute();
  return new Map(rows.map(({ level, lines }) => [level, new Sample(context.game, [lines])]));
}

/** The counters of some matches, as they are stored: times their scales. */
export class Sample {
  readonly matches: number;
  private readonly cells: (number | null)[];
  private readonly width: number;

  constructor(
    readonly game: Game,
    packedLines: readonly (string | null)[],
  ) {
    this.cells = ([] as (number | null)[]).concat(...packedLines.map((lines) => unpack<number | null>(lines)));
    this.width = Object.keys(game.counters ?? {}).length + game.seats.max;
    this.matches = this.cells.length / this.width;
  }

  size(): { matches: number; players: number } {
    const players = new Set<number | null>([null]);
    for (let seat = 1; seat <= this.game.seats.max; seat++) {
      for (const hash of this.column(this.width - seat)) players.add(hash);
    }
    return { matches: this.matches, players: players.size - 1 };
  }

  /** One value for each match, in the same order for every counter. */
  values(name: string): (number | null)[] {
    return this.column(counterNamed(this.game, name).index);
  }

  /** Leaves out the matches that lack the counter. */
  series(name: string): Series {
    const byValue: number[] = [];
    for (const value of this.values(name)) if (value !== null) byValue[value] = (byValue[value] ?? 0) + 1;
    const counts = new Map(Object.entries(byValue).map(([value, count]) => [Number(value), count]));
    return { name, ...counterNamed(this.game, name), counts };
  }

  private column(index: number): (number | null)[] {
    const values = [];
    for (let at = index; at < this.cells.length; at += this.width) values.push(this.cells[at] ?? null);
    return values;
  }
}
