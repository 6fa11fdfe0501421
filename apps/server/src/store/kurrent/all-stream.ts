import { END, START, type ReadPosition, type RecordedEvent } from '@kurrent/kurrentdb-client';
import type { Position } from '../event-store';
import { TimedOut, type Connection } from './connection';
import type { AllRead } from './read';
import { comparePositions, positionOf, readPosition } from './records';

/** A scan that runs out of time gets the next of these multiples of a call's limit, if the server still answers. */
const PATIENCE = [1, 4, 16, 64];

/** What the server gives as the position of an event that was read from its stream, if it knows none. */
const NO_POSITION = 2n ** 64n - 1n;

/** From the log's last event up to `until`, `$all` holds only other people's events. */
interface Gap {
  readonly head: Position | null;
  readonly until: Position;
}

/**
 * The log's share of `$all`. To filter, the server scans every event, and on a shared server most are not the log's.
 * So this remembers how far it has looked past the log's end, and scans only what has been written since.
 */
export class AllStream {
  private readonly start: ReadPosition;
  private gap: Gap | undefined;
  private firstLook: Promise<unknown> | undefined;

  /** `origin` is the event that named the log, which comes before all of its appends. */
  constructor(
    private readonly connection: Connection,
    readonly prefix: string,
    private readonly origin: RecordedEvent,
  ) {
    this.start = origin.position && origin.position.commit !== NO_POSITION ? origin.position : START;
  }

  /** Where a read or a subscription starts that wants whatever follows `position`. */
  resumeAt(position: Position | null): ReadPosition {
    if (this.gap?.head === position) return readPosition(this.gap.until);
    return position === null ? this.start : readPosition(position);
  }

  /** Up to `count` of the log's events after `position`. */
  async read(position: Position | null, count: number): Promise<RecordedEvent[]> {
    const found = await this.scan({ prefixes: [this.prefix], from: this.resumeAt(position), count: count + 1 });
    const records = found.filter((record) => positionOf(record) !== position).slice(0, count);
    // Spares the next poll the scan that this one has made.
    if (records.length === 0) await this.head();
    return records;
  }

  /** The position of the log's last event. */
  async head(): Promise<Position | null> {
    // The first look may be long, so others wait for it. Its answer can be older than their question.
    if (this.firstLook) await this.firstLook;
    if (this.gap) return this.look();
    const looking = this.look().finally(() => (this.firstLook = undefined));
    this.firstLook = looking;
    return looking;
  }

  private async look(): Promise<Position | null> {
    const known = this.gap;
    const last = await this.last();
    const end = positionOf(last);
    let head: Position | null;
    if (last.streamId.startsWith(this.prefix)) head = end;
    else if (known && (await this.stillEnds(known, end))) head = known.head;
    else head = await this.searchBackwards();
    this.gap = { head, until: head !== null && comparePositions(head, end) > 0 ? head : end };
    return head;
  }

  private async stillEnds({ head, until }: Gap, end: Position): Promise<boolean> {
    if (until === end) return true;
    // An end that has moved back means a restore from a backup.
    if (until === head || comparePositions(until, end) > 0) return false;
    return (await this.scan({ prefixes: [this.prefix], from: readPosition(until), count: 1 })).length === 0;
  }

  /** In an empty log, the origin stops the search. */
  private async searchBackwards(): Promise<Position | null> {
    const [found] = await this.scan({ prefixes: [this.prefix, this.origin.streamId], from: END, count: 1 });
    return found?.streamId.startsWith(this.prefix) ? positionOf(found) : null;
  }

  /** The last event of `$all`, whoever wrote it. */
  private async last(): Promise<RecordedEvent> {
    const [last] = await this.connection.read({ from: END, count: 1 });
    if (!last) throw new Error('KurrentDB has lost the log: $all is empty.');
    return last;
  }

  private async scan(read: AllRead, round = 0): Promise<RecordedEvent[]> {
    try {
      return await this.connection.read(read, PATIENCE[round]);
    } catch (error) {
      if (!((error as Error).cause instanceof TimedOut) || round + 1 === PATIENCE.length) throw error;
      await this.last();
      return this.scan(read, round + 1);
    }
  }
}
