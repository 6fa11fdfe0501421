import type { Page } from 'playwright-core';
import { importSave } from '#protocol/index';
import { DESIGNER_TOKEN, type TestPlayer } from '../support/api';
import { eventually } from '../support/eventually';
import { spawnServer, type SpawnedServer } from '../support/process';
import { expectInSight, expectUsable, fumble, screenshots, settled, SMALL_PHONE, useBrowser } from './harness';
import { button, byFinger, byKeyboard, byMouse, byTaps, spell, wheel } from './wordplay-hands';

const { open } = useBrowser();
let server: SpawnedServer;

beforeAll(async () => {
  server = await spawnServer();
});
afterAll(() => server?.stop());

const home = () => `${server.url}/play/wordplay/`;
const dialog = (page: Page, name: string) => page.getByRole('dialog', { name });
const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
const walletShows = (page: Page, coins: number) =>
  eventually(async () => expect(await page.locator('p:has([data-wallet])').textContent()).toBe(`${coins} coins`));
const matchIdOf = (page: Page) => new URL(page.url()).searchParams.get('id');

async function answers(level: number): Promise<{ words: string[]; bonusWords: string[] }> {
  return (await server.http('GET', `/levels/wordplay/${level}`, { token: DESIGNER_TOKEN })).body;
}

/** Letters of the wheel in an order that no word has. */
const nonWord = (word: string) => [...word].sort().reverse().join('');

async function solveElsewhere(player: TestPlayer, levels: number[]) {
  for (const level of levels) {
    const match = await player.start('wordplay', { level });
    let { view } = match;
    for (const word of (await answers(level)).words) {
      if (!view.found.includes(word)) ({ view } = await player.send(match, { type: 'word', word }));
    }
  }
}

async function openBonus(options = {}) {
  const player = await server.player();
  await solveElsewhere(player, [1, 2, 3, 4]);
  const page = await open(home(), { token: player.token, ...options });
  await button(page, 'Bonus Puzzle').click();
  await wheel(page).waitFor();
  const { bonus } = await player.career('wordplay');
  return { player, page, ...(await answers(bonus.level)) };
}

it('finishes the first pack, wins nine stars and the grand prize, and replays that board', async () => {
  const player = await server.player();
  const page = await open(home(), { token: player.token, phone: true });
  await button(page, 'Daily Puzzle').waitFor();
  await expectUsable(page);
  const dailyAt = await button(page, 'Daily Puzzle').boundingBox();
  expect(await button(page, /Bonus Puzzle/).count()).toBe(0);

  for (const [index, hand] of [byFinger, byMouse, byTaps, byKeyboard].entries()) {
    await button(page, `Play level ${index + 1}`).click();
    await page.getByRole('heading', { name: `Level ${index + 1}`, exact: true }).waitFor();
    if (index === 0) await screenshots(page, 'wordplay-first');
    await spell(page, (await answers(index + 1)).words, hand);
    await dialog(page, `Level ${index + 1} complete`).waitFor();
  }
  await sees(page, 'That finishes First Light.');
  await screenshots(page, 'wordplay-level-result');
  await page.getByRole('dialog').getByRole('link', { name: 'Home' }).click();

  await button(page, 'Daily Puzzle').waitFor();
  const gold = button(page, 'Bonus Puzzle');
  expect(await gold.evaluate((element) => getComputedStyle(element).backgroundColor)).toBe('rgb(212, 165, 28)');
  expect(await button(page, 'Daily Puzzle').boundingBox()).toEqual(dailyAt);
  await screenshots(page, 'wordplay-home');

  const before = await player.career('wordplay');
  await gold.click();
  await page.getByRole('img', { name: '0 of 9 stars' }).waitFor();
  expect(await page.locator('[data-star=waiting]').count()).toBe(9);
  await expectUsable(page);
  await screenshots(page, 'wordplay-bonus');
  const spelled = await spell(page, (await answers(before.bonus.level)).words);

  const result = dialog(page, 'Grand prize!');
  await result.getByRole('img', { name: '9 of 9 stars, 3 of 3 slots filled' }).waitFor();
  const total = 590 + spelled.length;
  expect(await result.locator('dl > div').allTextContents()).toEqual([
    'Star coins90',
    'Grand prize500',
    `Word coins${spelled.length}`,
    `Total${total}`,
  ]);
  await walletShows(page, before.coins + total);
  expect(await player.career('wordplay')).toMatchObject({
    coins: before.coins + total,
    bonus: { status: 'completed' },
  });
  await expectUsable(page);
  await screenshots(page, 'wordplay-bonus-result');

  await result.getByRole('link', { name: 'Replay' }).click();
  const moves = page.getByRole('list', { name: 'Moves' });
  await moves.getByRole('button', { name: /Bonus Puzzle begins/ }).click();
  await eventually(async () => expect(await page.locator('[data-star=waiting]').count()).toBe(9));
  for (const word of spelled) await moves.getByRole('button', { name: new RegExp(`Found ${word}\\b`) }).click();
  await page.getByRole('img', { name: '9 of 9 stars' }).waitFor();
  await moves.locator('[aria-current=step]').getByText('Grand prize +500').waitFor();
});

it('keeps a bonus through a reload and a Stay, and forfeits it on Leave', async () => {
  const { player, page, words } = await openBonus();
  await spell(page, words.slice(0, 1));
  const { view } = await player.match<'wordplay'>(matchIdOf(page));
  const stars = view.stars.filter(({ state }) => state === 'collected').length;
  const { coins } = await player.career('wordplay');
  expect(stars).toBeGreaterThan(0);

  await page.reload();
  await page.getByRole('img', { name: `${stars} of 9 stars` }).waitFor();
  await page.goto(home());
  await button(page, 'Resume Bonus Puzzle').click();
  await button(page, 'Back').click();
  await dialog(page, 'Leave the bonus puzzle?')
    .getByText(`${9 - stars} stars still on the board`)
    .waitFor();
  await screenshots(page, 'wordplay-leave');
  await button(page, 'Stay').click();
  expect(await player.career('wordplay')).toMatchObject({ coins, bonus: { status: 'active' } });

  await button(page, 'Back').click();
  await button(page, 'Leave').click();
  await button(page, 'Play level 5').waitFor();
  await button(page, /Bonus Puzzle/).waitFor({ state: 'detached' });
  expect(await player.career('wordplay')).toMatchObject({ coins, bonus: { status: 'forfeited' } });
});

it('flies the stars before the coins, and fills the header as they land', async () => {
  const { player, page, words } = await openBonus({ reducedMotion: 'no-preference' });
  await page.evaluate(`window.flights = [];
    new MutationObserver((changes) => {
      for (const { addedNodes } of changes) for (const node of addedNodes) if (node.dataset?.flying) {
        flights.push([node.dataset.flying, document.querySelector('p:has([data-wallet])').textContent]);
      }
    }).observe(document.body, { childList: true })`);
  const before = (await player.career('wordplay')).coins;
  await spell(page, words.slice(0, 1));
  const { view } = await player.match<'wordplay'>(matchIdOf(page));
  await walletShows(page, before + view.coinsEarned);

  const flights = await page.evaluate<string[][]>('flights');
  const stars = view.payout.star / 10;
  expect(flights.map(([piece]) => piece).join(' ')).toMatch(new RegExp(`^(star ){${stars}}coin( coin)*$`));
  expect(flights[stars][1]).toBe(`${before} coins`);
  await page.getByRole('img', { name: `${stars} of 9 stars, ${view.slots} of 3 slots filled` }).waitFor();
});

it('takes the gift, buys a hint, spins, and follows play on another device', async () => {
  const player = await server.player();
  const page = await open(home(), { token: player.token });
  await button(page, 'Claim gift').click();
  await walletShows(page, 150);
  await button(page, 'Play level 1').click();
  await button(page, 'Rocket, 300 coins').click();
  await sees(page, 'A rocket costs 300 coins');
  await button(page, 'Hint, 100 coins').click();
  await walletShows(page, 50);

  const { words, bonusWords } = await answers(1);
  await byKeyboard(page, bonusWords[0]);
  await walletShows(page, 55);
  await byKeyboard(page, bonusWords[0]);
  await sees(page, 'Already found');
  await byKeyboard(page, nonWord(words[0]));
  await sees(page, 'Not in this puzzle');

  await button(page, 'Back').click();
  await button(page, 'Spin').click();
  const purse = () => page.locator('div:has(> p > [data-wallet])').textContent();
  const before = await purse();
  const disc = page.getByRole('dialog').locator('[style*=conic]');
  await disc.evaluate(({ style }) => style.setProperty('transition-duration', '1000s', 'important'));
  await button(page, 'Spin the wheel').click();
  await eventually(async () => expect(await disc.evaluate((each) => each.getAnimations().length)).toBe(1));
  expect(await purse()).toBe(before);
  await disc.evaluate((each) => each.getAnimations()[0].finish());
  await eventually(async () => expect(await purse()).not.toBe(before));
  const won = await page.getByText(/^You won/).textContent();
  await screenshots(page, 'wordplay-spin');
  const { coins, tokens } = await player.career('wordplay');
  const token = Object.keys(tokens).find((hint) => tokens[hint] > 0);
  expect(won).toBe(token ? `You won 1 ${token} token!` : `You won ${coins - 55} coins!`);
  await button(page, 'Done').click();

  await solveElsewhere(player, [1]);
  await button(page, 'Play level 2').waitFor();
  await button(page, 'Level 1, solved').waitFor();
  await walletShows(page, (await player.career('wordplay')).coins);
});

it('buys one hint for a double click, and none for Space or Enter after it', async () => {
  const player = await server.player();
  await server.designer.call(importSave, { params: { id: player.id }, body: '{"co": 1000, "hl": 200}' });
  const page = await open(home(), { token: player.token });
  await button(page, 'Play level 200').click();
  await fumble(button(page, 'Hint, 100 coins'), () => walletShows(page, 900));
  await spell(page, (await answers(200)).words.slice(0, 1));
  expect((await player.match<'wordplay'>(matchIdOf(page))).view.hintsUsed).toBe(1);
});

it('shows the words spelled during a long outage, and sends them in order when it ends', async () => {
  const player = await server.player();
  const page = await open(home(), { token: player.token, viewport: { width: 320, height: 568 } });
  const words = (await answers(1)).words.slice(0, 2);
  await button(page, 'Play level 1').click();
  await wheel(page).waitFor();
  await server.kill();
  try {
    for (const word of words) await byKeyboard(page, word);
    await sees(page, `Waiting to send ${words.join(', ')}`);
    await screenshots(page, 'wordplay-outage');
    // Past the time for which the client tries again by itself.
    await page.clock.setSystemTime(Date.now() + 60_000);
    for (let tries = 0; tries < 3; tries++) await page.waitForRequest(/commands/);
  } finally {
    await server.restart();
  }
  await page.getByText('Waiting to send').waitFor({ state: 'detached' });
  expect((await player.match<'wordplay'>(matchIdOf(page))).view.found.slice(0, 2)).toEqual(words);
});

it('shows a running clock and a lost connection above the board, and covers no control', async () => {
  const [player, other] = [await server.player(), await server.player('Bartholomew')];
  const invitation = await player.start('mineseeker', { turnSeconds: 60 });
  const page = await open(home(), { token: player.token, viewport: SMALL_PHONE });
  await button(page, 'Play level 1').click();
  await wheel(page).waitFor();
  await other.send(invitation, { type: 'join' });
  const clockNotice = page.getByText('The clock is running');
  await expectInSight(clockNotice);
  await server.kill();
  try {
    for (const viewport of [{ width: 320, height: 568 }, { width: 720, height: 390 }, SMALL_PHONE]) {
      await page.setViewportSize(viewport);
      for (const notice of [clockNotice, page.getByText('Reconnecting…')]) await expectInSight(notice);
      for (const control of await page.locator('main button').all()) await expectInSight(control);
    }
    await screenshots(page, 'wordplay-notices');
  } finally {
    await server.restart();
  }
});

it('has the browser ask before a word is lost, from the moment it is sent and on any page', async () => {
  const player = await server.player();
  const page = await open(home(), { token: player.token });
  const [word] = (await answers(1)).words;
  const wouldAsk = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await button(page, 'Play level 1').click();
  await wheel(page).waitFor();
  const id = matchIdOf(page);
  await server.kill();
  try {
    await byKeyboard(page, word);
    expect(await wouldAsk()).toBe(true);
    await page.goBack();
    await wheel(page).waitFor({ state: 'detached' });
    const [question] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
    expect(question.type()).toBe('beforeunload');
    await question.dismiss();
  } finally {
    await server.restart();
  }
  await eventually(async () => expect(await wouldAsk()).toBe(false));
  expect((await player.match<'wordplay'>(id)).view.found).toContain(word);
});

it('pays the daily puzzle on a small phone, and gives its button’s place to the gold one', async () => {
  const player = await server.player();
  await solveElsewhere(player, [1]);
  const page = await open(home(), { token: player.token, viewport: { width: 320, height: 568 } });
  const dailyAt = await button(page, 'Daily Puzzle').boundingBox();
  await button(page, 'Daily Puzzle').click();
  await page.getByText('has the coin').first().waitFor({ state: 'attached' });
  for (const part of await page.locator('main button, [data-cell]').all()) {
    const { x, y, width, height } = await part.boundingBox();
    expect(Math.min(x, y, 320 - x - width, 568 - y - height)).toBeGreaterThanOrEqual(0);
  }
  await screenshots(page, 'wordplay-daily');

  const { view } = await player.match<'wordplay'>(matchIdOf(page));
  await spell(page, (await answers(view.level)).words);
  await dialog(page, 'Daily Puzzle complete').getByText('For finishing100').waitFor();
  await page.getByRole('dialog').getByRole('link', { name: 'Home' }).click();
  await page.getByRole('heading', { name: 'WordPlay' }).waitFor();
  await button(page, 'Daily Puzzle').waitFor({ state: 'detached' });
  expect(await button(page, 'Bonus Puzzle').boundingBox()).toEqual(dailyAt);
});

it('explains a star that hints lost, on a timeline tied to the board', async () => {
  const rules = await server.http('GET', '/rules/wordplay');
  const body = { baseVersion: rules.body.version, changes: { targetPrice: 2 } };
  await server.http('POST', '/rules/wordplay', { token: DESIGNER_TOKEN, body });
  const { player, page, words } = await openBonus();
  await button(page, 'How to Play').click();
  await sees(page, 'A target shows the letter that you pick, for 2 coins.');
  await expectUsable(page);
  await screenshots(page, 'wordplay-guide');
  await button(page, 'Got it').click();

  const miss = nonWord(words[0]);
  await byKeyboard(page, miss);
  await sees(page, 'Not in this puzzle');
  const id = matchIdOf(page);
  const { coins } = await player.career('wordplay');
  for (let shown = 1; (await page.locator('[data-star=lost]').count()) === 0; shown++) {
    await button(page, 'Target, 2 coins').click();
    await button(page, /^Reveal row/)
      .first()
      .click();
    await walletShows(page, coins - 2 * shown);
  }
  await screenshots(page, 'wordplay-star-lost');
  await spell(page, words);
  const result = dialog(page, 'Bonus Puzzle complete');
  await result.getByText('Grand prize0').waitFor();
  const lost = (await player.match<'wordplay'>(id)).view.stars.filter(({ state }) => state === 'lost');

  await result.getByRole('link', { name: 'Replay' }).click();
  await page.getByRole('group', { name: 'Misses' }).getByRole('button').click();
  await page.getByRole('region', { name: 'This move' }).getByText(`Missed with ${miss}`).waitFor();
  await button(page, `The star at row ${lost[0].row + 1}, column ${lost[0].col + 1}`).click();
  await page.locator(`[data-cell="${lost[0].row},${lost[0].col}"] [data-star=lost]`).waitFor();
  await page.getByRole('table', { name: 'Time for each word' }).getByText('By a hint').first().waitFor();
  await expectUsable(page);
  await screenshots(page, 'wordplay-replay');
});

it('playtests a level from its address for the designer, and keeps it locked for a player', async () => {
  const stranger = await open(`${home()}?level=600`);
  await sees(stranger, 'Level 600 is locked');

  const page = await open(`${home()}?level=600`, { token: DESIGNER_TOKEN });
  await wheel(page).waitFor();
  await spell(page, (await answers(600)).words.slice(0, 4));
  await page.keyboard.type((await answers(600)).words[5].slice(0, 3));
  await screenshots(page, 'wordplay-late');
  expect(await server.designer.match(matchIdOf(page))).toMatchObject({ level: '600', population: 'playtest' });

  await page.goBack();
  await page.getByRole('combobox', { name: 'Group' }).selectOption({ label: 'Night Sky · 549–612' });
  await button(page, /^Level 600, \d+\/\d+ words/).waitFor();
  await settled(page);
  await screenshots(page, 'wordplay-map');
});
