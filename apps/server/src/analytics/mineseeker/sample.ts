import { sql } from 'kysely';
import { within, type Filter } from '../filter';
import { countLines, unpackMeasure, unpackPlayers } from './line';
import { NONE, type MeasureName, type MineInquiry } from './tables';

const PAGE_MATCHES = 20_000;

/** Cuts the filter's period into parts, so that no query's answer grows with the store. */
export async function* pagesOf(
  { db, filter }: MineInquiry,
  matches = PAGE_MATCHES,
): AsyncGenerator<Filter, void, void> {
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

  private constructor(private readonly lines: Buffer) {
    this.matches = countLines(lines);
  }

  static async read(inquiry: MineInquiry): Promise<Sample> {
    const pages: Buffer[] = [];
    for await (const page of pagesOf(inquiry)) {
      const { lines } = await inquiry.db
        .selectFrom('mineseeker_bonuses')
        .select(sql<string | null>`string_agg(line, '')`.as('lines'))
        .where(within(page))
        .executeTakeFirstOrThrow();
      pages.push(Buffer.from(lines ?? '', 'base64'));
    }
    return new Sample(Buffer.concat(pages));
  }

  countPlayers(): number {
    const hashes = unpackPlayers(this.lines).sort();
    let players = 0;
    for (let index = 0; index < hashes.length; index++) if (hashes[index] !== hashes[index + 1]) players += 1;
    return players;
  }

  /** One value for each match, in the same order for every measure. */
  values(name: MeasureName): Int32Array {
    return unpackMeasure(this.lines, name);
  }

  /** How many matches have each value, leaving out those that lack the measure. */
  counts(name: MeasureName): Counts {
    const values = this.values(name);
    const byValue: number[] = [];
    for (let match = 0; match < values.length; match++) {
      const value = values[match] ?? NONE;
      if (value !== NONE) byValue[value] = (byValue[value] ?? 0) + 1;
    }
    const counts = new Map<number, number>();
    byValue.forEach((count, value) => counts.set(value, count));
    return counts;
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
