import { closeSync, cpSync, existsSync, openSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import Sqlite from 'better-sqlite3';
import { GAMES } from '#engines/registry';
import { getBonuses, getMe, listMatches } from '#protocol/routes';
import { Projections } from '../../apps/server/src/projections/projections';
import { EventStore } from '../../apps/server/src/store/event-store';
import { openStore } from '../../apps/server/src/store/open-store';
import { rebuild } from '../../apps/server/src/upkeep/rebuild';
import { removeFolder, tempFolder } from '../support/api';
import { ManualClock } from '../support/clock';
import { eventually } from '../support/eventually';
import { PLAY_ENDS, playedLog, storeAll } from '../support/played-log';
import { kibitz } from '../support/process';
import { startTestServer, type TestServer } from '../support/server';

const original = tempFolder();
let data: string;
let server: TestServer | undefined;
let token: string;
let charts: object[];

async function serve(folder = data) {
  server = await startTestServer({ data: folder, clock: new ManualClock(PLAY_ENDS), logLevel: 'silent' });
  return server;
}

async function stop() {
  await server?.stop();
  server = undefined;
}

async function chartsOf({ app, designer }: TestServer) {
  await app.get(Projections).caughtUp();
  const query = { population: 'simulated' } as const;
  const bonuses = GAMES.map(({ id }) => designer.call(getBonuses, { params: { game: id }, query }));
  return Promise.all([designer.call(listMatches, { query }), ...bonuses]);
}

function tamper(file: string, statement: string) {
  const sqlite = new Sqlite(join(data, file));
  sqlite.exec(statement);
  sqlite.close();
}

function scribbleOver(file: string) {
  const descriptor = openSync(file, 'r+');
  writeSync(descriptor, Buffer.alloc(statSync(file).size - 4096, 0xa5), 0, undefined, 4096);
  closeSync(descriptor);
}

async function metric({ url }: TestServer, name: string) {
  const text = await (await fetch(`${url}/metrics`)).text();
  return Number(new RegExp(`^kibitz_projection_${name} (.*)$`, 'm').exec(text)![1]);
}

const run = (command: string) => kibitz([command, '--data', data]);

beforeAll(async () => {
  const first = await serve(original);
  await storeAll(first.app.get(EventStore), await playedLog(2));
  token = (await first.player('Ada')).token!;
  charts = await chartsOf(first);
  await stop();
});

beforeEach(() => cpSync(original, (data = tempFolder()), { recursive: true }));

afterEach(async () => {
  await stop();
  removeFolder(data);
});

afterAll(() => removeFolder(original));

describe('kibitz verify and rebuild', () => {
  it('name each wrong, missing and extra row, and mend them without touching accounts', async () => {
    tamper(
      'read-models.db',
      `update first_attempts set hints = hints + 1 where level = 'w1_01';
       delete from audience where game = 'wordplay';
       insert into match_players values ('nobody', 0, 'nothing', 1, 0, null)`,
    );
    const faulty = await run('verify');
    expect(faulty.code).toBe(1);
    expect(faulty.stderr).toMatch(/first_attempts \(collapse, simulated, w1_01, .*\): the log gives another hints/);
    expect(faulty.stderr).toContain('audience (wordplay, simulated, sim_0-0): the row is missing');
    expect(faulty.stderr).toContain('match_players (nobody, 0, nothing): the log gives no such row');

    expect(await run('rebuild')).toMatchObject({ code: 0, stdout: expect.stringMatching(/from \d+ events/) });
    const running = await serve();
    expect(await chartsOf(running)).toEqual(charts);
    expect((await running.client(token).call(getMe)).player.name).toBe('Ada');
    expect(await run('verify')).toMatchObject({ code: 0, stdout: expect.stringContaining('equal a fresh fold') });
    expect(await run('rebuild')).toMatchObject({ code: 1, stderr: expect.stringContaining('is in use') });
  });

  it('refuse a folder that holds no log', async () => {
    const { code, stderr } = await kibitz(['verify', '--data', join(data, 'mistyped')], { cwd: data });
    expect([code, stderr]).toEqual([1, expect.stringContaining('There is no Kibitz data')]);
  });
});

describe('a rebuild on several threads', () => {
  async function rebuildOn(threads: number, progress = () => {}) {
    const store = await openStore({ data });
    const problems: string[] = [];
    const report = { progress, problem: (text: string) => void problems.push(text) };
    return { ...(await rebuild({ data }, store, report, threads).finally(() => store.close())), problems };
  }

  const schemaOf = (folder: string) => {
    const sqlite = new Sqlite(join(folder, 'read-models.db'));
    const statements = sqlite.prepare('select sql from sqlite_schema order by name').pluck().all();
    sqlite.close();
    return statements;
  };

  it('gives the rows and indexes of a server that followed the log, whatever an earlier one left behind', async () => {
    cpSync(join(data, 'log.db'), join(data, 'rebuilding/1/read-models.db'));
    const { events, problems } = await rebuildOn(3);
    expect(problems).toEqual([]);
    expect(existsSync(join(data, 'rebuilding'))).toBe(false);
    expect(schemaOf(data)).toEqual(schemaOf(original));
    expect(await run('verify')).toMatchObject({ code: 0, stdout: expect.stringContaining(`${events} events`) });

    const running = await serve();
    expect(await chartsOf(running)).toEqual(charts);
    expect(await metric(running, 'events_total')).toBe(0);
  });

  it("reports every thread's problems", async () => {
    tamper(
      'log.db',
      `update appends set body = '[' where position in (select max(position) from appends group by stream)`,
    );
    const alone = await rebuildOn(1);
    expect(alone.problems.length).toBeGreaterThan(3);
    expect((await rebuildOn(3)).problems.sort()).toEqual(alone.problems.sort());
  });

  it('leaves the old read models as they were when it fails', async () => {
    const fail = () => {
      throw new Error('No room.');
    };
    await expect(rebuildOn(1, fail)).rejects.toThrow('No room.');
    expect(existsSync(join(data, 'rebuilding'))).toBe(false);
    expect((await run('verify')).code).toBe(0);
  });
});

describe('a server', () => {
  it.each([
    [
      'is no database',
      (file: string) => writeFileSync(file, 'Not a database, though long enough to be taken for one.'),
    ],
    ['has lost its pages', scribbleOver],
    ['holds a state that is not JSON', () => tamper('read-models.db', `update match_states set state = '{'`)],
    [
      'is ahead of the log',
      () => tamper('read-models.db', `update projection_checkpoint set position = '999999'; delete from matches`),
    ],
  ])('rebuilds a read-model file that %s', async (_, damage) => {
    damage(join(data, 'read-models.db'));
    const running = await serve();
    await eventually(async () => expect(await chartsOf(running)).toEqual(charts));
  });

  it('loses one match alone to a damaged append, and says so', async () => {
    tamper(
      'log.db',
      `update appends set body = '[' where position = (select min(position) from appends where stream like 'mineseeker-%' and revision > 20)`,
    );
    expect(await run('verify')).toMatchObject({ code: 1, stderr: expect.stringContaining('the append is damaged') });
    removeFolder(join(data, 'read-models.db'));

    const running = await serve();
    const [, ...bonuses] = await chartsOf(running);
    const lost = bonuses.map(({ matches }: any, index) => (charts[index + 1] as any).matches - matches);
    expect(lost).toEqual(GAMES.map(({ id }) => (id === 'mineseeker' ? 1 : 0)));
    expect(await metric(running, 'faults_total')).toBeGreaterThan(0);
  });

  it('plays on while the projector is stuck, shows the lag, and catches up', async () => {
    const running = await serve();
    const projections = running.app.get(Projections);
    await projections.caughtUp();
    const blocker = new Sqlite(join(data, 'read-models.db')).exec('begin immediate');
    const player = await running.player();
    const match = await player.start('collapse', { level: 'w1_01' });
    expect(await player.send(match, { type: 'quit' })).toMatchObject({ status: 'finished' });
    const bonuses = () => running.designer.call(getBonuses, { params: { game: 'collapse' } });
    expect(await bonuses()).toMatchObject({ behind: true, matches: 0 });
    await eventually(async () => expect(await metric(running, 'lag_seconds')).toBeGreaterThan(0.5));

    blocker.close();
    await projections.caughtUp();
    expect(await bonuses()).toMatchObject({ behind: false, matches: 1 });
    await eventually(async () => expect(await metric(running, 'lag_seconds')).toBe(0));
  });

  it("starts another projector when the first one's thread dies", async () => {
    const listening = jest.spyOn(Worker.prototype, 'on');
    const running = await serve();
    const thread = listening.mock.contexts[0] as Worker;
    listening.mockRestore();
    await running.app.get(Projections).caughtUp();
    await thread.terminate();

    const player = await running.player();
    const { id } = await player.start('mineseeker');
    await running.app.get(Projections).caughtUp();
    expect((await player.call(listMatches, { query: { status: 'waiting' } })).items).toMatchObject([{ id }]);
    expect(await metric(running, 'failures_total')).toBe(1);
  });
});
