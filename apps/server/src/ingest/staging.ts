import { randomUUID } from 'node:crypto';
import Sqlite from 'better-sqlite3';
import type { AttemptReported } from '#game/reported';
import type { ReportedResult } from '../tables/result';
import { Keys } from './keys';

const CACHE_KIB = 8000;

/** `played` stands in for a missing time, to be compared with an erasure's. */
const TABLES = `
  create table given (
    file integer, outside text, level text, won integer, time integer, moves integer, seconds real, id text, played integer
  );
  create table players (outside text primary key, played integer, player text, erased_at integer) without rowid;
  create table held (key text primary key, ingest text) without rowid;`;

const FACTS = 'level, won, time, moves, seconds';
const NOT_ERASED = '(erased_at is null or given.played > erased_at)';

/** A file's rows, and of those that share an id only the first. */
const DISTINCT_ROWS = `
  select player, ${FACTS}, id, min(given.rowid) as line
  from given cross join players using (outside) where file = :file and id is not null and ${NOT_ERASED} group by id
  union all
  select player, ${FACTS}, id, given.rowid
  from given cross join players using (outside) where file = :file and id is null and ${NOT_ERASED}`;

const NOT_AFTER = 'case when time is null then min(time) over (partition by player, level order by line desc) end';

/** An attempt's event, but for its ingest. */
export type StagedAttempt = Omit<AttemptReported, 'type' | 'ingest'>;

type Sorted = [
  player: string,
  level: string,
  won: number,
  time: number | null,
  moves: number | null,
  seconds: number | null,
  id: string | null,
  notAfter: number | null,
];

/**
 * Holds all that an ingest has read, so that nothing is stored before every row is checked, in bounded memory.
 * SQLite keeps a database without a name in the temporary folder, and leaves nothing behind however the process ends.
 */
export class Staging {
  /** The ingests that the log has withdrawn, as far as it has been read. What they `hold` is free again. */
  readonly withdrawn = new Set<string>();
  private readonly sqlite = new Sqlite('')
    .unsafeMode()
    .exec(`pragma journal_mode = off; pragma cache_size = -${CACHE_KIB}; ${TABLES}; begin`);
  private readonly insert = this.sqlite.prepare('insert into given values (?, ?, ?, ?, ?, ?, ?, ?, ?)');
  private readonly update = this.sqlite.prepare('update players set player = ?, erased_at = ? where outside = ?');
  private readonly insertHeld = this.sqlite.prepare('replace into held values (?, ?)');
  private readonly selectHeld = this.sqlite.prepare<[string], string>('select ingest from held where key = ?').pluck();
  private holdsAny = false;
  private erasesAny = false;

  /** A result that is `posted` without a time is from now; with no id either, it is like no other. */
  add(file: number, results: readonly ReportedResult[], posted: boolean): void {
    for (const { player, level, won, time, moves, seconds, id } of results) {
      const isNew = posted && time === null;
      const played = isNew ? Number.MAX_SAFE_INTEGER : (time ?? 0);
      this.insert.run(
        file,
        player,
        level,
        Number(won),
        time,
        moves,
        seconds,
        id ?? (isNew ? randomUUID() : null),
        played,
      );
    }
  }

  /** Every outside id with the time of its last row, a page at a time. */
  *outsideIds(size: number): Generator<Map<string, number>> {
    this.sqlite.exec('insert into players (outside, played) select outside, max(played) from given group by outside');
    const select = this.sqlite
      .prepare<[string], [string, number]>(`select outside, played from players where outside > ? limit ${size}`)
      .raw();
    for (let page = select.all(''); page.length > 0; page = select.all(page.at(-1)?.[0] ?? '')) yield new Map(page);
  }

  /** Rows from before `erasedAt` are left out, so one who has no others needs no `player`. */
  identify(outsideId: string, player: string | null, erasedAt: number | null): void {
    this.erasesAny ||= erasedAt !== null;
    this.update.run(player, erasedAt, outsideId);
  }

  describe(file: number): { players: number; erased: number } {
    return {
      players: this.count('select count(distinct outside) from given where file = ?', file),
      erased: this.erasesAny
        ? this.count(
            `select count(*) from given cross join players using (outside) where file = ? and not ${NOT_ERASED}`,
            file,
          )
        : 0,
    };
  }

  /** A file's distinct attempts, by player and level: the read models' indexes then grow in order, not at random. */
  *attempts(file: number, size: number): Generator<StagedAttempt[]> {
    const partlyTimed = this.count('select count(time) between 1 and count(*) - 1 from given where file = ?', file);
    const columns = `player, ${FACTS}, id, ${partlyTimed ? NOT_AFTER : 'null'}`;
    const sorted = this.sqlite.prepare<object, Sorted>(
      `select ${columns} from (${DISTINCT_ROWS}) order by player, level, time, line`,
    );
    const keys = new Keys();
    let page: StagedAttempt[] = [];
    for (const [player, level, won, time, moves, seconds, id, notAfter] of sorted.raw().iterate({ file })) {
      const result = { player, level, won: won === 1, time, moves, seconds, id };
      page.push({
        key: keys.next(result),
        player,
        level,
        won: result.won,
        time: time ?? undefined,
        notAfter: notAfter ?? undefined,
        moves: moves ?? undefined,
        seconds: seconds ?? undefined,
      });
      if (page.length < size) continue;
      yield page;
      page = [];
    }
    if (page.length > 0) yield page;
  }

  /** Remembers which ingest added an attempt that the read models may not show yet. */
  hold(key: string, ingest: string): void {
    this.holdsAny = true;
    this.insertHeld.run(key, ingest);
  }

  holderOf(key: string): string | undefined {
    return this.holdsAny ? this.selectHeld.get(key) : undefined;
  }

  close(): void {
    this.sqlite.close();
  }

  private count(query: string, file: number): number {
    return this.sqlite.prepare(query).pluck().get(file) as number;
  }
}
