import { parse } from 'csv-parse/sync';
import { wilson } from '#analytics/index';
import { seededRandom } from '#game/random';
import { DAY, HOUR, isoTime, MINUTE } from '#game/time';
import * as routes from '#protocol/routes';
import { Projections } from '../../apps/server/src/projections/projections';
import { DESIGNER_TOKEN } from '../support/api';
import { ManualClock } from '../support/clock';
import { drawnLevel, PAIRS, quit, solvePairs } from '../support/collapse-play';
import { project, testGame } from '../support/config';
import { csvOf, reportedApi, reportedGames } from '../support/reported';
import { startTestServer, type TestServer } from '../support/server';
import { seatAll } from '../support/tables';

/** Retention, activity and leaving through the real API, on known play. Each test goes on from the one before. */
export function retentionContract(newDatabase: () => Promise<string | undefined>) {
  const clock = new ManualClock(Date.UTC(2026, 0, 15, 23));
  let server: TestServer;

  /** The answer, held to the route's schema. */
  async function ask(route: any, game: string, query: object = {}): Promise<any> {
    await server.app.get(Projections).caughtUp();
    return route.response.parse(await server.designer.call(route, { params: { game }, query }));
  }
  const curve = async (game: string, query = {}) =>
    (await ask(routes.getRetention, game, query)).days.flatMap(({ players, returned }: any) =>
      players > 0 ? `${returned}/${players}` : [],
    );
  const activity = async (game: string, query = {}) =>
    (await ask(routes.getActivity, game, query)).items.map(
      (day: any) => `${day.date.slice(5)} ${day.active} ${day.new}`,
    );
  const behind = async (game: string, slice: string, filter = {}): Promise<any[]> =>
    (
      await server.designer.call(routes.listMatches, {
        query: { game, slice, population: 'human', limit: 200, ...filter },
      })
    ).items;
  const idsBehind = async (...asked: Parameters<typeof behind>) => (await behind(...asked)).map(({ id }) => id).sort();
  const csv = async (path: string): Promise<any[]> =>
    parse((await server.http('GET', `${path}format=csv`, { token: DESIGNER_TOKEN })).text, {
      bom: true,
      columns: true,
    });
  const publishLevel = (id: string, rows = PAIRS) =>
    server.designer.call(routes.publishLevels, { params: { game: 'collapse' }, body: drawnLevel(id, 6, rows) });
  const take = (player: any, table: object) => player.send(table, { type: 'take', count: 1 });

  beforeAll(async () => {
    const games = ['collapse', 'mineseeker', testGame('nim.ts'), testGame('guess.ts')];
    const { config } = project([...games, ...reportedGames('model', 'cliff', 'timeless')]);
    server = await startTestServer({ clock, config, databaseUrl: await newDatabase() });
  });

  afterAll(() => server.stop());

  describe('play on the server', () => {
    let [ann, bob, cy, dee]: any[] = [];
    const ids: Record<string, string> = {};

    beforeAll(async () => {
      [ann, bob, cy, dee] = await Promise.all([1, 2, 3, 4].map(() => server.player()));
      for (const level of ['w1_01', 'w1_02']) await publishLevel(level);
      // Thursday 15 January.
      await solvePairs(ann, 'w1_01', 6);
      await quit(bob, 'w1_01');
      ids.bobLast = (await quit(bob, 'w1_01')).id;
      await quit(cy, 'w1_01');
      const duel = await seatAll([ann, bob], 'nim');
      await take(ann, duel);
      await cy.start('nim');
      await cy.start('mineseeker', { opponent: 'bot' });
      await solvePairs(server.designer, 'w1_01', 6);
      await ann.start('guess');

      clock.advance(2 * HOUR);
      const body = { baseVersion: 1, changes: { twoStarSlack: 1 }, note: 'Stricter' };
      await server.designer.call(routes.publishRules, { params: { game: 'collapse' }, body });
      await take(bob, duel);
      ids.annBack = (await quit(ann, 'w1_02')).id;
      ids.annLast = (await quit(ann, 'w1_02')).id;
      ids.deeFirst = (await solvePairs(dee, 'w1_01', 6)).id;
    });

    it('takes a day that is not over for unknown', async () => {
      const { days, cohorts } = await ask(routes.getRetention, 'collapse');
      expect(days).toHaveLength(31);
      expect(days[0]).toMatchObject({ day: 0, players: 3, returned: 3 });
      expect(days[1]).toMatchObject({ day: 1, players: 0, returned: 0, rate: null });
      expect(cohorts).toMatchObject([
        { date: '2026-01-15', players: 3, days: [{ day: 0 }] },
        { date: '2026-01-16', players: 1, days: [] },
      ]);
      expect((await ask(routes.getActivity, 'collapse')).items).toMatchObject([
        { date: '2026-01-15', active: 3, new: 3, finished: true },
        { date: '2026-01-16', active: 2, new: 1, finished: false },
      ]);
      expect(await activity('guess')).toEqual(['01-15 1 1']);
    });

    it('counts both seats, then each on the days of their moves, and neither bots nor a table that waits', async () => {
      expect(await activity('nim')).toEqual(['01-15 2 2', '01-16 1 0']);
      expect(await activity('mineseeker')).toEqual([]);
      expect(await activity('mineseeker', { population: 'simulated' })).toEqual(['01-15 1 1']);
      expect(await activity('collapse', { population: 'playtest' })).toEqual(['01-15 1 1']);
    });

    it("counts exactly day N, and dates an upload by the device's times", async () => {
      clock.advance(3 * DAY);
      const at = isoTime(clock.now() - 2 * DAY);
      // It ends in a quit that has no time, on the 19th.
      const moves = [{ type: 'push', x: 0, y: 0, direction: 'right', at }];
      const body = { game: 'collapse', commandId: 'upload', level: 'w1_01', startedAt: at, moves };
      ids.cyLast = (await server.http('POST', '/matches/offline', { token: cy.token, body })).body.id;
      expect(await activity('collapse')).toEqual(['01-15 3 3', '01-16 2 1', '01-17 1 0', '01-18 0 0']);
      expect(await curve('collapse')).toEqual(['4/4', '1/4', '1/4', '0/3']);
      expect((await ask(routes.getRetention, 'collapse')).days[1]).toMatchObject({ rate: 0.25, ...wilson(1, 4) });
      expect(await curve('nim')).toEqual(['2/2', '1/2', '0/2', '0/2']);
    });

    it('filters players by their first play, so that nobody old looks new', async () => {
      expect(await curve('collapse', { from: '2026-01-16' })).toEqual(['1/1', '0/1', '0/1']);
      expect(await curve('collapse', { rulesVersion: 2 })).toEqual(['1/1', '0/1', '0/1']);
      expect(await activity('collapse', { from: '2026-01-16', to: '2026-01-17' })).toEqual(['01-16 2 1', '01-17 1 0']);
      for (const filter of [{ to: '2026-01-15' }, { rulesVersion: 1 }]) {
        expect(await curve('collapse', filter)).toEqual(['3/3', '1/3', '1/3', '0/3']);
        const { days } = await ask(routes.getRetention, 'collapse', filter);
        expect(await idsBehind('collapse', days[1].slice, filter)).toEqual([ids.annBack]);
      }
      const [, day] = (await ask(routes.getActivity, 'collapse')).items;
      expect(await idsBehind('collapse', day.slice)).toEqual([ids.annBack, ids.deeFirst].sort());
      expect(await idsBehind('collapse', day.newSlice)).toEqual([ids.deeFirst]);
      expect(await idsBehind('collapse', day.returningSlice)).toEqual([ids.annBack]);
    });

    it('marks changes, and exports each table', async () => {
      for (const route of [routes.getRetention, routes.getActivity]) {
        const mark = { at: '2026-01-16T01:00:00.000Z', kind: 'rules', label: 'Version 2', note: 'Stricter' };
        expect((await ask(route, 'collapse')).marks).toContainEqual(mark);
      }
      const path = '/analytics/collapse';
      expect((await csv(`${path}/retention?days=2&`)).map(({ rate }) => rate)).toEqual(['1', '0.25', '0.25']);
      expect((await csv(`${path}/retention?table=cohorts&cohort=week&`)).at(-1)).toMatchObject({
        ...{ cohort: '2026-01-12', cohortPlayers: '4', day: '3', players: '3', returned: '0' },
      });
      expect((await csv(`${path}/activity?`))[1]).toMatchObject({ date: '2026-01-16', active: '2', new: '1' });
      expect((await csv(`${path}/leaving?`))[0]).toMatchObject({ level: 'w1_01', players: '0', pending: '4' });
    });

    it('says where each left once seven whole days have passed, across the boards of a level', async () => {
      const levels = async () => (await ask(routes.getLeaving, 'collapse')).items.slice(0, 2);
      clock.advance(4 * DAY);
      expect(await levels()).toMatchObject([
        { players: 3, pending: 1, left: 1, leftUncleared: 1 },
        { players: 0, pending: 1, left: 0, rate: null },
      ]);
      clock.advance(DAY);
      // Cy's upload came only five days ago.
      const [first, second] = await levels();
      expect(first).toMatchObject({ players: 4, pending: 0, leftUncleared: 1, leftCleared: 1, ...wilson(2, 4) });
      expect(await idsBehind('collapse', first.unclearedSlice)).toEqual([ids.bobLast]);
      expect(await idsBehind('collapse', first.clearedSlice)).toEqual([ids.deeFirst]);
      expect(await idsBehind('collapse', second.slice)).toEqual([ids.annLast]);

      await publishLevel(
        'w1_01',
        PAIRS.map((row) => `${row}.`),
      );
      const again = await quit(dee, 'w1_01');
      expect((await levels())[0]).toMatchObject({ players: 4, pending: 0, leftUncleared: 1, leftCleared: 0 });
      clock.advance(8 * DAY);
      const [later] = await levels();
      expect(later).toMatchObject({ players: 4, leftUncleared: 2, leftCleared: 1 });
      expect(await idsBehind('collapse', later.slice)).toEqual([ids.bobLast, ids.cyLast, again.id].sort());
      expect(await behind('collapse', later.playersSlice)).toHaveLength(4);
    });

    it.each([
      ['/analytics/nim/leaving', 404, 'no-levels'],
      ['/analytics/nim/retention?days=0', 400, 'invalid-query'],
      ['/analytics/nim/retention?cohort=month', 400, 'invalid-query'],
      ['/analytics/nim/activity?from=2026-02-01&to=2026-01-01', 400, 'invalid-query'],
      ['/matches?game=nim&slice=returned:day%3Dsoon', 400, 'invalid-slice'],
    ])('refuses %s', async (path, status, code) => {
      expect((await server.http('GET', path, { token: DESIGNER_TOKEN })).body).toMatchObject({ status, code });
    });
  });

  describe('reported play', () => {
    const START = Date.UTC(2025, 5, 2);
    type Attempt = { player: string; level: number; won: number; time: number };
    const upload = (game: string, attempts: Attempt[]) =>
      reportedApi(server, game).upload(csvOf(attempts.map(Object.values)));

    async function expectModel(attempts: Attempt[]) {
      const dayOf = ({ time }: Attempt) => Math.floor((time - START) / DAY);
      const latest = Math.max(...attempts.map(dayOf));
      const players = [...new Set(attempts.map(({ player }) => player))].map((id) => {
        const own = attempts.filter(({ player }) => player === id).sort((one, other) => one.time - other.time);
        return { own, began: dayOf(own[0]!), days: own.map(dayOf), last: own.at(-1)! };
      });
      const curveOf = (some: typeof players) =>
        Array.from({ length: 31 }, (_, day) => {
          const over = some.filter(({ began }) => began + day <= latest);
          return {
            day,
            players: over.length,
            returned: over.filter((one) => one.days.includes(one.began + day)).length,
          };
        });
      const { days, cohorts } = await ask(routes.getRetention, 'model', { cohort: 'week' });
      expect(days).toMatchObject(curveOf(players));
      const secondWeek = curveOf(players.filter(({ began }) => began >= 7 && began < 14));
      expect(cohorts[1]).toMatchObject({ date: '2025-06-09', days: secondWeek.filter((day) => day.players > 0) });

      const { items: dates } = await ask(routes.getActivity, 'model');
      expect(dates).toMatchObject(
        Array.from({ length: latest + 1 }, (_, day) => ({
          active: players.filter((one) => one.days.includes(day)).length,
          new: players.filter(({ began }) => began === day).length,
        })),
      );

      const { items: levels } = await ask(routes.getLeaving, 'model');
      expect(levels).toMatchObject(
        [1, 2, 3].map((level) => {
          const reached = players.filter(({ own }) =>
            own.some((one) => one.level === level && dayOf(one) + 7 <= latest),
          );
          const left = reached.filter(({ last }) => last.level === level && dayOf(last) + 7 <= latest);
          const cleared = left.filter(({ own }) => own.some((one) => one.level === level && one.won));
          return { players: reached.length, left: left.length, leftCleared: cleared.length };
        }),
      );

      const numbers = [
        ...[days[1], days[7], cohorts[1].days[2]].map((day) => [day.slice, day.returned]),
        [cohorts[1].slice, cohorts[1].players],
        [dates[5].slice, dates[5].active],
        [dates[5].newSlice, dates[5].new],
        [levels[1].playersSlice, levels[1].players],
        [levels[1].unclearedSlice, levels[1].leftUncleared],
        [levels[1].clearedSlice, levels[1].leftCleared],
      ];
      for (const [slice, count] of numbers) {
        const whose = (await behind('model', slice)).map((match) => match.players[0].id);
        expect([slice, count > 0, whose.length, new Set(whose).size]).toEqual([slice, true, count, count]);
      }
    }

    it('agrees with a plain list of attempts, whichever file comes first and after one is withdrawn', async () => {
      const random = seededRandom(3);
      const fileOf = (days: number) =>
        Array.from({ length: 300 }, () => ({
          player: `u${random.below(150)}`,
          level: 1 + random.below(3),
          won: random.below(2),
          time: START + random.below(days * 24 * 60) * MINUTE,
        }));
      const [long, short] = [fileOf(28), fileOf(18)];
      const { id } = await upload('model', long);
      await upload('model', short);
      await expectModel([...long, ...short]);
      await reportedApi(server, 'model').withdraw(id);
      await expectModel(short);
    });

    it('lists the level where many leave, and not the last, which they finish', async () => {
      const attempts = Array.from({ length: 100 }, (_, n) =>
        // One time for all, so that only the order of the file tells which level came last.
        [1, 2, 3, 4, 5].slice(0, n < 40 ? 3 : 5).map((level) => ({ player: `u${n}`, level, won: 1, time: START })),
      ).flat();
      const concerns = async () => (await ask(routes.getAttention, 'cliff')).items;
      await upload('cliff', [...attempts, { player: 'wrong clock', level: 1, won: 1, time: clock.now() + 9 * DAY }]);
      expect(await curve('cliff')).toEqual(['100/100']);
      expect(await concerns()).toEqual([]);
      await upload('cliff', [{ player: 'late', level: 1, won: 1, time: START + 7 * DAY }]);
      expect(await concerns()).toMatchObject([{ kind: 'leaving', level: '3', value: 0.4, expected: 0, players: 100 }]);
      for (const [kind, count] of [
        ['leaving', 1],
        ['spike', 0],
      ] as const) {
        expect((await ask(routes.getAttention, 'cliff', { kind })).items).toHaveLength(count);
      }
      expect((await ask(routes.getLeaving, 'cliff')).items[4]).toMatchObject({ last: true, rate: 1, flagged: false });
    });

    it('names the missing field when no attempt has a time', async () => {
      await reportedApi(server, 'timeless').upload(csvOf([['u1', 1, 1]], 'player,level,won'));
      for (const route of [routes.getRetention, routes.getActivity, routes.getLeaving]) {
        expect((await ask(route, 'timeless')).missingFields).toContain('time');
      }
      expect([await curve('timeless'), await activity('timeless')]).toEqual([[], []]);
    });
  });
}
