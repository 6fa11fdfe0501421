import type { Page } from 'playwright-core';
import { OFFSETS, type Move } from '#engines/collapse/board';
import { withdrawLevel } from '#protocol/catalog';
import { DESIGNER_TOKEN } from '../support/api';
import { bestLine, levelFile, SHIPPED } from '../support/collapse';
import { eventually } from '../support/eventually';
import { spawnServer, type SpawnedServer } from '../support/process';
import { solveCollapse } from './careers';
import {
  expectFitsNarrow,
  expectInSight,
  expectUsable,
  fumble,
  NARROW_PHONE,
  screenshots,
  settled,
  SHORT_PHONE,
  SMALL_PHONE,
  useBrowser,
} from './harness';

const { open } = useBrowser();
let server: SpawnedServer;

beforeAll(async () => {
  server = await spawnServer();
});
afterAll(() => server?.stop());

const lobby = (query = '') => `${server.url}/play/collapse/${query}`;
const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const heading = (page: Page, name: string) => page.getByRole('heading', { name, level: 1 }).waitFor();
const block = (page: Page, { x, y }) => button(page, new RegExp(`^\\w+ at \\(${x}, ${y}\\)$`));
const colors = (page: Page) =>
  page.locator('[data-block]').evaluateAll((blocks) => blocks.map((each) => each.dataset.block).sort());
const shows = (page: Page, expected: string[]) => eventually(async () => expect(await colors(page)).toEqual(expected));
const movesShow = (page: Page, moves: number) =>
  eventually(async () => expect(await page.locator('dt:text-is("Moves") + dd').first().textContent()).toBe(`${moves}`));

/** From the middle of a block to one cell further on. */
async function stroke(page: Page, move: Move) {
  const { x, y, width } = await block(page, move).boundingBox();
  const from = { x: x + width / 2, y: y + width / 2 };
  const offset = OFFSETS[move.direction];
  return [from, { x: from.x + offset.x * width, y: from.y + offset.y * width }];
}

async function drag(page: Page, move: Move) {
  const [from, to] = await stroke(page, move);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
}

async function swipe(page: Page, move: Move) {
  const [from, to] = await stroke(page, move);
  const touch = await page.context().newCDPSession(page);
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [from] });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [to] });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

async function type(page: Page, move: Move) {
  await block(page, move).focus();
  await page.keyboard.press(`Arrow${move.direction[0].toUpperCase()}${move.direction.slice(1)}`);
}

async function solve(page: Page, id: string, hand: typeof drag) {
  const { title, board } = SHIPPED.find((level) => level.id === id);
  await heading(page, title);
  for (const [index, move] of bestLine(board).entries()) {
    await hand(page, move);
    await movesShow(page, index + 1);
  }
  await page.getByRole('dialog').getByRole('img', { name: '3 of 3 stars' }).waitFor();
}

const FOUR_BLOCKS = ['blue', 'blue', 'red', 'red'];
const ONE_MERGE = ['blue', 'purple', 'red'];

test('15 stars open World 2, where a merge is made, undone, and replayed both ways', async () => {
  const page = await open(lobby());
  const fusion = button(page, /World 2 · Fusion/);
  expect(await fusion.textContent()).toContain('15 ★');
  await fusion.getByRole('img', { name: 'Locked' }).waitFor();
  expect(await fusion.evaluate((pill) => getComputedStyle(pill).opacity)).toBe('0.4');
  const shaken = fusion.evaluate(
    (pill) => new Promise((resolve) => (pill.onanimationstart = (e) => resolve(e.animationName))),
  );
  await expectUsable(page);
  await screenshots(page, 'collapse-lobby');
  await fusion.click({ force: true });
  expect(await shaken).toContain('shake');
  await page.getByText('World 2 opens at 15 stars. You have 0.').waitFor();

  await button(page, /First Push/).click();
  for (const number of [1, 2, 3, 4, 5]) {
    if (number > 1) await button(page, 'Next level').and(page.locator('[aria-busy=false]')).click();
    await solve(page, `w1_0${number}`, number % 2 ? drag : type);
  }
  await page.getByText('World 2, Fusion, is open.').waitFor();
  await expectUsable(page);
  await screenshots(page, 'collapse-result');
  await page.getByRole('link', { name: 'Go there' }).click();
  await button(page, 'World 2 · Fusion 0/36 ★').waitFor();
  await screenshots(page, 'collapse-world2');

  await button(page, /First Contact/).click();
  await drag(page, { x: 0, y: 1, direction: 'right' });
  await shows(page, ONE_MERGE);
  expect(await page.locator('[data-block] [data-ring]').count()).toBe(1);
  await button(page, 'Undo').click();
  await shows(page, FOUR_BLOCKS);
  await movesShow(page, 0);
  await solve(page, 'w2_01', drag);

  await page.getByRole('link', { name: 'Watch replay' }).click();
  await page
    .getByRole('list', { name: 'Moves' })
    .getByRole('button', { name: /merged into purple.*Later undone/ })
    .waitFor();
  const frames = [FOUR_BLOCKS, ONE_MERGE, FOUR_BLOCKS, ONE_MERGE, ['purple', 'purple'], []];
  for (const frame of frames) {
    await shows(page, frame);
    await button(page, 'Next move').click();
  }
  for (const frame of frames.toReversed()) {
    await shows(page, frame);
    await button(page, 'Previous move').click();
  }
});

test('the replay marks a blunder, shows the better move, and plays its line on the board', async () => {
  const page = await open(lobby('?level=w2_02'), { token: DESIGNER_TOKEN });
  await heading(page, 'Bound Together');
  await drag(page, { x: 2, y: 2, direction: 'down' });
  await shows(page, ['red', 'red']);
  await button(page, 'Give up').click();
  await page.getByRole('link', { name: 'Watch replay' }).click();

  await button(page, 'Next mistake').click();
  const comment = await page.getByRole('region', { name: 'This move' }).textContent();
  expect(comment).toMatch(/Blue at \(2, 2\) down · Blunder.*unsolvable.*Better was blue at \(2, 2\) up/);
  expect(await page.locator('[data-arrow=better] title').textContent()).toBe('Better: blue at (2, 2) up');
  await expectUsable(page);
  await screenshots(page, 'collapse-blunder');

  await button(page, 'Play the better line').click();
  await shows(page, FOUR_BLOCKS);
  await screenshots(page, 'collapse-line');
  for (const frame of [FOUR_BLOCKS, ONE_MERGE, ['purple', 'purple'], []]) {
    await button(page, 'On along the line').click();
    await shows(page, frame);
  }
  await page.keyboard.press('ArrowLeft');
  await shows(page, ['purple', 'purple']);
  await button(page, 'Close').click();
  await shows(page, ['red', 'red']);
});

test('on a phone, swipes and taps push, a hint shows, and an attempt is resumed and restarted', async () => {
  const page = await open(lobby('?level=w2_12'), { token: DESIGNER_TOKEN, phone: true });
  await heading(page, 'Prism');
  await swipe(page, { x: 2, y: 2, direction: 'down' });
  await movesShow(page, 1);
  const [from, to] = await stroke(page, { x: 4, y: 5, direction: 'left' });
  await page.touchscreen.tap(from.x, from.y);
  await page.touchscreen.tap(to.x, to.y);
  await button(page, 'Orange at (2, 5)').waitFor();
  await page.setViewportSize(SHORT_PHONE);
  await button(page, 'Hint').dispatchEvent('click');
  await expectInSight(page.getByText(SHIPPED.at(-1).hints[0]));
  await expectUsable(page);
  await screenshots(page, 'collapse-play');

  await page.getByRole('link', { name: 'World 2 levels' }).tap();
  await button(page, /Prism/).tap();
  await movesShow(page, 2);
  await button(page, 'Restart').tap();
  await movesShow(page, 0);
  expect(await page.getByText(SHIPPED.at(-1).hints[0]).count()).toBe(0);
});

test('a double click spends one hint, and Space or Enter after it none', async () => {
  const level = SHIPPED.find(({ hints }) => hints.length > 1);
  const page = await open(lobby(`?level=${level.id}`), { token: DESIGNER_TOKEN });
  await settled(page);
  await fumble(button(page, 'Hint'), () => page.getByText(level.hints[0]).waitFor());
  await page.locator('[data-moving=false]').waitFor();
  expect(await page.getByText(level.hints[1]).count()).toBe(0);

  await button(page, 'Hint').click();
  await page.getByText(level.hints[1]).waitFor();
});

test('keys pressed during a merge are queued, and a spectator sees each step', async () => {
  const page = await open(lobby('?level=w2_01'), { token: DESIGNER_TOKEN, reducedMotion: 'no-preference' });
  await heading(page, 'First Contact');
  const spectator = await open(page.url());
  await shows(spectator, FOUR_BLOCKS);
  await page.evaluate(() => {
    const heard = ((window as any).heard = { animations: [], tones: 0 });
    const note = () =>
      heard.animations.push(...document.getAnimations().map((each: CSSAnimation) => each.animationName));
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      heard.tones += 1;
      start.call(this, when);
    };
  });

  // The first key chooses the left red. The second merges it, and the third pushes the purple that it becomes.
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowLeft']) await page.keyboard.press(key);
  await button(page, 'Purple at (0, 1)').waitFor();
  await spectator.getByRole('img', { name: /purple at \(0, 1\)/ }).waitFor();
  await settled(page);
  const heard = await page.evaluate(() => (window as any).heard);
  for (const name of ['slide', 'burst', 'spring']) expect(heard.animations.join()).toContain(name);
  expect(heard.tones).toBeGreaterThan(2);

  await button(page, 'Turn sound off').click();
  await page.keyboard.press('z');
  await movesShow(page, 1);
  await page.locator('[data-moving=false]').waitFor();
  expect(await page.evaluate(() => (window as any).heard.tones)).toBe(heard.tones);
});

test('the largest board and its controls share the screen of a small phone', async () => {
  const rows = ['R........R', ...Array(9).fill('..........')].join('/');
  const body = levelFile(rows, { id: 'w6_01', world: 6, level: 1, title: 'The Longest Way Round' });
  await server.http('POST', '/levels/collapse', { token: DESIGNER_TOKEN, body });
  for (const viewport of [SMALL_PHONE, NARROW_PHONE]) {
    const page = await open(lobby('?level=w6_01'), { token: DESIGNER_TOKEN, phone: true, viewport });
    await heading(page, body.title);
    await settled(page);
    for (const part of [block(page, { x: 0, y: 0 }), button(page, 'Undo').locator('..')]) await expectInSight(part);
    await expectFitsNarrow(page);
    await swipe(page, { x: 0, y: 0, direction: 'right' });
    await expectInSight(page.getByRole('dialog').getByRole('link', { name: 'Watch replay' }));
    await expectFitsNarrow(page);
  }
});

test('a withdrawn level can be finished, and the lobby and the result step over the gap', async () => {
  const [first, second, third, fourth] = SHIPPED;
  const withdraw = ({ id }) => server.designer.call(withdrawLevel, { params: { game: 'collapse', id } });
  const player = await server.player();
  const solved = await solveCollapse(player, first.id);
  await player.start('collapse', { level: second.id });
  await withdraw(second);

  const page = await open(lobby(), { token: player.token });
  const numbers = page.getByRole('list', { name: 'Levels' }).locator('.tabular-nums');
  await numbers.first().waitFor();
  expect((await numbers.allTextContents()).slice(0, 3)).toEqual(['1', '3', '4']);
  await screenshots(page, 'collapse-gap');
  await button(page, 'Resume').click();
  await heading(page, second.title);
  await button(page, 'Give up').click();
  await page.getByText('This level has been withdrawn.').waitFor();
  expect(await button(page, 'Try again').count()).toBe(0);
  await screenshots(page, 'collapse-withdrawn');
  await button(page, 'Next level').click();
  await heading(page, third.title);

  await withdraw(third);
  await page.goto(`/match/?id=${solved.id}`);
  await page.locator('[aria-busy=false]', { hasText: 'Next level' }).click();
  await heading(page, fourth.title);

  await page.goto(lobby(`?level=${second.id}`));
  await page.getByText('There is no such level. It may have been withdrawn.').waitFor();
});
