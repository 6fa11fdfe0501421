import type { Page } from 'playwright-core';
import { DAY } from '#game/time';
import { importSave, withdrawLevel } from '#protocol/index';
import { DESIGNER_TOKEN } from '../support/api';
import { ManualClock } from '../support/clock';
import { startTestServer, type TestServer } from '../support/server';
import { answersOf, solveBoard } from '../support/wordplay-api';
import { expectFitsNarrow, expectInSight, expectPlainWords, expectUsable, screenshots, useBrowser } from './harness';
import { button, byKeyboard, spell, wheel } from './wordplay-hands';

const { open } = useBrowser();
const clock = new ManualClock(Date.UTC(2026, 0, 15, 23, 59, 59));
let server: TestServer;
beforeAll(async () => (server = await startTestServer({ clock })));
afterAll(() => server?.stop());

const openHome = ({ token }) => open(`${server.url}/play/wordplay/`, { token, viewport: { width: 320, height: 568 } });
const sees = (page: Page, text: string) => page.getByText(text).first().waitFor();

async function openDaily(page: Page, player) {
  await button(page, 'Daily Puzzle').click();
  await wheel(page).waitFor();
  const { view } = await player.start('wordplay', { mode: 'daily' });
  return (await answersOf(server.designer, view.level)).words;
}

it('shows the streak, and the new day at midnight without a reload', async () => {
  const player = await server.player();
  await player.sendToCareer('wordplay', { type: 'visit' });
  clock.advance(DAY);
  await player.sendToCareer('wordplay', { type: 'claimGift' });
  await solveBoard(server.designer, player, { mode: 'daily' });
  const page = await openHome(player);
  await sees(page, '2-day streak');
  await sees(page, 'Claimed');
  await expectUsable(page);

  clock.advance(DAY);
  await button(page, 'Daily Puzzle').waitFor();
  await button(page, 'Claim gift').click();
  await sees(page, '3-day streak');
});

it('promises a newcomer no bonus for the daily puzzle, and says why none came', async () => {
  const player = await server.player();
  const page = await openHome(player);
  await sees(page, 'so solve a level first');
  expect(await page.getByText('Finish today’s daily puzzle').count()).toBe(0);

  await spell(page, await openDaily(page, player));
  const why = 'No bonus puzzle for finishing the daily puzzle: there was no solved level';
  await page.getByRole('dialog').getByText(why).waitFor();
  await screenshots(page, 'wordplay-dropped');
  await page.getByRole('link', { name: 'Home' }).click();
  await button(page, 'Play level 1').waitFor();
  await sees(page, why);
  await expectUsable(page);
  await screenshots(page, 'wordplay-newcomer');
});

it('ends yesterday’s daily puzzle, and leads to today’s', async () => {
  const player = await server.player();
  const page = await openHome(player);
  const [word] = await openDaily(page, player);
  clock.advance(DAY);
  await byKeyboard(page, word);
  await sees(page, 'Its day has ended');
  await screenshots(page, 'wordplay-expired');
  await button(page, 'Play today’s puzzle').click();
  await wheel(page).waitFor();
  expect(await player.career('wordplay')).toMatchObject({ coins: 50, daily: { status: 'started' } });
});

it('leads a sparse save to its first unsolved level, and shows the import in the timeline', async () => {
  const player = await server.player();
  await player.sendToCareer('wordplay', { type: 'visit' });
  const body = JSON.stringify({ hl: 1500, lh: { 1: [], 3: [], 1400: [] }, co: 900 });
  await server.designer.call(importSave, { params: { id: player.id }, body });
  const page = await openHome(player);
  await button(page, 'Play level 2').waitFor();
  await button(page, 'Level 2, open').waitFor();
  await page.getByText(/^2 of [\d,]+ levels solved/).waitFor();

  const profile = await open(`${server.url}/player/?id=${player.id}&view=timeline`, { token: DESIGNER_TOKEN });
  await profile.getByRole('row', { name: /Save imported.*Coins are not added up.*\+850 900/ }).waitFor();
  expect(await profile.getByRole('table', { name: 'Timeline' }).textContent()).not.toMatch(/\d{4}-\d\d-\d\d/);
  await expectPlainWords(profile);
  await screenshots(profile, 'wordplay-import');
});

it('fits a full purse and a bonus puzzle into 320 px', async () => {
  const player = await server.player();
  const save = { hl: 3, lh: { 1: [], 2: [] }, co: 12_345, fh: 12, ft: 12, fr: 12, bp: { available: true } };
  await server.designer.call(importSave, { params: { id: player.id }, body: JSON.stringify(save) });
  const page = await openHome(player);
  await button(page, 'Bonus Puzzle').waitFor();
  await expectFitsNarrow(page);
  await screenshots(page, 'wordplay-rich-home');

  await button(page, 'Bonus Puzzle').click();
  await wheel(page).waitFor();
  await sees(page, '12,345');
  const title = page.getByRole('heading', { name: 'Bonus Puzzle' });
  expect(await title.evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0);
  await expectFitsNarrow(page);
  await screenshots(page, 'wordplay-rich-bonus');

  await spell(page, (await answersOf(server.designer, 1)).words);
  const result = await page.getByRole('dialog').boundingBox();
  const rows = await page.getByRole('dialog').locator('dl').boundingBox();
  expect(rows.x + rows.width / 2).toBeCloseTo(result.x + result.width / 2);
  await screenshots(page, 'wordplay-rich-result');
});

it('moves on from a level that was withdrawn while Home was open', async () => {
  const player = await server.player();
  await solveBoard(server.designer, player);
  const page = await openHome(player);
  await button(page, 'Level 2, open').waitFor();
  await sees(page, '1-day streak');
  await server.designer.call(withdrawLevel, { params: { game: 'wordplay', id: '2' } });
  await button(page, 'Level 2, open').click();
  await button(page, 'Level 2, open').waitFor({ state: 'detached' });
  await button(page, 'Play level 3').click();
  await page.getByRole('heading', { name: 'Level 3' }).waitFor();
});

describe('after the server’s clock was a year fast', () => {
  const account = (page: Page, name: string) => page.getByRole('link', { name: `Account: ${name}` }).waitFor();

  async function reloadWhileFast(meanwhile?: (page: Page) => Promise<unknown>) {
    const guest = await server.player('Ivy');
    const { career } = await guest.sendToCareer('wordplay', { type: 'claimGift' });
    const page = await openHome(guest);
    await account(page, 'Ivy');
    clock.advance(365 * DAY);
    try {
      await page.reload();
      await account(page, 'anon_');
      await button(page, 'Claim gift').waitFor();
      await meanwhile?.(page);
    } finally {
      clock.advance(-365 * DAY);
    }
    await page.reload();
    return { page, wallet: page.locator('p:has([data-wallet])', { hasText: `${career.coins} coins` }) };
  }

  it('gives a guest their progress back unasked, if they played nothing meanwhile', async () => {
    const { page, wallet } = await reloadWhileFast();
    await account(page, 'Ivy');
    await wallet.waitFor();
    expect(await page.evaluate(() => localStorage.getItem('kibitz.earlier'))).toBeNull();
  });

  it('offers it on any page if they did play, until they have chosen', async () => {
    const { page, wallet } = await reloadWhileFast(async (page) => {
      await button(page, 'Play level 1').click();
      await wheel(page).waitFor();
    });
    await expectInSight(button(page, 'Switch back'));
    await account(page, 'anon_');
    await expectUsable(page);
    await screenshots(page, 'earlier-progress');
    await page.goto('/play/wordplay/');
    await button(page, 'Switch back').dblclick();
    await account(page, 'Ivy');
    await wallet.waitFor();
    expect(await button(page, 'Switch back').count()).toBe(0);
    await page.goto('/account/');
    await sees(page, 'You also played here as anon_');
  });
});
