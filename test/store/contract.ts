import { randomUUID } from 'node:crypto';
import type { Append } from '#game/append';
import {
  AppendTooLarge,
  MAX_APPEND_BYTES,
  RevisionConflict,
  StoreUnavailable,
  type EventStore,
  type LoggedAppend,
  type Position,
} from '../../apps/server/src/store/event-store';
import { logPages, streamPages } from '../../apps/server/src/store/read';
import { appendTo, newStream, unplaced } from '../support/appends';
import { eventually } from '../support/eventually';

export type OpenLog = () => Promise<EventStore>;

export function follow(store: EventStore, after: Position | null = null) {
  const seen: LoggedAppend[] = [];
  const errors: unknown[] = [];
  const subscription = store.subscribe(after, {
    onAppends: (appends) => void seen.push(...appends),
    onError: (error) => errors.push(error),
  });
  const reach = (count: number) => eventually(() => expect(seen.length).toBeGreaterThanOrEqual(count));
  return { seen, errors, subscription, reach };
}

export async function collect<Item>(pages: AsyncIterable<Item[]>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const page of pages) all.push(...page);
  return all;
}

/** Closes, after each test, the stores that pass through the function that it gives. */
export function closeAfterEach() {
  const stores: EventStore[] = [];
  afterEach(() => Promise.all(stores.splice(0).map((store) => store.close())));
  return <Store extends EventStore>(store: Store) => (stores.push(store), store);
}

/** What every adapter must do. `newLog` makes an empty log, and gives the function that opens it. */
export function describeContract(adapter: string, newLog: () => OpenLog | Promise<OpenLog>) {
  describe(`the store contract on ${adapter}`, () => {
    const keep = closeAfterEach();
    let open: OpenLog;
    let store: EventStore;
    let stream: string;

    beforeEach(async () => {
      const openLog = await newLog();
      open = async () => keep(await openLog());
      store = await open();
      stream = newStream();
    });

    async function write(...appends: Append[]) {
      for (const append of appends) await store.append(append);
      return appends;
    }

    it('starts empty, and reads a missing stream as empty', async () => {
      expect(await store.head()).toBeNull();
      expect(await store.readAll(null, 10)).toEqual([]);
      expect(await store.readStream(stream, 0, 10)).toEqual([]);
    });

    it("keeps the accounts' revision beside the events, and not among them", async () => {
      expect(await store.accountsRevision()).toBe(0);
      await store.noteAccountsRevision(3);
      await store.noteAccountsRevision(4);
      expect(await (await open()).accountsRevision()).toBe(4);
      expect([await store.head(), await store.readAll(null, 10)]).toEqual([null, []]);
    });

    it('gives back exactly what was appended, to a store opened later too', async () => {
      const text = `nul \0 half \ud800 emoji 🎲 quotes '" \\u0000 {a,b}`;
      const step = (matchId: string, status: 'waiting' | 'finished', dueAt: number | null) => ({
        matchId,
        seq: 3,
        status,
        dueAt,
        fingerprint: status === 'finished' ? '2:1x3k9zq' : undefined,
        experiment: status === 'waiting' ? '12' : undefined,
      });
      const event = JSON.parse('{"type": "Odd", "__proto__": {"a": [1.5, null]}, "id": 7, "constructor": ""}');
      const append = {
        ...appendTo(stream, 0),
        commandId: text,
        events: [
          { id: randomUUID(), version: 2, step: step('a', 'finished', null), event },
          { id: randomUUID(), version: 1, step: null, event: { type: 'Said', text } },
          { id: randomUUID(), version: 1, step: step('b', 'waiting', 1_800_000_000_000), event: { type: 'Bare' } },
          { id: randomUUID(), version: 1, step: step('a', 'finished', null), event: { type: 'Bare' } },
        ],
      };
      await store.append(append);
      await store.close();
      const later = await open();
      expect(JSON.stringify(await later.readStream(stream, 0, 10))).toBe(JSON.stringify([append]));
      expect(unplaced(await later.readAll(null, 10))).toEqual(unplaced([append]));
    });

    it('has one id however it is opened, and another log has another', async () => {
      const openOther = await newLog();
      const others = (await Promise.all([openOther(), openOther(), openOther()])).map(keep);
      expect((await open()).logId).toBe(store.logId);
      expect(new Set(others.map(({ logId }) => logId)).size).toBe(1);
      expect(others[0].logId).not.toBe(store.logId);
    });

    it.each([0, 1, 3, 4])('refuses revision %i of a stream that holds two events', async (revision) => {
      const written = await write(appendTo(stream, 0, 2));
      await expect(store.append(appendTo(stream, revision, 2))).rejects.toThrow(RevisionConflict);
      expect(await store.readStream(stream, 0, 10)).toEqual(written);
    });

    it('refuses to start a stream above revision zero', async () => {
      await expect(store.append(appendTo(stream, 1))).rejects.toThrow(RevisionConflict);
      expect(await store.head()).toBeNull();
    });

    it('takes a resend without writing, also after later appends and from another store', async () => {
      const written = await write(appendTo(stream, 0, 2), appendTo(stream, 2, 3));
      await write(written[1], written[0]);
      await (await open()).append(written[0]);
      expect(unplaced(await store.readAll(null, 10))).toEqual(written);
    });

    it('lets exactly one of several racing appends win, and fails none of their neighbours', async () => {
      const stores = [store, await open()];
      const rivals = Array.from({ length: 8 }, () => appendTo(stream, 0, 2));
      const results = await Promise.allSettled(
        rivals.flatMap((rival, n) => [stores[n % 2].append(rival), stores[n % 2].append(appendTo(newStream(), 0))]),
      );
      const failures = results.flatMap((result) => (result.status === 'rejected' ? [result.reason] : []));
      expect(failures).toEqual(Array(7).fill(expect.any(RevisionConflict)));
      const winners = rivals.filter((_, n) => results[2 * n].status === 'fulfilled');
      expect(await store.readStream(stream, 0, 10)).toEqual(winners);
      expect(await store.readAll(null, 100)).toHaveLength(9);
    });

    it('reads whole appends from a revision, up to a limit', async () => {
      const [, b, c, d] = await write(
        appendTo(stream, 0, 3),
        appendTo(stream, 3, 30),
        appendTo(stream, 33),
        appendTo(stream, 34, 2),
      );
      expect(await store.readStream(stream, 3, 1)).toEqual([b]);
      expect(await store.readStream(stream, 1, 2)).toEqual([b, c]);
      expect(await store.readStream(stream, 32, 10)).toEqual([c, d]);
      expect(await store.readStream(stream, 35, 10)).toEqual([]);
      expect(await store.readStream(stream, 36, 10)).toEqual([]);
      expect(await store.readStream(stream, 36 ** 8, 10)).toEqual([]);
    });

    it('pages a stream of long appends by their events, and skips none', async () => {
      const written = await write(...[0, 1, 2, 3].map((index) => appendTo(stream, index * 900, 900)));
      const pages = [];
      for await (const page of streamPages(store, stream)) pages.push(page);
      expect(pages.flat().map(({ revision }) => revision)).toEqual(written.map(({ revision }) => revision));
      expect(pages.length).toBeGreaterThan(1);
    });

    it('takes appends up to the size limit, and refuses larger ones', async () => {
      const text = (bytes: number) => ({ text: 'é'.repeat(bytes / 2) });
      await expect(store.append(appendTo(stream, 0, 1, text(MAX_APPEND_BYTES)))).rejects.toThrow(AppendTooLarge);
      const written = await write(appendTo(stream, 0, 1, text(MAX_APPEND_BYTES - 1000)), appendTo(stream, 1, 1500));
      expect(await collect(streamPages(store, stream))).toEqual(written);
      expect(unplaced(await collect(logPages(store)))).toEqual(written);
    });

    it('pages through the log in order, starting after the position given', async () => {
      const written = await write(...[1, 9, 2, 1].map((size) => appendTo(newStream(), 0, size)));
      const all = await store.readAll(null, 10);
      expect(unplaced(all)).toEqual(written);
      expect(await store.head()).toBe(all[3].position);
      for (const [n, { position }] of all.entries()) {
        expect(await store.readAll(position, 1)).toEqual(all.slice(n + 1, n + 2));
        expect(all.map((other) => Math.sign(store.compare(other.position, position)))).toEqual(
          all.map((_, m) => Math.sign(m - n)),
        );
      }
    });

    it('ends a page early once it holds thousands of events, and misses none', async () => {
      const written = await write(...Array.from({ length: 6 }, () => appendTo(newStream(), 0, 1000)));
      expect(await store.readAll(null, 10)).toHaveLength(4);
      expect(unplaced(await collect(logPages(store)))).toEqual(written);
    });

    it('subscribes from after a position, then follows its own appends and those of others', async () => {
      await write(appendTo(stream, 0), appendTo(stream, 1, 2));
      const [first] = await store.readAll(null, 1);
      const { seen, reach } = follow(store, first.position);
      await reach(1);
      await write(appendTo(stream, 3, 2));
      await reach(2);
      await (await open()).append(appendTo(stream, 5));
      await write(appendTo(stream, 6));
      await reach(4);
      expect(seen).toEqual(await store.readAll(first.position, 10));
    });

    it('skips and repeats nothing while several stores write at once', async () => {
      const stores = [store, await open()];
      const followers = stores.map((each) => follow(each));
      const writers = Array.from({ length: 20 }, async (_, n) => {
        const own = newStream();
        for (let turn = 0; turn < 10; turn++) {
          await stores[(n + turn) % 2].append(appendTo(own, 2 * turn, 2));
          if (n === 0 && turn === 5) followers.push(follow(store));
        }
      });
      await Promise.all(writers);
      const log = await collect(logPages(store));
      expect(log).toHaveLength(200);
      for (const { seen, reach } of followers) {
        await reach(200);
        expect(seen).toEqual(log);
      }
    });

    it('reports a handler that fails, and gives it the batch again', async () => {
      const written = await write(appendTo(stream, 0), appendTo(stream, 1));
      const batches: Append[][] = [];
      const errors: unknown[] = [];
      store.subscribe(null, {
        async onAppends(appends) {
          if (batches.push(unplaced(appends)) < 3) throw new Error('Not yet');
        },
        onError: (error) => errors.push(error),
      });
      await eventually(() => expect(batches).toEqual([written, written, written]));
      expect(errors).toEqual([new Error('Not yet'), new Error('Not yet')]);
    });

    it('closes a subscription once its handler has returned, and calls it no more', async () => {
      const order: string[] = [];
      let finish = () => {};
      const subscription = store.subscribe(null, {
        async onAppends() {
          order.push('called');
          await new Promise<void>((resolve) => (finish = resolve));
          order.push('returned');
        },
        onError: () => order.push('failed'),
      });
      await write(appendTo(stream, 0));
      await eventually(() => expect(order).toEqual(['called']));
      const closed = subscription.close().then(() => order.push('closed'));
      await write(appendTo(stream, 1));
      finish();
      await closed;
      await follow(store).reach(2);
      expect(order).toEqual(['called', 'returned', 'closed']);
    });

    it('finishes the appends in flight when it closes, and refuses later ones', async () => {
      const append = appendTo(stream, 0);
      await Promise.all([store.append(append), store.close()]);
      await expect(store.append(appendTo(stream, 1))).rejects.toThrow(StoreUnavailable);
      expect(await (await open()).readStream(stream, 0, 10)).toEqual([append]);
    });
  });
}
