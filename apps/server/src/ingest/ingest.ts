import { randomBytes } from 'node:crypto';
import type { ReportedEvent } from '#game/reported';
import type { IngestSummary } from '#protocol/results';
import { CodedError } from '../errors';
import type { AccountsDatabase } from '../players/accounts-database';
import { stopIfAbandoned } from '../workers/task';
import { stage, type Checked, type Source } from './check';
import { identifyPlayers } from './identify';
import { levelNamesQuery } from './queries';
import { ReportedStream, type StreamParts } from './reported-stream';
import { Staging, type StagedAttempt } from './staging';
import { namesakeOf, namesakeWarning, sharedIdsWarning } from './warnings';

/** So many fit one append even with the longest names of levels. */
const ATTEMPTS_PER_APPEND = 500;
const ATTEMPTS_PER_LOOK_UP = 10 * ATTEMPTS_PER_APPEND;
const ID_BYTES = 6;

export interface IngestParts extends StreamParts {
  readonly accounts: AccountsDatabase;
}

export interface IngestOptions {
  readonly skipBadRows?: boolean;
  readonly dryRun?: boolean;
  /** Called once all is checked, and as the good rows are stored or found to be repeats. */
  readonly onProgress?: (done: number, total: number) => void;
}

/** Checks all of the sources, and only then stores each as an ingest of its own. It takes a thread for as long as it runs. */
export async function ingest(
  parts: IngestParts,
  sources: readonly Source[],
  { skipBadRows = false, dryRun = false, onProgress }: IngestOptions = {},
): Promise<IngestSummary[]> {
  const staging = new Staging();
  try {
    const known = await levelNamesQuery(parts.game, parts.settings);
    const levels = new Set('value' in known ? known.value : []);
    const files: Checked[] = [];
    for (const source of sources) files.push(await stage(staging, files.length, source, levels, skipBadRows));
    const total = files.reduce((sum, { good }) => sum + good, 0);
    let done = 0;
    onProgress?.(done, total);
    await identifyPlayers(staging, parts, dryRun);

    const summaries: IngestSummary[] = [];
    for (const [index, file] of files.entries()) {
      const { good, skipped, levels, badRows } = file;
      const writer = new IngestWriter(new ReportedStream(parts, staging), file);
      const namesake = await namesakeOf(parts, file);
      let distinct = 0;
      for (const page of staging.attempts(index, ATTEMPTS_PER_LOOK_UP)) {
        stopIfAbandoned();
        await (dryRun ? writer.pretend(page, staging) : writer.write(page));
        distinct += page.length;
        onProgress?.(done + distinct, total);
      }
      await writer.finish();
      done += good;
      onProgress?.(done, total);
      const [{ players, erased }, { id, added }] = [staging.describe(index), writer.outcome()];
      const counts = { rows: good + skipped, added, duplicates: good - added - erased, skipped, erased };
      const sharedIds = good - erased - distinct;
      const warnings = [
        file.warnings,
        sharedIds > 0 ? sharedIdsWarning(sharedIds) : [],
        namesake && added > 0 ? namesakeWarning(namesake) : [],
      ].flat();
      summaries.push({ id, ...counts, players, levels, badRows, warnings });
    }
    return summaries;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'SQLITE_FULL') throw error;
    throw new CodedError('full', 'store-full', 'A disk is full. An ingest also needs room in TMPDIR.');
  } finally {
    staging.close();
  }
}

/** Writes one ingest's events. One that has nothing new leaves none. */
class IngestWriter {
  private readonly id = randomBytes(ID_BYTES).toString('hex');
  private added = 0;
  private started = false;

  constructor(
    private readonly stream: ReportedStream,
    private readonly file: Checked,
  ) {}

  async write(page: readonly StagedAttempt[]): Promise<void> {
    const { id: ingest, stream, file } = this;
    await stream.lookUp(page.map(({ key }) => key));
    for (let first = 0; first < page.length; first += ATTEMPTS_PER_APPEND) {
      const stored = await stream.append(ingest, () => {
        if (stream.hasWithdrawn(ingest)) {
          throw new CodedError('conflict', 'ingest-withdrawn', 'This ingest was withdrawn while it ran.');
        }
        const events = page
          .slice(first, first + ATTEMPTS_PER_APPEND)
          .filter(({ key }) => !stream.holds(key))
          .map((attempt): ReportedEvent => ({ type: 'AttemptReported', ingest, ...attempt }));
        if (this.started || events.length === 0) return events;
        return [{ type: 'IngestStarted', ingest, file: file.name, rows: file.good }, ...events];
      });
      this.added += stored.filter(({ type }) => type === 'AttemptReported').length;
      this.started = this.added > 0;
    }
  }

  /** Counts what `write` would add, and holds it, so that a later file's repeats count as such. */
  async pretend(page: readonly StagedAttempt[], staging: Staging): Promise<void> {
    await this.stream.lookUp(page.map(({ key }) => key));
    const fresh = page.filter(({ key }) => !this.stream.holds(key));
    for (const { key } of fresh) staging.hold(key, this.id);
    this.added += fresh.length;
  }

  async finish(): Promise<void> {
    if (this.started) await this.stream.append(this.id, () => [{ type: 'IngestFinished', ingest: this.id }]);
  }

  outcome(): Pick<IngestSummary, 'id' | 'added'> {
    return { id: this.started ? this.id : null, added: this.added };
  }
}

export async function withdraw(parts: StreamParts, ingest: string): Promise<void> {
  const stream = new ReportedStream(parts, { hold: () => undefined, holderOf: () => undefined, withdrawn: new Set() });
  await stream.lookUp([]);
  await stream.append(ingest, () => (stream.hasWithdrawn(ingest) ? [] : [{ type: 'IngestWithdrawn', ingest }]));
}
