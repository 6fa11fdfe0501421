import { randomBytes } from 'node:crypto';
import { OutcomeUnknown } from '../../apps/server/src/store/event-store';
import { KurrentStore } from '../../apps/server/src/store/kurrent/kurrent-store';
import { openStore } from '../../apps/server/src/store/open-store';
import { UNREADABLE } from '../../apps/server/src/store/packed';
import { appendTo, newStream, unplaced } from '../support/appends';
import { eventually } from '../support/eventually';
import { closeAfterEach, describeContract, follow } from './contract';
import { KurrentDouble } from './kurrent-double';

/** Every log gets a stream prefix of its own, so the server need not be empty. */
const logsAt = (url: () => string) => () => {
  const name = `kibitztest${randomBytes(6).toString('hex')}`;
  return () => KurrentStore.open(url(), { name });
};

const realUrl = process.env.KIBITZ_TEST_KURRENTDB_URL;
if (realUrl)
  describeContract(
    'a KurrentDB server',
    logsAt(() => realUrl),
  );

describe('with a double of KurrentDB', () => {
  let double: KurrentDouble;
  beforeEach(async () => (double = await new KurrentDouble().start()));
  afterEach(() => double.stop());

  describeContract(
    'the real client',
    logsAt(() => double.url),
  );

  describe('the adapter', () => {
    const keep = closeAfterEach();
    const open = async (options = {}) => keep(await eventually(() => KurrentStore.open(double.url, options)));
    const stream = newStream();
    const [first, second] = [appendTo(stream, 0, 2), appendTo(stream, 2, 2)];

    it('names the expected revision on the wire', async () => {
      const store = keep(await openStore({ data: '', storeUrl: double.url.replace('kurrentdb', 'esdb') }));
      await store.append(first);
      await store.append(second);
      expect(double.expectations).toEqual(['none', 'none', '1']);
    });

    it.each(['lose-reply', 'withhold-reply', 'not-leader', 'commit-and-resign', 'drop'] as const)(
      'appends once after %s',
      async (fault) => {
        const store = await open({ timeoutMs: 1000 });
        double.appendFaults.push(fault);
        await store.append(first);
        expect(double.appendFaults).toEqual([]);
        expect(unplaced(await store.readAll(null, 10))).toEqual([first]);
      },
    );

    it('says that the outcome is unknown when no leader is found, since the last one may have committed', async () => {
      const store = await open();
      double.appendFaults.push('commit-and-resign', ...Array(100).fill('not-leader'));
      await expect(store.append(first)).rejects.toThrow(OutcomeUnknown);
      expect(await store.readStream(stream, 0, 10)).toEqual([first]);
    });

    it('cancels a read that times out', async () => {
      const store = await open({ timeoutMs: 300 });
      double.readFaults.push('hang');
      await eventually(() => store.readStream(stream, 0, 10));
      await eventually(() => expect(double.openReads.size).toBe(0), 5000);
    });

    describe('on a server that it shares', () => {
      const OTHERS = 2000;
      const othersWrite = (count = OTHERS) => Array.from({ length: count }, () => double.intrude('orders-1'));

      async function examinedBy(work: () => Promise<unknown>) {
        const before = double.examined;
        await work();
        await eventually(() => expect(double.openReads.size).toBe(0));
        return double.examined - before;
      }

      it('never looks at what is older than the log', async () => {
        othersWrite();
        double.scanPageMs = 20;
        const store = await open();
        const examined = await examinedBy(async () => {
          expect(await store.head()).toBeNull();
          await store.append(first);
          othersWrite(1);
          const other = await open();
          const [only] = await other.readAll(null, 10);
          expect(await other.head()).toBe(only.position);
        });
        expect(examined).toBeLessThan(OTHERS / 2);
      });

      it("passes over others' events once, and still ends at the last append", async () => {
        const store = await open();
        for (const append of [first, second]) {
          await store.append(append);
          const { position } = (await store.readAll(null, 10)).at(-1)!;
          othersWrite();
          expect(await store.head()).toBe(position);
          const examined = await examinedBy(async () => {
            for (const news of [0, 5, 5]) {
              othersWrite(news);
              expect([await store.head(), await store.readAll(position, 10)]).toEqual([position, []]);
            }
          });
          expect(examined).toBeLessThan(OTHERS / 10);
        }
      });

      it('gets past more of them than one call has time for', async () => {
        await (await open()).append(first);
        othersWrite();
        double.scanPageMs = 5;
        const store = await open({ timeoutMs: 200 });
        expect(await store.head()).toBe((await store.readAll(null, 1))[0].position);
      });
    });

    it('replaces a client that keeps timing out', async () => {
      const store = await open({ timeoutMs: 500 });
      double.appendFaults.push(...Array(4).fill('withhold-reply'));
      await eventually(() => store.append(first));
      expect(double.clientNames.size).toBeGreaterThan(1);
    });

    it.each(['fail-halfway', 'hang', 'not-leader'] as const)('reads everything once after %s', async (fault) => {
      const store = await open({ timeoutMs: 1000 });
      await store.append(first);
      await store.append(second);
      double.readFaults.push(fault);
      expect(await store.readStream(stream, 0, 10)).toEqual([first, second]);
      double.readFaults.push(fault);
      expect(unplaced(await store.readAll(null, 10))).toEqual([first, second]);
    });

    it.each(['end', 'error', 'hang'] as const)('keeps one subscription to $all, also after its %s', async (how) => {
      const store = await open();
      const followers = [follow(store), follow(store), follow(store)];
      await store.append(first);
      await eventually(() => expect(double.subscriptions.size).toBe(1));
      double.breakSubscriptions(how);
      await store.append(second);
      await eventually(() => expect(double.subscriptions.size).toBe(1));
      for (const { seen } of followers) await eventually(() => expect(unplaced(seen)).toEqual([first, second]));
    });

    it('stores each of many appends once when the server restarts under them', async () => {
      const store = await open();
      const { seen, reach } = follow(store);
      const appends = Array.from({ length: 100 }, () => appendTo(newStream(), 0, 2));
      const sent = appends.map((append) => eventually(() => store.append(append)));
      await Promise.race(sent);
      double.stop();
      await double.start();
      await Promise.all(sent);
      await reach(100);
      expect(seen.map((append) => append.stream).sort()).toEqual(appends.map((append) => append.stream).sort());
    });

    it("lets another program's event harm only the stream that it is in", async () => {
      const store = await open();
      await store.append(first);
      double.intrude(`kibitz.${stream}`);
      await store.append(appendTo(newStream(), 0));
      await expect(store.readStream(stream, 0, 10)).rejects.toThrow(`damaged at revision 2 of ${stream}`);
      const types = (await store.readAll(null, 10)).map(({ events }) => events[0].event.type);
      expect(types).toEqual(['Counted', UNREADABLE, 'Counted']);
    });

    it('keeps the password out of its complaint about a URL', async () => {
      const opening = KurrentStore.open('kurrentdb://admin:hunter2@127.0.0.1:port?tls=perhaps');
      await expect(opening).rejects.toThrow(/^Bad setting KIBITZ_STORE_URL: (?!.*hunter2)/);
    });
  });
});
