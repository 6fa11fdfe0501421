import { execFileSync } from 'node:child_process';
import { DAY, HOUR, MINUTE, SECOND } from '#game/time';
import { Projections } from '../../apps/server/src/projections/projections';
import { EventStore, StoreUnavailable } from '../../apps/server/src/store/event-store';
import { Workers } from '../../apps/server/src/workers/workers';
import { DESIGNER_TOKEN } from '../support/api';
import { ManualClock } from '../support/clock';
import { startDuel } from '../support/duel';
import { eventually } from '../support/eventually';
import { startTestServer, type TestServer } from '../support/server';
import { openSocket } from '../support/socket';

const clock = new ManualClock();
let server: TestServer;

// No deadline falls, so that only the metric's own rules can take a match out of play.
beforeAll(async () => (server = await startTestServer({ clock, schedules: false })));
afterEach(() => jest.restoreAllMocks());
afterAll(() => server.stop());

/** The series whose names begin so, by the rest of their names. */
async function scrape(prefix: string) {
  const response = await fetch(`${server.url}/metrics`);
  expect(response.status).toBe(200);
  const lines = (await response.text()).split('\n').filter((line) => line.startsWith(`kibitz_${prefix}`));
  const pairs = lines.map((line) => line.slice(`kibitz_${prefix}`.length).split(' '));
  return Object.fromEntries(pairs.map(([labels, value]) => [labels, Number(value)]));
}

const metric = async (name: string) => (await scrape(name))[''];

it('counts a player once however many sockets they have, and neither visitors nor the designer', async () => {
  const [one, other] = [await server.player(), await server.player()];
  const tokens = [one.token, one.token, other.token, null, DESIGNER_TOKEN];
  const sockets = await Promise.all(tokens.map((token) => openSocket(server.url, token)));
  expect([await metric('sockets'), await metric('players_online')]).toEqual([5, 2]);
  for (const socket of sockets.slice(1)) socket.close();
  await eventually(async () => expect([await metric('sockets'), await metric('players_online')]).toEqual([1, 1]));
  sockets[0].close();
});

it("counts a refusal, and a failure that is the server's, apart", async () => {
  const duel = await startDuel(server);
  const send = (id: string, { token }) =>
    server.http('POST', `/matches/${id}/commands`, { token, body: { commandId: 'move', ...duel.nextMove() } });
  expect((await send(duel.id, duel.waiter())).status).toBe(409);
  jest.spyOn(server.app.get(EventStore), 'append').mockRejectedValue(new StoreUnavailable('Away'));
  expect((await send(duel.id, duel.mover())).status).toBe(503);

  expect(await scrape('commands_refused_total')).toEqual({ '{game="mineseeker",code="not-your-turn"}': 1 });
  expect(await scrape('commands_failed_total')).toMatchObject({ '{game="mineseeker"}': 1, '{game="collapse"}': 0 });
  expect(await scrape('command_seconds_count')).toMatchObject({ '{game="mineseeker"}': 2, '{game="collapse"}': 0 });
});

it('is not ready while the log cannot be read', async () => {
  expect(await metric('ready')).toBe(1);
  jest.spyOn(server.app.get(EventStore), 'head').mockRejectedValue(new StoreUnavailable('Away'));
  expect(await metric('ready')).toBe(0);
});

it('says how full the disk is, as df does', async () => {
  const percent = Number(/(\d+)%/.exec(execFileSync('df', ['-P', server.settings.data], { encoding: 'utf8' }))![1]);
  expect(Math.abs(100 * (await metric('log_disk_used_ratio')) - percent)).toBeLessThan(2);
});

describe('matches in play', () => {
  const of = (game: string, population = 'human') => `{game="${game}",population="${population}"}`;

  async function expectInPlay(after: number, expected: object) {
    await server.app.get(Projections).caughtUp();
    clock.advance(after);
    await eventually(async () => {
      const series = Object.entries(await scrape('matches_in_play'));
      expect(series).toHaveLength(9);
      expect(Object.fromEntries(series.filter(([, count]) => count > 0))).toEqual(expected);
    }, 20_000);
  }

  it('are those unfinished, played lately and begun within a day, by game and population', async () => {
    await expectInPlay(DAY, {});
    const player = await server.player();
    await startDuel(server);
    const resigned = await startDuel(server);
    await resigned.blue.send(resigned, { type: 'resign' });
    await player.start('mineseeker');
    await player.start('mineseeker', { opponent: 'bot' });
    await server.designer.start('collapse', { level: 'w1_01' });
    const attempt = await player.start('collapse', { level: 'w1_01' });
    const duels = { [of('mineseeker')]: 1, [of('mineseeker', 'simulated')]: 1 };
    const push = () => player.send(attempt, { type: 'push', x: 1, y: 1, direction: 'left' });
    const goOn = () => push().then(() => player.send(attempt, { type: 'undo' }));

    await expectInPlay(4 * MINUTE, { ...duels, [of('collapse')]: 1, [of('collapse', 'playtest')]: 1 });
    await expectInPlay(2 * MINUTE, duels);
    await expectInPlay(HOUR, {});
    await goOn();
    await expectInPlay(MINUTE, { [of('collapse')]: 1 });
    clock.advance(DAY);
    await goOn();
    await expectInPlay(MINUTE, {});
  });

  it('are counted once for many scrapes, and left out when the count fails or never ends', async () => {
    await expectInPlay(DAY, {});
    let fail!: (error: Error) => void;
    const run = jest.spyOn(server.app.get(Workers), 'run').mockReturnValue(new Promise((_, reject) => (fail = reject)));
    const series = async () => Object.keys(await scrape('matches_in_play')).length;
    expect(await series()).toBe(9);
    expect(run).not.toHaveBeenCalled();

    clock.advance(5 * SECOND);
    expect(await Promise.all([series(), series()])).toEqual([9, 9]);
    clock.advance(MINUTE);
    expect(await series()).toBe(0);
    expect(run).toHaveBeenCalledTimes(1);
    fail(new Error('Away'));
    expect(await series()).toBe(0);

    run.mockRestore();
    await expectInPlay(MINUTE, {});
  });
});
