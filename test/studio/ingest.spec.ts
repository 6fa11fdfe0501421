import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openStore } from '../../apps/server/src/store/open-store';
import { DESIGNER_TOKEN } from '../support/api';
import { project } from '../support/config';
import { KIBITZ, kibitz, spawnServer, type SpawnedServer } from '../support/process';
import { csvOf, reportedApi, reportedGames } from '../support/reported';

const rows = Array.from({ length: 100 }, (_, n) => [`u${n}`, 'Cellar', n < 80, 10 + n]);
const HEADER = 'user,Level,Won,steps';
const LONG = 60_000;
const studio = project(reportedGames('tiles', 'long'), {
  'early.csv': csvOf(rows.slice(0, 60), HEADER),
  'late.csv': csvOf(rows.slice(40), HEADER),
  'bad.csv': csvOf([['x', 'Cellar', 'perhaps', 1]], HEADER),
  'pars.csv': 'level,par\nCellar,19\nTotal,19\n',
  'long.csv': csvOf(Array.from({ length: LONG }, (_, n) => [n % 1000, n % 7, n % 2, ''])),
  'other.json': JSON.stringify({ games: reportedGames('other') }),
});
const env = { KIBITZ_DESIGNER_TOKEN: DESIGNER_TOKEN };
const run = (words: string, input?: string) => kibitz(words.split(' '), { cwd: studio.folder, env, input });
const TILES = '--game tiles --column player=user --column MOVES=steps';
const fails = (words: string) => ({ code: 1, stderr: expect.stringContaining(words) });

describe('without a server', () => {
  it('says what is wrong before it makes a data folder', async () => {
    const answers = await Promise.all([
      run('ingest early.csv --game tile'),
      run('ingest nowhere.csv --game tiles'),
      run('ingest early.csv --game tiles --column score=steps'),
      run('ingest early.csv --game tiles --dry-run'),
    ]);
    expect(answers).toMatchObject(
      [
        '{"id":"tile","title":"Its title","reported":true}',
        'no file at nowhere.csv',
        'one of player',
        '--column player=user',
      ].map(fails),
    );
    const { stdout } = await run(`ingest early.csv late.csv ${TILES} --dry-run`);
    expect(stdout).toMatch(/Would add 60 attempts\.[^]*Would add 40 attempts; 20 duplicates\./);
    expect(existsSync(studio.data)).toBe(false);
  });

  it('stores none of several files if one is bad, and then goes from files to wrong pars', async () => {
    expect(await run(`ingest early.csv bad.csv ${TILES}`)).toMatchObject(fails('bad.csv: 1 row of 1 cannot be read'));
    const { stdout, stderr } = await run(`ingest early.csv late.csv ${TILES} --pars pars.csv`);
    expect(stdout).toMatch(/Added 60 attempts\.[^]*Added 40 attempts; 20 duplicates\./);
    expect(stdout).toContain('These pars are wrong:\n  Cellar: par 19 is made by 10%; par 59 would be made by 50%');
    expect(stdout).toContain('match no level yet:\n  Total\n');
    expect(stderr).toContain('100% (120/120 rows)');
  });

  it('tells repeats from the log alone when the read models are gone', async () => {
    rmSync(join(studio.data, 'read-models.db'));
    const { stdout } = await run(`ingest - ${TILES} --dry-run`, csvOf(rows, HEADER));
    expect(stdout).toContain('Would add 0 attempts; 100 duplicates.');
  });
});

describe('beside a server', () => {
  let server: SpawnedServer;
  beforeAll(async () => (server = await spawnServer({ config: studio.config, data: studio.data })));
  afterAll(() => server.stop());

  it('finishes an ingest that was killed', async () => {
    const { ingests, difficulty } = reportedApi(server, 'long');
    const words = [KIBITZ, 'ingest', 'long.csv', '--game', 'long'];
    const child = spawn(process.execPath, words, { cwd: studio.folder, env: { ...process.env, ...env } });
    const log = await openStore({ data: studio.data });
    while ((await log.readStream('reported-long', 0, 1)).length === 0) await sleep(2);
    child.kill('SIGKILL');
    await Promise.all([once(child, 'close'), log.close()]);

    const { stdout } = await run('ingest long.csv --game long');
    expect(stdout).toContain(`The charts are at ${server.url}/analytics/long/difficulty`);
    const [second, first] = await ingests();
    expect([first!.state, second!.state, first!.added + second!.added]).toEqual(['unfinished', 'finished', LONG]);
    expect((await difficulty()).items.map(({ players }) => players)).toEqual(Array(7).fill(1000));
  });

  it('warns of a file that comes again with other columns; lists, withdraws and erases', async () => {
    const { stdout } = await run('ingest early.csv --game tiles --column player=user');
    const [again, , first] = await reportedApi(server, 'tiles').ingests();
    expect(stdout).toContain(`An earlier file (ingest ${first!.id}) had this name`);
    expect((await run(`ingests withdraw ${again!.id} --game tiles`)).stdout).toContain('and its 60 attempts');
    expect((await run('ingests list --game tiles')).stdout).toMatch(
      /withdrawn +60 attempts +early.csv\n.*finished +40/,
    );
    expect((await run('erase u1 u2 nobody')).stdout).toBe('Erased 2 ids. Kibitz did not know 1 other.\n');
  });

  it('stores nothing for a game that the server does not host', async () => {
    expect(await run('ingest long.csv --game other --config other.json')).toMatchObject(fails('no such game'));
  });

  it('has nothing to check, simulate or import', async () => {
    expect(await run('check')).toMatchObject({ code: 0, stdout: expect.stringContaining('played elsewhere') });
    expect(await run('simulate')).toMatchObject(fails('has simulated players'));
    expect(await run('levels import --shipped')).toMatchObject(fails('has level files'));
  });
});
