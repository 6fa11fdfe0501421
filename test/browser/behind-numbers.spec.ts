import type { Page } from 'playwright-core';
import { MINUTE, SECOND } from '#game/time';
import { publishLevels } from '#protocol/index';
import { DESIGNER_TOKEN } from '../support/api';
import { ManualClock } from '../support/clock';
import { drawnLevel } from '../support/collapse-play';
import { startTestServer, type TestServer } from '../support/server';
import { button, rowOf } from '../support/tuning';
import { solveBoard } from '../support/wordplay-api';
import { expectInSight, expectUsable, PHONE, screenshots, useBrowser } from './harness';

const { open } = useBrowser();
const clock = new ManualClock(Date.now());
let server: TestServer;

beforeAll(async () => {
  server = await startTestServer({ clock });
  // Red and blue make the purple's partner, unless red is spent on yellow.
  const body = drawnLevel('w2_01', 3, ['R...B', '.....', 'Y.Y.P'], { title: 'Corners' });
  await server.designer.call(publishLevels, { params: { game: 'collapse' }, body });
});
afterAll(() => server?.stop());

const asDesigner = (path: string) => open(server.url + path, { token: DESIGNER_TOKEN });
const thisMove = (page: Page) => page.getByRole('region', { name: 'This move' });

/** Leaves an attempt open after a fatal push, which is its second step. */
async function lose() {
  const { designer } = server;
  const match = await designer.start('collapse', { level: 'w2_01' });
  await designer.send(match, { type: 'hint' });
  await designer.send(match, { type: 'push', x: 0, y: 0, direction: 'down' });
  return match;
}

it('analyses an attempt once it is idle, and opens it at its fatal move from the level and from the list', async () => {
  const { id } = await lose();
  const page = await asDesigner(`/replay/?id=${id}`);
  await page.getByRole('heading', { name: 'Collapse Logic · Corners' }).waitFor();
  await page.getByText('has been idle for 30 minutes').waitFor();
  clock.advance(30 * MINUTE);
  await expect(server.visitor.analysis(id)).rejects.toMatchObject({ code: 'match-not-finished' });
  expect((await server.designer.analysis(id)).steps[2]).toMatchObject({ grade: 'blunder', fatal: true });

  const sample = async () => {
    await page.goto('/analytics/collapse/level/?id=w2_01&population=playtest');
    await page.getByRole('list', { name: 'Fatal moves' }).getByRole('button').click();
  };
  const opensAtTheBlunder = async (list: string) => {
    await page.getByRole('list', { name: list }).getByRole('link').click();
    await thisMove(page)
      .getByText(/unsolvable/)
      .first()
      .waitFor();
    expect(await page.getByRole('slider', { name: 'Move' }).inputValue()).toBe('2');
  };
  await sample();
  await opensAtTheBlunder('Replays');
  await expectUsable(page);
  await screenshots(page, 'idle-attempt');
  await button(page, 'First move').click();
  await page.waitForURL(/move=0/);
  await page.reload();
  expect(await page.getByRole('slider', { name: 'Move' }).inputValue()).toBe('0');

  await (await server.player()).start('collapse', { level: 'w1_01' });
  await sample();
  await page.getByRole('link', { name: 'See them all' }).click();
  await button(page, 'Random sample').click();
  await button(page, /^Remove the filter Fatal moves/).waitFor();
  await page.getByRole('link', { name: /Corners.*World 2 · \d+ moves?/ }).waitFor();
  await expectUsable(page);
  await screenshots(page, 'slice');
  await opensAtTheBlunder('Matches');
});

it('sets a WordPlay attempt against other players, shows its stall, and leads from an achievement to its matches', async () => {
  for (const seconds of [2, 4, 6, 8, 10]) {
    await solveBoard(server.designer, await server.player(), { mode: 'daily' }, () => clock.advance(seconds * SECOND));
    await solveBoard(server.designer, await server.player(), { level: 1 }, () => clock.advance(seconds * SECOND));
  }
  const pauses = [5, 60];
  const pause = () => clock.advance((pauses.shift() ?? 5) * SECOND);
  const { id } = await solveBoard(server.designer, await server.player(), { level: 1 }, pause);

  const page = await asDesigner(`/replay/?id=${id}`);
  expect((await rowOf(page, 'Time for each word')).slice(1).map((cell) => cell.trim())).toEqual([
    '5 s',
    '6 s',
    '60% of 5',
  ]);
  expect((await page.getByTitle(/^A stall of 1 min/).boundingBox()).width).toBeGreaterThan(100);
  await expectUsable(page);
  await screenshots(page, 'wordplay-others');

  await page.setViewportSize(PHONE);
  await page.goto('/analytics/wordplay/achievements/');
  await expectInSight(page.getByRole('link', { name: 'Achievements' }));
  await button(page, /^Daily Bread/).click();
  const replays = page.getByRole('list', { name: 'Replays' }).getByRole('link');
  await replays.first().waitFor();
  expect(await replays.count()).toBe(5);
});
