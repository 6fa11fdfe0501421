import { sql } from 'kysely';
import { within, type Filter } from '../filter';
import { MEASURES, NONE, type MeasureName, type MineInquiry } from './tables';

const PAGE_MATCHES = 20_000;
const LINE_LENGTH = MEASURES.length + 2;

/** Cuts the filter's period into parts, so that no query's answer grows with the store. */
export async function* pagesOf({ db, filter }: MineInquiry, matches = PAGE_MATCHES): AsyncGenerator<Filter> {
  for (let rest = filter; ;) {
    const last = await db
      .selectFrom('mineseeker_bonuses')
      .select('started_at')
      .where(within(rest))
      .orderBy('started_at')
      .limit(1)
      .offset(matches - 1)
      .executeTakeFirst();
    if (!last) return yield rest;
    yield { ...rest, to: last.started_at };
    rest = { ...rest, from: last.started_at + 1 };
  }
}

/** The measures of every match that a filter admits. */
export class Sample {
  readonly matches: number;

  private constructor(private readonly pages: readonly (readonly number[])[]) {
    this.matches = pages.reduce((sum, page) => sum + page.length / LINE_LENGTH, 0);
  }

  static async read(inquiry: MineInquiry): Promise<Sample> {
    const pages: number[][] = [];
    for await (const page of pagesOf(inquiry)) {
      const { lines } = await inquiry.db
        .selectFrom('mineseeker_bonuses')
        .select(sql<string | null>`string_agg(line, ',')`.as('lines'))
        .where(within(page))
        .executeTakeFirstOrThrow();
      pages.push(JSON.parse(`[${lines ?? ''}]`) as number[]);
    }
    return new Sample(pages);
  }

  countPlayers(): number {
    const players = new Set<number>();
    for (const seat of [0, 1]) for (const hash of this.columnAt(MEASURES.length + seat)) players.add(hash);
    return players.size;
  }

  /** One value for each match, in the same order for every measure. */
  values(name: MeasureName): Float64Array {
    return this.columnAt(MEASURES.indexOf(name));
  }

  /** How many matches have each value, leaving out those that lack the measure. */
  counts(name: MeasureName): Counts {
    const counts = new Map<number, number>();
    for (const value of this.values(name)) counts.set(value, (counts.get(value) ?? 0) + 1);
    counts.delete(NONE);
    return counts;
  }

  private columnAt(offset: number): Float64Array {
    const column = new Float64Array(this.matches);
    let match = 0;
    for (const page of this.pages) {
      for (let at = offset; at < page.length; at += LINE_LENGTH) column[match++] = page[at] ?? NONE;
    }
    return column;
  }
}

export type Counts = ReadonlyMap<number, number>;

export function countOf(counts: Counts, admits: (value: number) => boolean = () => true): number {
  let matches = 0;
  for (const [value, count] of counts) if (admits(value)) matches += count;
  return matches;
}

export function sumOf(counts: Counts, term: (value: number) => number = (value) => value): number {
  let sum = 0;
  for (const [value, count] of counts) sum += term(value) * count;
  return sum;
}
