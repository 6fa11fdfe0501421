import { Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Append } from '#game/append';
import type { Game } from '#game/game';
import type { StreamState } from '#game/stream';
import { shuttingDown } from '../errors';
import { Log } from '../runtime/log';
import { KeyedQueue } from '../runtime/queue';
import { EventStore } from '../store/event-store';
import { LogFollower } from '../store/log-follower';
import { streamPages } from '../store/read';
import { OpenStream, receiptKey, type StreamSnapshot } from './open-stream';
import { Snapshots } from './snapshots';

export const CACHED_STREAMS = 10_000;
const EVENTS_PER_SNAPSHOT = 100;
/** Raise it when `StreamSnapshot` changes. */
const SNAPSHOT_FORMAT = 2;

/** Loads streams, keeps the busy ones in memory, and gives each to one command at a time. */
@Injectable()
export class Streams implements BeforeApplicationShutdown {
  private readonly cache = new LRUCache<string, OpenStream>({ max: CACHED_STREAMS });
  private readonly queue = new KeyedQueue();
  private draining = false;

  constructor(
    private readonly store: EventStore,
    private readonly snapshots: Snapshots,
    private readonly log: Log,
    follower: LogFollower,
  ) {
    follower.listen((append) => this.keepUp(append));
  }

  get cached(): number {
    return this.cache.size;
  }

  /** `fresh` is false for a cached stream, which another replica may have moved on. */
  hold<Value>(game: Game, name: string, work: (stream: OpenStream, fresh: boolean) => Promise<Value>): Promise<Value> {
    if (this.draining) return Promise.reject(shuttingDown());
    return this.queue.run(name, async () => {
      const cached = this.cache.get(name);
      const stream = cached ?? (await this.load(game, name));
      try {
        return await work(stream, !cached);
      } finally {
        this.keep(stream, Boolean(cached));
      }
    });
  }

  /** The stream as the store has it now. */
  async read(game: Game, name: string): Promise<StreamState> {
    const state = this.cache.get(name)?.state;
    if (state && (await this.store.readStream(name, state.revision, 1)).length === 0) return state;
    return this.hold(game, name, async (stream, fresh) => {
      if (!fresh) await this.refresh(stream);
      return stream.state;
    });
  }

  /** Only for a stream that is held. */
  async refresh(stream: OpenStream): Promise<void> {
    for await (const page of streamPages(this.store, stream.name, stream.state.revision)) {
      for (const append of page) stream.add(append);
    }
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.draining = true;
    await this.queue.idle();
  }

  /** An opponent's move on another replica would otherwise cost the next command a read of the log. */
  private keepUp(append: Append): void {
    const stream = this.cache.peek(append.stream);
    if (stream?.state.revision !== append.revision || this.queue.has(append.stream)) return;
    stream.add(append);
    this.keep(stream, true);
  }

  private async load(game: Game, name: string): Promise<OpenStream> {
    const stream = new OpenStream(game, name, game.career ? await this.soundSnapshot(game, name) : null);
    await this.refresh(stream);
    return stream;
  }

  private async soundSnapshot(game: Game, name: string): Promise<StreamSnapshot | null> {
    const snapshot = await this.snapshots.get<StreamSnapshot>(snapshotKey(game, name)).catch((err: unknown) => {
      this.log.warn({ err, stream: name }, 'A snapshot could not be read');
      return null;
    });
    const last = snapshot?.receipts.at(-1);
    if (!last) return null;
    // A log restored from a backup may have lost, or replaced, the append that the snapshot ends with.
    const [key, revision] = last;
    const [append] = await this.store.readStream(name, revision, 1);
    return append?.revision === revision && receiptKey(append.actor, append.commandId) === key ? snapshot : null;
  }

  private keep(stream: OpenStream, wasCached: boolean): void {
    const { game, name, state } = stream;
    if (game.career) {
      if (state.revision - stream.savedRevision >= EVENTS_PER_SNAPSHOT) this.save(stream);
    } else if (Object.values(state.open).every((match) => game.status(match.state) === 'finished')) {
      // A finished match is seldom asked for again, and a made-up id must not push real matches out.
      this.cache.delete(name);
      return;
    }
    if (!wasCached && state.revision > 0) this.cache.set(name, stream);
  }

  private save(stream: OpenStream): void {
    stream.savedRevision = stream.state.revision;
    this.snapshots
      .put(snapshotKey(stream.game, stream.name), stream.snapshot())
      .catch((err: unknown) => this.log.warn({ err, stream: stream.name }, 'A snapshot could not be saved'));
  }
}

function snapshotKey(game: Game, stream: string): string {
  return `${stream}@${SNAPSHOT_FORMAT}.${game.version}`;
}
