import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { revisionAfter } from '#game/append';
import { reportedStream } from '#game/match-id';
import type { ReportedEvent } from '#game/reported';
import { CodedError } from '../errors';
import { DESIGNER_ID } from '../players/built-in';
import type { Settings } from '../settings/settings';
import { RevisionConflict, type EventStore } from '../store/event-store';
import { streamPages } from '../store/read';
import { NOTHING_PROJECTED, projectedQuery, type Projected } from './queries';
import type { Staging } from './staging';

/** Every other writer has to read what the read models lack, so one that is this many events ahead waits for them. */
const MAX_LEAD = 50_000;
const LEAD_POLL_MS = 100;
/** After this long without progress they count as stopped. */
const LEAD_PATIENCE_MS = 3000;

export interface StreamParts {
  readonly game: string;
  readonly settings: Settings;
  readonly store: EventStore;
  readonly now: () => number;
  /** The member or key that sends it. The command line has none. */
  readonly by?: string;
}

/**
 * A writer's view of a reported game's stream: what the read models hold, and the rest read from the log. It appends at
 * the revision that it has read to, so that no attempt is added twice, whoever else writes and however far they lag.
 */
export class ReportedStream {
  private projected = NOTHING_PROJECTED;
  /** Other writers' events between these two revisions have been read. */
  private readFrom = Infinity;
  private revision = 0;
  private at = 0;
  private stoppedAt: number | null = null;

  constructor(
    private readonly parts: StreamParts,
    private readonly tail: Pick<Staging, 'hold' | 'holderOf' | 'withdrawn'>,
  ) {}

  /** Makes ready to be asked about these keys. */
  async lookUp(keys: string[]): Promise<void> {
    await this.letReadModelsCatchUp();
    this.projected = await this.readModels(keys);
    if (this.projected.revision < this.readFrom) {
      this.revision = this.readFrom = this.projected.revision;
      this.at = this.projected.at;
    }
    await this.readOn();
  }

  holds(key: string): boolean {
    const holders = [this.tail.holderOf(key), this.projected.holders.get(key)];
    return holders.some((holder) => holder !== undefined && !this.hasWithdrawn(holder));
  }

  hasWithdrawn(ingest: string): boolean {
    return this.tail.withdrawn.has(ingest);
  }

  /** Stores what `decide` gives, and decides again if another writer gets in first. Gives what was stored. */
  async append(ingest: string, decide: () => ReportedEvent[]): Promise<ReportedEvent[]> {
    const { game, store, now, by = DESIGNER_ID } = this.parts;
    for (;;) {
      const decided = decide();
      if (decided.length === 0) return decided;
      const [revision, at] = [this.revision, Math.max(now(), this.at)];
      const events = decided.map((event) => ({ id: randomUUID(), version: 1, step: null, event }));
      const stamp = { actor: by, commandId: ingest, digest: '' };
      try {
        await store.append({ stream: reportedStream(game), revision, at, ...stamp, events });
        [this.revision, this.at] = [revision + events.length, at];
        return decided;
      } catch (error) {
        if (!(error instanceof RevisionConflict)) throw error;
      }
      await this.readOn();
      if (this.revision === revision) {
        throw new CodedError('unavailable', 'rebuilding', 'The read models are ahead of the log. Try again soon.', 2);
      }
    }
  }

  private async readOn(): Promise<void> {
    const { game, store } = this.parts;
    for await (const page of streamPages(store, reportedStream(game), this.revision)) {
      for (const append of page) {
        for (const event of append.events.map((recorded) => recorded.event as ReportedEvent)) {
          if (event.type === 'AttemptReported') this.tail.hold(event.key, event.ingest);
          if (event.type === 'IngestWithdrawn') this.tail.withdrawn.add(event.ingest);
        }
        [this.revision, this.at] = [revisionAfter(append), append.at];
      }
    }
  }

  private async readModels(keys: string[]): Promise<Projected> {
    const { game, store, settings } = this.parts;
    const outcome = await projectedQuery({ game, logId: store.logId, keys }, settings);
    return 'value' in outcome ? outcome.value : NOTHING_PROJECTED;
  }

  private async letReadModelsCatchUp(): Promise<void> {
    let { revision } = this.projected;
    for (let waited = 0; this.revision - revision > MAX_LEAD && revision !== this.stoppedAt;) {
      const before = revision;
      ({ revision } = await this.readModels([]));
      if (revision !== before) waited = 0;
      else if ((waited += await sleep(LEAD_POLL_MS, LEAD_POLL_MS)) > LEAD_PATIENCE_MS) this.stoppedAt = revision;
    }
  }
}
