import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY, HOUR, SECOND } from '#game/time';
import { DESIGNER_TOKEN } from '../support/api';
import { ManualClock } from '../support/clock';
import { project, testGame } from '../support/config';
import { eventually } from '../support/eventually';
import { kibitz } from '../support/process';
import { startTestServer, type TestServer } from '../support/server';
import { add, countdown, race, take } from '../support/studio-games';

const GAMES = ['./race.ts', './countdown.ts', 'mineseeker'];
const studio = project(GAMES, {
  'race.ts': race(),
  'countdown.ts': countdown(),
  'levels/a.json': '{"from": 4}',
});
const { config, folder: cwd } = studio;
const clock = new ManualClock(Date.now() - 30 * DAY);
let data = studio.data;
let server: TestServer | undefined;

const tokens: Record<string, string> = {};
const matches: Record<string, { id: string; game: string }> = {};
let ann: string;
let recorded: unknown;

const as = (name: string): any => server!.client(tokens[name]);
const get = async (path: string, token = DESIGNER_TOKEN) => (await server!.http('GET', path, { token })).body;
const run = async (...args: string[]) => {
  const { code, stdout, stderr } = await kibitz([...args, '--data', data], { cwd });
  expect({ code, stderr }).toMatchObject({ code: 0 });
  return stdout;
};

async function start() {
  server = await startTestServer({ config, data, clock, logLevel: 'silent' });
}
async function stop() {
  await server?.stop();
  server = undefined;
}

/** All that is shown of the finished matches. */
async function history() {
  const { games, achievements } = await get(`/players/${ann}`);
  return {
    replays: [await get(`/matches/${matches.won.id}/replay`), await get(`/matches/${matches.solved.id}/replay`)],
    list: (await get('/matches?status=finished')).items,
    difficulty: (await get('/analytics/countdown/difficulty')).items,
    career: await get('/me/games/countdown', tokens.ann),
    games,
    achievements,
  };
}

async function mover(match: object) {
  return (await as('ann').moves(match)).length > 0 ? as('ann') : as('bob');
}

beforeAll(async () => {
  await start();
  for (const name of ['ann', 'bob', 'cat']) {
    const player = await server!.player();
    tokens[name] = player.token!;
    ann ??= player.id;
  }
  matches.won = await as('ann').start('race');
  await as('bob').send(matches.won, { type: 'join' });
  for (const by of [2, 1, 2, 2, 1, 2]) await (await mover(matches.won)).send(matches.won, add(by));
  matches.solved = await as('ann').start('countdown', { level: 'a' });
  for (const move of [take(1), { type: 'undo' }, take(2), take(2)]) await as('ann').send(matches.solved, move);
  recorded = await history();
  expect(recorded).toMatchObject({ list: [{ status: 'finished' }, { status: 'finished' }] });
});
afterAll(stop);

describe('a game that leaves the configuration', () => {
  let turnEndsAt: number;
  const deadline = async () => {
    const { seats, turn } = (await get(`/matches/${matches.timed.id}`)).view;
    return Date.parse(seats[turn[0]].turnEndsAt);
  };

  beforeAll(async () => {
    matches.timed = await as('ann').start('race', { turnSeconds: 3600 });
    await as('bob').send(matches.timed, { type: 'join' });
    turnEndsAt = await deadline();
    matches.bot = await as('bob').start('race', { opponent: 'bot' });
    if ((await as('bob').moves(matches.bot)).length > 0) await as('bob').send(matches.bot, add(1));
    await as('cat').start('race');
    await stop();
    studio.list('mineseeker');
    await start();
  });

  it('is left out of lists, profiles and downloads, and keeps nobody from leaving', async () => {
    clock.advance(2 * DAY);
    const other = await as('ann').start('mineseeker');
    expect((await get('/matches')).items).toMatchObject([{ id: other.id }]);
    expect(await get('/me/turns', tokens.ann)).toEqual({ items: [] });
    expect(Object.keys((await get(`/players/${ann}`)).games)).toEqual(['mineseeker']);
    expect((await get('/me/data', tokens.ann)).history).toMatchObject([{ game: 'mineseeker' }]);
    expect(await get(`/matches/${matches.won.id}`)).toMatchObject({ code: 'match-not-found' });
    expect((await server!.http('DELETE', '/me', { token: tokens.cat })).status).toBeLessThan(300);
  });

  it('is kept by verify, export and import', async () => {
    await stop();
    expect(await run('verify')).toMatch(/The log is sound.*\n.*not in the configuration.*: race, countdown\./);
    expect((await kibitz(['replay', matches.won.id], { cwd })).stderr).toContain('"race" is not in the configuration');
    await run('export', 'all.jsonl');
    data = join(cwd, 'imported');
    await run('import', 'all.jsonl');
    studio.list(...GAMES);
    await start();
    await eventually(async () => expect(await deadline()).toBe(turnEndsAt + 2 * DAY), 15_000);
    expect(await history()).toEqual(recorded);
    await stop();
    data = studio.data;
  });

  it('is whole when it returns', async () => {
    await start();
    expect(await history()).toEqual(recorded);
  });

  it('goes on where it stopped: its bot moves, and its clocks were not running', async () => {
    await eventually(async () => expect(await as('bob').moves(matches.bot)).not.toEqual([]), 15_000);
    await eventually(async () => expect(await deadline()).toBe(turnEndsAt + 2 * DAY), 15_000);
    clock.advance(HOUR + SECOND);
    await eventually(async () => expect((await get(`/matches/${matches.timed.id}`)).outcome).toBe('timed-out'), 15_000);
  });
});

describe("a change to a move's code", () => {
  it('leaves every old replay, list and chart as it was through a rebuild, and applies to new moves', async () => {
    const before = await history();
    await stop();
    studio.write('race.ts', race().replace('total + by', 'total + 5 * by'));
    studio.write('countdown.ts', countdown().replace('left - by', 'Math.max(0, left - 2 * by)'));
    await run('rebuild');
    await start();
    expect(await history()).toEqual(before);
    expect(await get(`/matches/${matches.solved.id}/analysis`)).toMatchObject({ steps: [], gameChanged: true });
    const match = await as('ann').start('countdown', { level: 'a' });
    expect((await as('ann').send(match, take(1))).view.state).toEqual({ left: 2 });
  });
});

describe("a change to the state's shape, with a version and a migration", () => {
  const UNDOS = 60;
  const replay = async () => (await get(`/matches/${matches.solved.id}/replay`)).steps;
  let before: any[];

  beforeAll(async () => {
    await stop();
    studio.write('countdown.ts', countdown());
    await start();
    before = await replay();
    const solved = await as('bob').start('countdown', { level: 'a' });
    for (const by of [2, 2]) await as('bob').send(solved, take(by));
    // Enough events for a snapshot of the career, which holds that result and the open attempt.
    matches.open = await as('bob').start('countdown', { level: 'a' });
    for (let undo = 0; undo < UNDOS; undo++)
      for (const move of [take(1), { type: 'undo' }]) await as('bob').send(matches.open, move);
    await as('bob').send(matches.open, take(1));
    await stop();
    studio.write('countdown.ts', readFileSync(testGame('migrated.ts'), 'utf8'));
  });

  it('has the read models built again unasked, and old replays shown in the new shape', async () => {
    expect(await run('verify')).toContain('The next start rebuilds them');
    await start();
    const lifted = before.map((step) => ({ ...step, view: { ...step.view, state: { count: step.view.state } } }));
    expect(await replay()).toEqual(lifted);
    expect((await get(`/matches/${matches.solved.id}/analysis`)).players).toMatchObject([{ optimum: 2, wasted: 0 }]);
  });

  it('carries a running match on, and takes moves back across the change', async () => {
    const stateAfter = async (move: object) => (await as('bob').send(matches.open, move)).view.state;
    expect(await stateAfter(take(2))).toEqual({ count: { left: 1 } });
    expect(await stateAfter({ type: 'undo' })).toEqual({ count: { left: 3 } });
    expect(await stateAfter({ type: 'undo' })).toEqual({ count: { left: 4 } });
    expect(await stateAfter(take(2))).toEqual({ count: { left: 2 } });
    await stop();
    expect(await run('verify')).toContain('The read models equal a fresh fold');
  });

  it('keeps a server with the older code from moving in that match', async () => {
    studio.write('countdown.ts', countdown());
    await start();
    await expect(as('bob').send(matches.open, take(1))).rejects.toMatchObject({ code: 'game-outdated' });
  });

  it("uses a career's snapshot only for the version that saved it", async () => {
    const starsWhenNoneAreFolded = async (version: number) => {
      await stop();
      studio.write('kit.ts', countdown(`version: ${version}`));
      studio.write(
        'countdown.ts',
        "import game from './kit';\nexport default { ...game, career: { ...game.career, evolve: (bests) => bests } };",
      );
      await start();
      return (await get('/me/games/countdown', tokens.bob)).stars;
    };
    expect([await starsWhenNoneAreFolded(1), await starsWhenNoneAreFolded(3)]).toEqual([3, 0]);
  });
});
