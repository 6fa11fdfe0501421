import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { signIn, KibitzClient, signOut, signUp } from '#protocol/index';
import { eventually } from '../../support/eventually';
import type { TestServer } from '../../support/server';

type Fault = (response: ServerResponse, forward: () => Promise<unknown>) => unknown;

const answer =
  (status: number, type: string, body: string): Fault =>
  (response) =>
    response.writeHead(status, { 'content-type': type }).end(body);
const problem = (status: number, code: string) =>
  answer(status, 'application/problem+json', JSON.stringify({ status, code, title: '', detail: '' }));

function memoryStorage(items = new Map<string, string>()) {
  return {
    items,
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: string) => void items.set(key, value),
    removeItem: (key: string) => void items.delete(key),
  };
}

const pressing = (level: string, ...cells: number[]) => ({
  level,
  moves: cells.map((cell) => ({ type: 'press', cell })),
});

export function describeQueue(server: () => TestServer) {
  describe("the client's queue", () => {
    /** What the network does to each of the next uploads, and the commandIds that it has carried. */
    let [faults, sent]: [Fault[], string[]] = [[], []];
    let url: string;
    const clients: KibitzClient[] = [];
    const network = createServer(async (request, response) => {
      const body = (await text(request)) || undefined;
      const token = request.headers.authorization?.slice('Bearer '.length);
      const forward = () => server().http(request.method!, request.url!.slice('/api/v1'.length), { token, body });
      if (body) sent.push(JSON.parse(body).commandId);
      const fault = body && faults.shift();
      if (fault) return void (await fault(response, forward));
      const { status, headers, text: said } = await forward();
      answer(status, headers.get('content-type')!, said)(response, forward);
    });

    beforeAll(async () => {
      await once(network.listen(0, '127.0.0.1'), 'listening');
      url = `http://127.0.0.1:${(network.address() as AddressInfo).port}`;
    });
    beforeEach(() => void ([faults, sent] = [[], []]));
    afterEach(() => clients.splice(0).forEach((client) => client.close()));
    afterAll(() => network.close().closeAllConnections());

    function device(playerId: string, token: string | null, storage = memoryStorage()) {
      const client = new KibitzClient<any>({ url, token });
      clients.push(client as never);
      const [stored, refused, errors]: any[][] = [[], [], []];
      const queue: any = client.offlineQueue({
        playerId,
        storage,
        onStored: (match) => stored.push(match),
        onRefused: (error, attempt) => refused.push({ error, attempt }),
        onError: (error) => errors.push(error),
      });
      return { client, queue, storage, stored, refused, errors };
    }
    const matchesOf = async ({ token }: { token: string | null }) =>
      (await server().http('GET', '/me/data', { token })).body.history.length;

    it('keeps attempts through a restart, and sends them in order, so that each unlocks the next', async () => {
      const player = await server().player();
      const before = device(player.id, player.token);
      faults = Array(50).fill((response: ServerResponse) => response.destroy());
      const ids = [before.queue.add('lights', pressing('1', 4)), before.queue.add('lights', pressing('2', 0, 8))];
      await before.queue.flush();
      before.client.close();
      expect(before.errors[0]).toMatchObject({ code: 'unreachable' });
      expect(before.queue.pending.map(({ commandId }) => commandId)).toEqual(ids);

      faults = [];
      const after = device(player.id, player.token, before.storage);
      await eventually(() => expect(after.stored).toHaveLength(2));
      expect(after.stored).toMatchObject(['1', '2'].map((level) => ({ level, outcome: 'solved' })));
      expect([...new Set(sent)]).toEqual(ids);
      expect(after.storage.items.size).toBe(0);
    });

    it.each<[string, Fault]>([
      ['a lost answer', (response, forward) => forward().then(() => response.destroy())],
      ['a 500', problem(500, 'internal-error')],
      ['a 507', problem(507, 'store-full')],
      ['a 429', problem(429, 'rate-limited')],
      ['a server without the route', problem(404, 'route-not-found')],
      ["a proxy's 403", answer(403, 'text/html', '<h1>Forbidden</h1>')],
      ["a captive portal's 200", answer(200, 'application/json', '{}')],
    ])('tries again by itself after %s, under the same commandId', async (_, fault) => {
      const player = await server().player();
      const { queue, stored, refused, errors } = device(player.id, player.token);
      faults = [fault];
      const id = queue.add('lights', pressing('1', 4));
      await eventually(() => expect(stored).toHaveLength(1));
      expect([sent, refused, errors.length, await matchesOf(player)]).toEqual([[id, id], [], 1, 1]);
    });

    it('reports a refused attempt, and goes on to the next', async () => {
      const player = await server().player();
      const { queue, stored, refused } = device(player.id, player.token);
      const commandId = queue.add('lights', pressing('1', 0, 99));
      queue.add('lights', pressing('1', ...Array(1001).fill(0)));
      queue.add('lights', pressing('1', 4));
      await queue.flush();
      expect(refused).toMatchObject([
        { error: { code: 'illegal-move', move: { index: 1 } }, attempt: { commandId, ...pressing('1', 0, 99) } },
        { error: { code: 'too-large' } },
      ]);
      expect([stored.length, queue.pending]).toEqual([1, []]);
    });

    it('waits while the token has ended or is another player’s', async () => {
      const [player, other] = [await server().player(), await server().player()];
      const body = { name: 'Commuter', password: 'long enough' };
      await player.call(signUp, { body });
      const { client, queue, stored, errors, storage } = device(player.id, player.token);
      queue.add('lights', pressing('1'));
      await queue.flush();
      await player.call(signOut);
      queue.add('lights', pressing('1', 4));
      await queue.flush();
      expect(errors.at(-1)).toMatchObject({ code: 'invalid-token' });

      client.token = other.token;
      await queue.flush();
      expect(errors.at(-1)).toMatchObject({ code: 'other-player' });
      await device(other.id, other.token, storage).queue.flush();
      expect([queue.pending.length, await matchesOf(other)]).toEqual([1, 0]);

      client.token = (await server().visitor.call(signIn, { body })).token;
      await eventually(() => expect(stored[1]).toMatchObject({ outcome: 'solved', winnerId: player.id }));
    });

    it('stores each attempt once when two tabs share a storage', async () => {
      const player = await server().player();
      const one = device(player.id, player.token);
      const two = device(player.id, player.token, one.storage);
      for (const { queue } of [one, two, one]) queue.add('lights', pressing('1', 4));
      await Promise.all([one.queue.flush(), two.queue.flush()]);
      expect([await matchesOf(player), one.storage.items.size]).toEqual([3, 0]);
    });

    it('sets an unreadable queue aside', async () => {
      const player = await server().player();
      const key = `kibitz.offline.${player.id}`;
      const { queue, stored, errors, storage } = device(player.id, player.token, memoryStorage(new Map([[key, '[{']])));
      queue.add('lights', pressing('1', 4));
      await queue.flush();
      expect([stored.length, errors.length, [...storage.items]]).toEqual([1, 1, [[`${key}.damaged`, '[{']]]);
    });
  });
}
