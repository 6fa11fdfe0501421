import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { DESIGNER_TOKEN } from '../support/api';
import { project } from '../support/config';
import { eventually } from '../support/eventually';
import { designing } from '../support/experiments';
import { spawnServer, type SpawnedServer } from '../support/process';
import { countdown } from '../support/studio-games';
import { button } from '../support/tuning';
import { expectFitsNarrow, expectPlainWords, expectUsable, screenshots, useBrowser } from './harness';
import { byKeyboard, wheel } from './wordplay-hands';

const NESTED = `level: z.object({
  from: z.int().min(1),
  rewards: z.array(z.object({ name: z.string(), at: z.array(z.int()) })).optional(),
  extra: z.record(z.string(), z.int()).optional(),
})`;
/** It paints, but its board marks no grid, and throws at a level with nothing in it. */
const PAINTING = `export const painting = {
  brushes: { '.': 'Gap', o: 'Stone' },
  toGrid: ({ from }) => [[...'o'.repeat(from).padEnd(6, '.')]],
  fromGrid: ([row]) => ({ from: row.filter((cell) => cell === 'o').length }),
  view: ({ from }) => ({ left: from }),
};`;
const FRAGILE_BOARD = `export { painting } from './painting';
export default (element) => ({ update({ view }) {
  if (view.left === 0) throw new Error('No stones.');
  element.textContent = view.left + ' stones';
} });`;
const { config } = project(
  ['collapse', 'wordplay', join(__dirname, '../../examples/puzzle/game.ts'), './countdown.ts', './stones.ts'],
  {
    'countdown.ts': countdown(NESTED),
    'stones.ts': `import { painting } from './painting';\n${countdown(`id: 'stones', title: 'Stones', board: './board.ts', painting`)}`,
    'painting.ts': PAINTING,
    'board.ts': FRAGILE_BOARD,
    'levels/a.json': '{"from": 1}',
  },
);

const { open } = useBrowser();
let server: SpawnedServer;
const { get, post, start } = designing(() => server);

beforeAll(async () => (server = await spawnServer({ config })));
afterAll(() => server?.stop());

const design = (path: string, options = {}) => open(server.url + path, { token: DESIGNER_TOKEN, ...options });
const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });
const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
const inDialog = (page: Page, name: string) => page.getByRole('dialog').getByRole('button', { name, exact: true });
const heading = (page: Page, name: string) => page.getByRole('heading', { level: 1, name }).waitFor();
const verdictIs = (page: Page, words: string) => field(page, 'Verdict').getByText(words, { exact: true }).waitFor();
const cell = (page: Page, row: number, column: number, holding = '') =>
  page.getByRole('gridcell', { name: `Row ${row}, column ${column}: ${holding}` });
const expectCells = (page: Page, holding: string, count: number) =>
  eventually(async () => expect(await page.getByRole('gridcell', { name: `: ${holding}` }).count()).toBe(count));

async function centreOf(part: Locator) {
  const { x, y, width, height } = await part.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function press(page: Page, keys: string) {
  for (const key of keys.split(' ')) await page.keyboard.press(key);
}

async function paint(page: Page, brush: string, ...cells: [number, number][]) {
  await button(page, brush).click();
  for (const [row, column] of cells) await cell(page, row, column).click();
}

async function publish(page: Page, choice = 'Publish') {
  await button(page, 'Publish').click();
  await inDialog(page, choice).click();
  await page.waitForURL(/\/history\//);
}

async function expectGood(page: Page, name: string) {
  await expectUsable(page);
  await screenshots(page, `editor-${name}`);
  await expectFitsNarrow(page);
  await expectPlainWords(page);
}

/** A new player's page on a level, which the rules open to all. */
async function playAsPlayer(game: string, level: string) {
  const player = await server.player();
  const match = await player.start(game as any, { level });
  expect(match.population).toBe('human');
  return open(`${server.url}/match/?id=${match.id}`, { token: player.token });
}

/** Makes a level the first of its group, which a new player may start. */
async function moveToFront(game: string, id: string) {
  const order = (await get(`/levels/${game}`)).items.map((level) => level.id);
  const before = order.slice(0, order.indexOf(id) + 1);
  await post(`/editor/${game}/order`, { before, after: [id, ...before.slice(0, -1)] });
}

it('paints a level of Collapse Logic by mouse and keyboard, tests it, and publishes it to players', async () => {
  const page = await design('/tuning/collapse/editor/');
  await button(page, 'New level').dblclick();
  await verdictIs(page, 'Not finished');
  await page.getByText('Blocks: there are no blocks.').waitFor();

  const [from, to] = [await centreOf(cell(page, 2, 1)), await centreOf(cell(page, 2, 3))];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await page.mouse.up();
  await expectCells(page, 'Wall', 3);
  await press(page, 'Control+z');
  await expectCells(page, 'Wall', 0);
  await button(page, 'Redo').click();
  await expectCells(page, 'Wall', 3);

  await paint(page, 'Red block', [1, 1]);
  await paint(page, 'Blue block', [1, 3]);
  await verdictIs(page, 'Unsolvable');
  expect([await button(page, 'Playtest').isDisabled(), await button(page, 'Publish').isDisabled()]).toEqual([
    true,
    true,
  ]);
  await expectGood(page, 'collapse-unsolvable');
  await press(page, 'Delete 3 ArrowLeft Space');
  await cell(page, 1, 2, 'Red block').waitFor();
  await verdictIs(page, 'Solvable');
  await field(page, 'Title').fill('Next door');

  await page.reload();
  await page.getByText(/^Predicted: rank \d+ of/).waitFor();
  await button(page, 'Next move').click();
  await page.getByText(/^Move 1 of 1: Push the red at row 1, column/).waitFor();
  await page.locator('[data-arrow=better]').waitFor();
  await expectGood(page, 'collapse-line');

  const solve = async (player: Page) => {
    await heading(player, 'Next door');
    await button(player, 'Red at (0, 0)').focus();
    await press(player, 'ArrowRight');
    await player.getByRole('dialog', { name: 'Perfect!' }).waitFor();
  };
  await button(page, 'Playtest').click();
  await solve(page);
  await screenshots(page, 'editor-collapse-playtest');
  await inDialog(page, 'Play again').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await solve(page);
  await page.getByRole('dialog').getByRole('link', { name: 'Back to the draft' }).click();
  expect(await button(page, 'Undo').isEnabled()).toBe(true);
  await publish(page);
  await page.getByRole('main').getByText('w1_11').first().waitFor();

  await moveToFront('collapse', 'w1_11');
  await solve(await playAsPlayer('collapse', 'w1_11'));
});

it("paints a level on a kit's own board by touch, tests it, and publishes it to players", async () => {
  const page = await design('/analytics/sokoban/difficulty/', { phone: true });
  await button(page, 'New level').tap();
  await page.getByText('A level needs one player').waitFor();
  const tap = async (brush: string, row: number, column: number) => {
    // The tap that follows a swipe may only stop its fling.
    await eventually(async () => {
      await button(page, brush).tap();
      expect(await button(page, brush).getAttribute('aria-pressed')).toBe('true');
    });
    await cell(page, row, column).tap();
  };
  await tap('Player', 3, 3);
  await tap('Box', 2, 2);
  await tap('Goal', 3, 5);
  await verdictIs(page, 'Unsolvable');
  const drawn = await centreOf(page.locator('[data-board] .player'));
  const over = await centreOf(cell(page, 3, 3, 'Player'));
  expect(Math.hypot(drawn.x - over.x, drawn.y - over.y)).toBeLessThan(2);

  await button(page, 'Floor').tap();
  const touch = await page.context().newCDPSession(page);
  const [from, to] = [await centreOf(cell(page, 2, 4)), await centreOf(cell(page, 2, 2))];
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [from] });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [to] });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await cell(page, 2, 2, 'Floor').waitFor();
  await tap('Box', 3, 4);
  const walls = await page.getByRole('gridcell', { name: ': Wall' }).count();
  await button(page, 'Add a row').tap();
  await expectCells(page, 'Wall', walls + 2);
  await verdictIs(page, 'Solvable');
  await expectGood(page, 'sokoban');

  const solve = async (player: Page) => {
    await player.getByRole('img', { name: 'Player: row 3 column 3.' }).waitFor();
    await press(player, 'ArrowRight');
    await player.getByRole('heading', { name: 'Perfect!' }).waitFor();
  };
  await button(page, 'Playtest').tap();
  await button(page, 'Give up').waitFor();
  await solve(page);
  await screenshots(page, 'editor-sokoban-playtest');
  await link(page, 'Back to the draft').first().tap();
  await publish(page);
  await moveToFront('sokoban', '13');
  await solve(await playAsPlayer('sokoban', '13'));
});

it('makes a crossword of chosen words, tests it, and publishes it to players', async () => {
  const page = await design('/analytics/wordplay/level/?id=1');
  await button(page, 'Edit').click();
  const use = (word: string, name: string) =>
    page.getByRole('radiogroup', { name: word, exact: true }).getByLabel(name).check();
  await field(page, 'Letters').fill('hits');
  await verdictIs(page, 'Unsolvable');
  await button(page, /^Drop \d+ unspellable/).click();
  for (const word of ['THIS', 'HIT']) await use(word, 'Grid');
  await use('SIT', 'Bonus');
  const offensive = (await get('/editor/wordplay/words?letters=hits')).items.find(
    ({ decency }) => decency === 'offensive',
  );
  expect(await page.getByText(offensive.word, { exact: true }).count()).toBe(0);
  await field(page, 'A word of your own').fill('dog');
  await press(page, 'Enter');
  await page.getByText('DOG cannot be spelled from these letters.').waitFor();
  await screenshots(page, 'editor-wordplay-unsolvable');
  await press(page, 'Control+z');
  await page
    .getByRole('group', { name: 'Crossword' })
    .getByText(/: THIS$/)
    .waitFor();
  await expectGood(page, 'wordplay');

  const solve = async (player: Page) => {
    await wheel(player).waitFor();
    for (const word of ['THIS', 'HIT']) await byKeyboard(player, word);
    await player.getByRole('dialog', { name: 'Level 1 complete' }).waitFor();
  };
  await button(page, 'Playtest').click();
  await solve(page);
  await inDialog(page, 'Play again').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await wheel(page).getByRole('button', { name: 'H', exact: true }).waitFor();
  await button(page, 'Back to the draft').click();
  await publish(page);
  expect(await get('/levels/wordplay/1')).toMatchObject({ letters: 'HITS', bonusWords: ['SIT'] });
  await solve(await playAsPlayer('wordplay', '1'));

  await link(page, 'Editor').click();
  await page.getByText('so levels cannot be reordered').waitFor();
  expect(await button(page, /^Move /).count()).toBe(0);
});

it('edits nested fields in a form, and never passes an older answer off as current', async () => {
  const page = await design('/tuning/countdown/draft/?level=a&start=copy');
  await verdictIs(page, 'Solvable');
  const held = [];
  await page.route('**/examine', (route) => held.push(route));
  await field(page, 'From').fill('7');
  await eventually(() => expect(held.some((route) => route.request().postDataJSON().draft.from === 7)).toBe(true));
  await verdictIs(page, 'Checking…');
  const aborted = page.waitForEvent('requestfailed', (request) => request.postDataJSON()?.draft?.from === 7);
  await field(page, 'From').fill('8');
  await aborted;
  await eventually(() => expect(held.at(-1).request().postDataJSON().draft.from).toBe(8));
  await held.at(-1).abort();
  await verdictIs(page, 'Not checked');
  await screenshots(page, 'editor-offline');
  await page.unroute('**/examine');
  await button(page, 'Try again').click();
  await page.getByText('4 moves').waitFor();

  await button(page, 'Add to Rewards').click();
  await field(page, 'Name').fill('Halfway');
  await button(page, 'Add to At').click();
  await field(page, 'At 1').fill('4');
  await page.getByLabel('Extra, as JSON').fill('{"lives": 3}');
  await field(page, 'Par').fill('9');
  await field(page, 'From').fill('10');
  await expectGood(page, 'form');
  await publish(page);
  expect(await get('/levels/countdown/2')).toMatchObject({
    from: 10,
    par: 9,
    rewards: [{ name: 'Halfway', at: [4] }],
    extra: { lives: 3 },
  });
});

it('paints on a plain grid beside a board that marks none, and outlives a board that throws', async () => {
  const page = await design('/tuning/stones/draft/?level=a');
  await page.getByText('1 stones').waitFor();
  await paint(page, 'Gap', [1, 1]);
  await page.getByText('could not draw this').waitFor();
  await screenshots(page, 'editor-plain');
  await press(page, '2 Space Shift+ArrowRight');
  await page.getByText('2 stones').waitFor();
});

it('shares a draft between tabs, and lets no designer overwrite another unseen', async () => {
  const path = '/tuning/collapse/draft/?level=w1_03';
  const [mine, theirs] = [await design(path), await design(path)];
  await field(mine, 'Title').fill('Mine');
  const tab = await mine.context().newPage();
  await tab.goto(path);
  await field(tab, 'Par').fill('9');
  await eventually(async () => expect(await field(mine, 'Par').inputValue()).toBe('9'));
  await heading(tab, 'Mine');
  await verdictIs(mine, 'Solvable');
  await button(mine, 'Publish').click();

  await field(theirs, 'Title').fill('Theirs');
  await publish(theirs);
  await inDialog(mine, 'Publish').click();
  await mine.getByText('Theirs: w1_03 Theirs').waitFor();
  await expectGood(mine, 'conflict');
  expect((await get('/levels/collapse/w1_03')).title).toBe('Theirs');
  await inDialog(mine, 'Publish as a new level').dblclick();
  await mine.waitForURL(/\/history\//);
  const titled = (await get('/levels/collapse')).items.filter(({ title }) => ['Mine', 'Theirs'].includes(title));
  expect(titled).toMatchObject([
    { id: 'w1_03', title: 'Theirs' },
    { title: 'Mine', par: 9 },
  ]);
  await tab.getByText('published or discarded in another tab').waitFor();

  await theirs.goto(path);
  await verdictIs(theirs, 'Solvable');
  const { draft, baseVersion } = await get('/editor/collapse/levels/w1_03');
  await post('/editor/collapse/publish', { draft: { ...draft, title: 'A third' }, baseVersion });
  await field(theirs, 'Title').fill('Knowingly');
  await button(theirs, 'See theirs').click();
  await inDialog(theirs, 'Overwrite theirs').click();
  await theirs.waitForURL(/\/history\//);
  expect((await get('/levels/collapse/w1_03')).title).toBe('Knowingly');
});

it('reorders by button and keyboard, withdraws, and discards a draft', async () => {
  const page = await design('/tuning/collapse/draft/?level=w2_05');
  await button(page, 'Add a column').click();
  expect(await field(page, 'Par').inputValue()).toBe('');
  await link(page, 'Collapse Logic editor').click();
  await button(page, 'Later levels').click();
  await button(page, /^Move w2_01 .* later$/).click();
  await press(page, 'ArrowDown ArrowDown ArrowUp');
  await page.getByText('is now in place 3.').waitFor();
  await expectGood(page, 'levels');
  await button(page, 'Publish the order').click();
  await page.getByText('The new order is published').waitFor();
  await button(page, /^Withdraw w2_02/).click();
  await inDialog(page, 'Withdraw').click();
  await button(page, /^Edit w2_02/).waitFor({ state: 'detached' });
  const order = (await get('/levels/collapse')).items.map(({ id }) => id).filter((id) => id.startsWith('w2'));
  expect(order.slice(0, 3)).toEqual(['w2_03', 'w2_01', 'w2_04']);

  await button(page, /^Discard w2_05/).click();
  await inDialog(page, 'Discard').click();
  await page.getByRole('list', { name: 'Drafts' }).waitFor({ state: 'detached' });
});

it('offers fixes for a spike, shows the moves that lose, and says when an experiment forbids publishing', async () => {
  const page = await design('/tuning/sokoban/editor/');
  // A real spike takes hundreds of players.
  await page.route('**/analytics/sokoban/levels/06*', async (route) => {
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: { ...json, summary: { ...json.summary, spike: true } } });
  });
  await page.goto('/analytics/sokoban/level/?id=06');
  const first = page.getByRole('list', { name: 'Suggested fixes' }).getByRole('listitem').first();
  await first.locator('[data-marked]').first().waitFor();
  await first.getByText(/^Predicted: rank/).waitFor();
  const optimum = /Optimum (\d+)/.exec(await first.textContent())[1];
  await expectGood(page, 'fixes');
  await first.click();
  await page.getByText(`${optimum} moves`).waitFor();

  await start('sokoban', 'three-stars:06', { changes: { twoStarSlack: 9 } });
  await field(page, 'Par').fill('99');
  await button(page, 'Publish').click();
  await inDialog(page, 'Publish').click();
  await page.getByText(/^Not published\. The experiment .* is running/).waitFor();

  await page.goto('/tuning/collapse/draft/?level=w2_01&start=blank');
  await paint(page, 'Red block', [1, 1]);
  await paint(page, 'Yellow block', [1, 2], [2, 3]);
  await paint(page, 'Blue block', [2, 1]);
  await paint(page, 'Purple block', [3, 1]);
  await button(page, 'Push the red at row 1, column 1 right').click();
  await page.locator('[data-arrow=worse]').waitFor();
  await screenshots(page, 'editor-losing');
});
