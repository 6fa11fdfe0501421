import { readdirSync } from 'node:fs';
import path from 'node:path';
import { GAMES } from '#engines/registry';
import { getSimulation, startSimulation } from '#protocol/index';
import { ANY_GAME } from '#protocol/pages';
import { DESIGNER_TOKEN, type TestPlayer } from '../support/api';
import { levelFile } from '../support/collapse';
import { eventually } from '../support/eventually';
import { designing } from '../support/experiments';
import { beginMatch } from '../support/mineseeker';
import { spawnServer, type SpawnedServer } from '../support/process';
import { solveCollapse, solveWordPlay } from './careers';
import { expectFitsNarrow, expectPlainWords, expectUsable, screenshots, useBrowser } from './harness';

const NEEDS = {
  difficulty: 'attempts',
  level: 'attempts',
  editor: 'levels',
  draft: 'levels',
  pars: 'par',
  thresholds: 'thresholds',
  achievements: 'achievements',
  ingest: 'reported',
};
const gamesWith = (page: string) => GAMES.filter((game) => (NEEDS[path.posix.basename(page)] ?? 'id') in game);

/** Read from the build, so that a new page is checked without being listed. */
const PAGES = (readdirSync(path.join(__dirname, '../../dist/dashboard'), { recursive: true }) as string[])
  .filter((file) => path.basename(file) === 'index.html')
  .map((file) => path.posix.join('/', ...path.dirname(file).split(path.sep), '/'))
  .filter((page) => !page.startsWith('/_'))
  .flatMap((page) => (page.includes(ANY_GAME) ? gamesWith(page).map(({ id }) => page.replace(ANY_GAME, id)) : page))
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
  const { start, post } = designing(() => server);
  const arm = { name: 'W'.repeat(60) };
  await start('mineseeker', 'counter:bombs', { ...arm, changes: { bombDeficit: 9 } }, { name: 'W'.repeat(120) });
  await start('collapse', 'three-stars:w1_01', { ...arm, changes: { twoStarSlack: 5 } });
  await post('/experiments/collapse/1/stop', { ship: arm.name });
  queries = {
    '/tuning/mineseeker/experiment/': ['?id=1'],
    '/tuning/collapse/experiment/': ['?id=1'],
    '/match/': running.map(({ id }) => `?id=${id}`),
    '/replay/': finished.map(({ id }) => `?id=${id}&move=2`),
    '/player/': [`?id=${player.id}`, `?id=${player.id}&view=timeline`, `?id=${player.id}&view=timeline&game=collapse`],
    '/analytics/collapse/level/': ['?id=w1_01'],
    '/analytics/wordplay/level/': ['?id=1'],
    '/tuning/collapse/draft/': ['?level=w2_03', '?id=gone'],
    '/tuning/wordplay/draft/': ['?level=1'],
  };
});
afterAll(() => server?.stop());

// The two themes take turns, so that each kind of page is seen in both at no extra cost.
it.each(PAGES.map((page, index) => [page, index % 2 ? 'light' : 'dark'] as const))(
  '%s fits a phone of 320 px, and axe finds no fault in its %s theme',
  async (address, colorScheme) => {
    const [first, ...others] = queries[address] ?? [''];
    const page = await open(server.url + address + first, { token: DESIGNER_TOKEN, phone: true, colorScheme });
    for (const [index, query] of [first, ...others].entries()) {
      if (index > 0) await page.goto(address + query);
      await expectUsable(page);
      expect(await page.locator('main [role=alert]').allTextContents()).toEqual([]);
      await screenshots(page, `page${address.replaceAll('/', '-')}${index}`);
      await expectFitsNarrow(page);
      await expectPlainWords(page);
    }
  },
);

const BAD_QUERIES = [
  '?id=nobody&level=nowhere&world=x&move=x&game=chess&player=0123456789abcdef&rule=x',
  '?population=robots&status=x&rulesVersion=1.5&from=yesterday&to=31/12&changes={&slice=x&view=x',
  '?from=2031-01-02T00:00:00Z&to=2031-01-01T00:00:00Z',
];

const forDesigner = (address: string) => /^\/(analytics|tuning|staff|audit|webhooks)\//.test(address);
const kindOf = (address: string) => address.replace(/mineseeker|collapse|wordplay/, '');
const ONE_OF_EACH_KIND = [...new Map(PAGES.map((address) => [kindOf(address), address])).values()];

it.each(ONE_OF_EACH_KIND)('%s tells of a bad address in plain words', async (address) => {
  const token = forDesigner(address) ? DESIGNER_TOKEN : player.token;
  const good = queries[address]?.[0]?.replace('?', '&') ?? '';
  const [first, ...others] = BAD_QUERIES.map((query) => server.url + address + query + good);
  const page = await open(first, { token });
  for (const next of [null, ...others]) {
    if (next) await page.goto(next);
    await expectPlainWords(page, forDesigner(address) ? [] : [player.id, '0123456789abcdef', 'w1_0']);
  }
});

it.each(['a visitor', 'a player'])("tells %s in plain words that a page is the designer's", async (who) => {
  const page = await open(`${server.url}/players/`, { token: who === 'a player' ? player.token : undefined });
  await expectPlainWords(page);
  await page.goto('/analytics/wordplay/level/?id=1');
  await expectPlainWords(page);
});

it("takes a game's title, tabs and rule hints from the server's description of it", async () => {
  const page = await open(server.url, { token: DESIGNER_TOKEN });
  await page.route('**/server', async (route) => {
    const json = await (await route.fetch()).json();
    const game = json.games.find(({ id }) => id === 'mineseeker');
    Object.assign(game, { title: 'Renamed', thresholds: [] });
    game.has.achievements = false;
    game.rules.properties.edgeMinePoints = { description: 'Described anew.', minimum: 1, maximum: 7 };
    await route.fulfill({ json });
  });
  await page.goto('/tuning/mineseeker/rules/');
  await page.getByRole('heading', { name: 'Renamed' }).waitFor();
  await page.getByText('Described anew. From 1 to 7.').waitFor();
  const tabs = page.getByRole('navigation', { name: 'Analytics and tuning' }).getByRole('link');
  expect(await tabs.allTextContents()).toEqual(['Bonuses', 'Retention', 'Rules', 'Experiments', 'History']);

  await page.goto('/tuning/mineseeker/thresholds/');
  await page.getByRole('heading', { name: 'Nothing to show' }).waitFor();
});

it('tells an admin how to name a receiver of webhooks', async () => {
  const page = await open(`${server.url}/webhooks/`, { token: DESIGNER_TOKEN });
  await page.getByText('names them in KIBITZ_WEBHOOKS').waitFor();
});

it('offers to drop a filter that cannot be read', async () => {
  const page = await open(`${server.url}/matches/?rulesVersion=soon`);
  await page.getByText('Rules version must be a number.').waitFor();
  await page.getByRole('button', { name: 'Clear the filters' }).click();
  await page.getByRole('list', { name: 'Matches' }).waitFor();
});

it('reads a chosen level file as the server does, and names what is wrong with it', async () => {
  const text = JSON.stringify({ ...levelFile('R...B/.#.../....P', { title: 'Café' }), author: 'me' }, null, 2);
  const page = await open(`${server.url}/analytics/collapse/level/?id=w1_01`, { token: DESIGNER_TOKEN, phone: true });
  const answers = [
    [Buffer.from(text, 'latin1'), 'level.json is not UTF-8 text. Save it as UTF-8'],
    [Buffer.from(text.replace('"world": 2,', '"world": 2,\n"world": 2,')), 'twice: at line 3, column 3 and at line 4'],
    [Buffer.from(text.replace('Café', '\\u0007')), 'title: holds a control character'],
    [Buffer.from(`\uFEFF${text}`, 'utf16le'), /Café.*"author" is no field of a level; ignored/s],
  ] as const;
  for (const [buffer, words] of answers) {
    await page.locator('input[type=file]').setInputFiles({ name: 'level.json', mimeType: 'application/json', buffer });
    await page.getByRole('dialog').filter({ hasText: words }).waitFor();
    await expectFitsNarrow(page);
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
  }
});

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
