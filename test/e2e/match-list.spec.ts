import { wordplay } from '#engines/wordplay/game';
import { DAY, MINUTE } from '#game/time';
import type { KibitzClient } from '#protocol/index';
import { getDifficulty, listMatches, previewRules } from '#protocol/routes';
import { EventStore } from '../../apps/server/src/store/event-store';
import type { TestPlayer } from '../support/api';
import { ManualClock } from '../support/clock';
import { drawnLevel, PAIRS, solvePairs } from '../support/collapse-play';
import { PLAY_ENDS, playedLog, shippedTable, simulated, storeAll } from '../support/played-log';
import { startTestServer, type TestServer } from '../support/server';

const ids = async (client: KibitzClient, query: object = {}) =>
  (await client.call(listMatches, { query })).items.map(({ id }) => id);

describe('the match list', () => {
  const clock = new ManualClock();
  let server: TestServer;
  let ada: TestPlayer;
  let bob: TestPlayer;
  let stranger: TestPlayer;
  const made = {} as Record<'duel' | 'waiting' | 'cancelled' | 'puzzle' | 'daily', string>;

  beforeAll(async () => {
    server = await startTestServer({ clock });
    [ada, bob, stranger] = await Promise.all([server.player('Ada'), server.player('Bob'), server.player()]);
    const start = async (name: keyof typeof made, player: TestPlayer, game: any, options = {}) => {
      clock.advance(MINUTE);
      const match = await player.start(game, options);
      made[name] = match.id;
      return match;
    };
    await bob.send(await start('duel', ada, 'mineseeker'), { type: 'join' });
    await start('waiting', ada, 'mineseeker');
    await bob.send(await start('cancelled', bob, 'mineseeker'), { type: 'resign' });
    await start('puzzle', ada, 'collapse', { level: 'w1_01' });
    await start('daily', bob, 'wordplay', { mode: 'daily' });
  });

  afterAll(() => server.stop());

  it('shows others only started duels, a player their own matches, and the designer all, the newest first', async () => {
    expect(await ids(server.visitor)).toEqual([made.duel]);
    expect(await ids(stranger)).toEqual([made.duel]);
    expect(await ids(stranger, { player: ada.id })).toEqual([made.duel]);
    expect(await ids(stranger, { game: 'collapse' })).toEqual([]);
    expect(await ids(ada)).toEqual([made.puzzle, made.waiting, made.duel]);
    expect(await ids(server.designer)).toEqual([made.daily, made.puzzle, made.cancelled, made.waiting, made.duel]);
  });

  it('lists each match as it now stands, with no more than its viewer may see', async () => {
    const duel = await ada.match<'mineseeker'>(made.duel);
    await (duel.view.turn === 'red' ? ada : bob).send(duel, { type: 'reveal', row: 7, col: 7 });
    for (const client of [server.visitor, bob, server.designer]) {
      const { items } = await client.call(listMatches);
      expect(items).toEqual(await Promise.all(items.map(({ id }) => client.match(id))));
      expect(items.at(-1)).toMatchObject({ seq: 2, players: [{ name: 'Ada' }, { name: 'Bob' }] });
    }
  });

  it.each([
    [{ game: 'mineseeker', status: 'playing' }, ['duel']],
    [{ level: 'w1_01' }, ['puzzle']],
    [{ mode: 'daily' }, ['daily']],
    [{ outcome: 'cancelled' }, ['cancelled']],
    [{ from: '2026-01-15T12:02:00Z', to: '2026-01-15T12:03:00Z' }, ['cancelled', 'waiting']],
    [{ population: 'simulated' }, []],
    [{ rulesVersion: 2 }, []],
    [{ level: "' or 1=1 --" }, []],
  ] as const)('filters by %j', async (query, names) => {
    expect(await ids(server.designer, query)).toEqual(names.map((name) => made[name]));
  });

  it.each([
    ['cursor=nonsense', 400, 'invalid-cursor'],
    ['game=chess', 400, 'unknown-game'],
    ['limit=0', 400, 'invalid-query'],
    ['game=collapse&slice=stars:stars%3D3', 403, 'designer-only'],
  ])('refuses %s', async (query, status, code) => {
    expect((await server.http('GET', `/matches?${query}`, { token: ada.token })).body).toMatchObject({ status, code });
  });

  it('keeps analytics from anyone but the designer', async () => {
    expect((await server.http('GET', '/analytics/collapse/difficulty')).status).toBe(401);
    expect((await server.http('GET', '/analytics/collapse/difficulty', { token: ada.token })).status).toBe(403);
  });
});

describe("a demo's visitors", () => {
  const clock = new ManualClock(PLAY_ENDS);
  let server: TestServer;
  let personal: string;

  async function everyPage(client: KibitzClient, query: object) {
    const all: string[] = [];
    for (let cursor: string | undefined; ;) {
      const { items, next } = await client.call(listMatches, { query: { ...query, cursor } });
      all.push(...items.map(({ id }) => id));
      if (!next) return all;
      cursor = next;
    }
  }

  beforeAll(async () => {
    server = await startTestServer({ clock, demo: true });
    await storeAll(server.app.get(EventStore), await playedLog(2));
    await server.http('POST', '/levels/collapse', {
      token: server.designer.token,
      body: drawnLevel('w1_01', 6, PAIRS),
    });
    personal = (await solvePairs(await server.player(), 'w1_01', 7)).id;
  });

  afterAll(() => server.stop());

  it('page through the simulated matches, and through a sample, with no gap and no repeat', async () => {
    const query = { game: 'collapse', population: 'simulated' };
    const all = await everyPage(server.designer, { ...query, limit: 200 });
    expect(all.length).toBeGreaterThan(7);
    expect(await everyPage(server.visitor, { game: 'collapse', limit: 7 })).toEqual(all);
    const sample = await everyPage(server.visitor, { ...query, limit: 7, sample: 1 });
    expect(sample.toSorted()).toEqual(all.toSorted());
    expect(sample).not.toEqual(all);
    expect(sample).not.toEqual(await everyPage(server.visitor, { ...query, sample: 2 }));
  });

  it('find no daily puzzle that is still being played somewhere', async () => {
    const table = shippedTable(wordplay, clock.now());
    const { id } = table.start(simulated('daily'), { mode: 'daily' }).value;
    await storeAll(server.app.get(EventStore), table.log);
    const query = { player: 'sim_daily' };
    expect([await ids(server.designer, query), await ids(server.visitor, query)]).toEqual([[id], []]);
    clock.advance(2 * DAY);
    expect(await ids(server.visitor, query)).toEqual([id]);
  });

  it("read people's numbers, and get the id of no person's puzzle", async () => {
    const params = { game: 'collapse' };
    const [level] = (await server.visitor.call(getDifficulty, { params })).items;
    expect(level!.players).toBe(1);
    const query = { ...params, slice: level!.slice };
    expect([await ids(server.designer, query), await ids(server.visitor, query)]).toEqual([[personal], []]);

    const request = { params, body: { changes: { par: { w1_01: 7 } } } };
    expect(await server.designer.call(previewRules, request)).toMatchObject({ changed: [{ id: personal }] });
    expect(await server.visitor.call(previewRules, request)).toMatchObject({ changedMatches: 1, changed: [] });
  });
});
