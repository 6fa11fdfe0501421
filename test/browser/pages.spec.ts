import { readdirSync } from 'node:fs';
import path from 'node:path';
import { getSimulation, startSimulation } from '#protocol/index';
import { DESIGNER_TOKEN, type TestPlayer } from '../support/api';
import { eventually } from '../support/eventually';
import { beginMatch } from '../support/mineseeker';
import { spawnServer, type SpawnedServer } from '../support/process';
import { solveCollapse, solveWordPlay } from './careers';
import { expectUsable, screenshots, useBrowser } from './harness';

/** Read from the build, so that a new page is checked without being listed. */
const PAGES = (readdirSync(path.join(__dirname, '../../dist/dashboard'), { recursive: true }) as string[])
  .filter((file) => path.basename(file) === 'index.html')
  .map((file) => path.posix.join('/', ...path.dirname(file).split(path.sep), '/'))
  .filter((page) => !page.startsWith('/_'))
  .sort();

const LONG_NAME = 'W'.repeat(32);

const { open } = useBrowser();
let server: SpawnedServer;
let player: TestPlayer;
/** What a page needs in its address to show something. */
let queries: Record<string, string[]>;

beforeAll(async () => {
  server = await spawnServer();
  for (const game of ['mineseeker', 'collapse', 'wordplay']) {
    const { id } = await server.designer.call(startSimulation, { body: { game, players: 4, days: 1, seed: 1 } });
    const progress = () => server.designer.call(getSimulation, { params: { id } });
    await eventually(async () => expect((await progress()).status).toBe('finished'));
  }
  player = await server.player(LONG_NAME);
  const rival = await server.player('<i>مريم</i> 🎲');
  const duel = await beginMatch(player, rival);
  await duel.playOn();
  const finished = [duel, await solveCollapse(player, 'w1_01'), await solveWordPlay(player, server.designer, 1)];
  const running = [
    await beginMatch(player, rival),
    await player.start('collapse', { level: 'w1_02' }),
    await player.start('wordplay', { level: 2 }),
  ];
  queries = {
    '/match/': running.map(({ id }) => `?id=${id}`),
    '/replay/': finished.map(({ id }) => `?id=${id}&move=2`),
    '/player/': [`?id=${player.id}`, `?id=${player.id}&view=timeline`],
    '/analytics/collapse/level/': ['?id=w1_01'],
    '/analytics/wordplay/level/': ['?id=1'],
  };
});
afterAll(() => server?.stop());

// The two themes take turns, so that each kind of page is seen in both at no extra cost.
it.each(PAGES.map((page, index) => [page, index % 2 ? 'light' : 'dark'] as const))(
  '%s fits a phone, and axe finds no fault in its %s theme',
  async (address, colorScheme) => {
    const [first, ...others] = queries[address] ?? [''];
    const page = await open(server.url + address + first, { token: DESIGNER_TOKEN, phone: true, colorScheme });
    for (const [index, query] of [first, ...others].entries()) {
      if (index > 0) await page.goto(address + query);
      await expectUsable(page);
      expect(await page.locator('main [role=alert]').allTextContents()).toEqual([]);
      await screenshots(page, `page${address.replaceAll('/', '-')}${index}`);
    }
  },
);

it('answers an unknown address with a way back', async () => {
  const page = await open(server.url);
  expect((await page.goto('/no/such/page/')).status()).toBe(404);
  await page.getByRole('link', { name: 'Go home' }).click();
  await page.getByRole('heading', { name: 'Every move has a story.' }).waitFor();
});

it("follows the system's theme until the viewer chooses, and remembers the choice", async () => {
  const page = await open(`${server.url}/account/`, { token: player.token, colorScheme: 'dark' });
  const scheme = () => page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
  await expectUsable(page);
  expect(await scheme()).toBe('dark');
  await page.getByRole('button', { name: 'Switch between light and dark' }).click();
  await page.reload();
  expect(await scheme()).toBe('light');
});
