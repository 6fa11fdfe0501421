import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { Page } from 'playwright-core';
import { chooseMove, STYLES } from '#engines/mineseeker/bot';
import { seededRandom } from '#game/random';
import { DAY } from '#game/time';
import { getMe, importSave, signUp } from '#protocol/index';
import { DESIGNER_TOKEN } from '../support/api';
import { eventually } from '../support/eventually';
import { spawnServer, type SpawnedServer } from '../support/process';
import { solveCollapse, solveWordPlay } from './careers';
import { expectPlainWords, expectUsable, screenshots, useBrowser } from './harness';

const PASSWORD = 'correct horse battery';

const { open } = useBrowser();
let server: SpawnedServer;

beforeAll(async () => {
  server = await spawnServer();
});
afterAll(() => server?.stop());

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const link = (page: Page, name: string | RegExp) => page.getByRole('link', { name, exact: true }).first();
const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
const idIn = (page: Page) => new URL(page.url()).searchParams.get('id');

/** A client that acts as the page's player. */
async function playerOf(page: Page) {
  const client = server.client(await page.evaluate(() => localStorage.getItem('kibitz.token')));
  return Object.assign(client, (await client.call(getMe)).player);
}

async function submit(page: Page, action: string, name: string, password = PASSWORD) {
  await page.getByLabel('Name', { exact: true }).fill(name);
  await page.getByLabel('Password').fill(password);
  await button(page, action).click();
}

async function registered(name: string) {
  const player = await server.player();
  await player.call(signUp, { body: { name, password: PASSWORD } });
  return player;
}

it('pairs two strangers while a third watches, and puts the winner on the leaderboard', async () => {
  const pages: Page[] = [];
  for (const timezoneId of ['Asia/Tokyo', 'Europe/Paris']) {
    const page = await open(`${server.url}/play/mineseeker/`, { timezoneId });
    await button(page, 'Find an opponent').click();
    await page.waitForURL('**/match/**');
    pages.push(page);
  }
  const match = { id: idIn(pages[0]), game: 'mineseeker' as const };
  expect(idIn(pages[1])).toBe(match.id);
  const seats = { red: await playerOf(pages[0]), blue: await playerOf(pages[1]) };
  expect([seats.red.timeZone, seats.blue.timeZone]).toEqual(['Asia/Tokyo', 'Europe/Paris']);

  const watcher = await open(server.url);
  await watcher.getByRole('list', { name: 'Live now' }).getByRole('link').click();
  await watcher.getByRole('heading', { name: 'Watching Mine-Seeker' }).waitFor();

  let { view, seq } = await server.visitor.match<'mineseeker'>(match.id);
  const random = seededRandom(1);
  const move = async () => {
    ({ view, seq } = await seats[view.turn].send(match, chooseMove(view, STYLES.hard, random)));
  };
  while (seq < 12) await move();
  const covered = view.board.join('').split('.').length - 1;
  await eventually(async () => expect(await watcher.locator('[data-state=covered]').count()).toBe(covered));
  await screenshots(watcher, 'spectating');
  while (view.turn) await move();

  await watcher.waitForURL(`**/replay/?id=${match.id}&move=${seq}`);
  await watcher.getByRole('list', { name: 'Moves' }).waitFor();

  const winner = seats[view.winner];
  const page = pages[view.winner === 'red' ? 0 : 1];
  await link(page, 'Leaderboards').click();
  const top = page.getByRole('row').nth(1);
  await top.getByText('You', { exact: true }).waitFor();
  await page.getByRole('radio', { name: 'Around me' }).click();
  await page.waitForURL(`**around=${winner.id}`);
  await top.getByRole('link', { name: winner.name }).click();
  await sees(page, 'Rating · Rank 1');
  await page.getByRole('figure', { name: 'Mine-Seeker rating' }).getByText('1 rated match').waitFor();
  await expectUsable(page);
});

it('lets a guest sign up, and find their coins and stars on a second device', async () => {
  const name = '<b>زينب</b> 👩‍🚀 & "Co"';
  const first = await open(`${server.url}/play/wordplay/`);
  await first.getByRole('link', { name: 'Account: anon_' }).waitFor();
  const guest = await playerOf(first);
  await solveWordPlay(guest, server.designer, 1);
  await solveCollapse(guest, 'w1_01');
  const { coins } = await guest.career('wordplay');
  expect(coins).toBeGreaterThan(50);

  await first.getByRole('link', { name: 'Account: anon_' }).click();
  await submit(first, 'Create account', name);
  await sees(first, `Signed in as ${name}`);

  const second = await open(`${server.url}/leaderboards/?game=collapse`, { phone: true });
  await link(second, 'Sign in').click();
  await submit(second, 'Sign in', name, 'not the password');
  await sees(second, 'The name or the password is wrong.');
  await submit(second, 'Sign in', name);
  const row = second.getByRole('row').filter({ hasText: 'You' });
  await row.getByRole('link', { name, exact: true }).waitFor();
  expect(await row.locator('strong').textContent()).toBe('3');
  await expectUsable(second);

  await second.goto('/play/collapse/');
  await second.getByRole('img', { name: '3 of 3 stars' }).first().waitFor();
  await second.goto('/play/wordplay/');
  await sees(second, `${coins} coins`);
  await guest.sendToCareer('wordplay', { type: 'claimGift' });
  await sees(second, `${coins + 100} coins`);

  await button(first, 'Sign out everywhere').click();
  await sees(first, 'You are not signed in.');
  await second.getByRole('link', { name: `Account: ${name}` }).waitFor({ state: 'detached' });
});

it('refuses a name that is taken, hands over the data, and deletes the account', async () => {
  const player = await registered('Dee');
  const stranger = await open(`${server.url}/account/`);
  await submit(stranger, 'Create account', ' dee ');
  await sees(stranger, 'Someone has this name already.');

  const page = await open(`${server.url}/account/`, { token: player.token });
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Download data').click()]);
  expect(JSON.parse(readFileSync(await file.path(), 'utf8')).player).toMatchObject({ id: player.id, name: 'Dee' });

  await button(page, 'Delete account').click();
  await expectUsable(page);
  await button(page, 'Delete for ever').click();
  await sees(page, 'You are not signed in.');
  await expect(player.call(getMe)).rejects.toMatchObject({ status: 401 });
});

it('lets a player change their time zone', async () => {
  const player = await server.player('Zed');
  const page = await open(`${server.url}/account/`, { token: player.token, timezoneId: 'Asia/Tokyo', phone: true });
  expect(await page.getByLabel('Time zone').inputValue()).toBe('UTC');
  await page.getByLabel('Time zone').selectOption({ label: 'New York, America' });
  await button(page, 'Save').click();
  await sees(page, 'Time zone changed to New York, America');
  expect((await player.call(getMe)).player.timeZone).toBe('America/New_York');
  await expectUsable(page);
  await screenshots(page, 'account');

  await button(page, 'Use this device’s: Tokyo, Asia').click();
  await button(page, 'Save').dblclick();
  await sees(page, 'Time zone changed to Tokyo, Asia');
  await page.reload();
  expect(await page.getByLabel('Time zone').inputValue()).toBe('Asia/Tokyo');
});

it('gives a guest their progress back once the server takes their token again', async () => {
  const guest = await server.player('Ivy');
  const accounts = new Sqlite(join(server.data, 'accounts.db'));
  const age = (days: number) =>
    accounts.prepare('update tokens set used_at = ? where player_id = ?').run(Date.now() - days * DAY, guest.id);
  const page = await open(`${server.url}/account/`, { token: guest.token });
  const reopen = async (days: number, text: string) => {
    age(days);
    await page.goto('/account/');
    await sees(page, text);
  };
  await reopen(365, 'You are not signed in.');
  await reopen(0, 'Playing on this browser only, as Ivy');

  await reopen(365, 'You are not signed in.');
  await page.goto('/play/wordplay/');
  await button(page, 'Claim gift').click();
  await button(page, 'Claim gift').waitFor({ state: 'detached' });
  await reopen(0, 'You also played here as Ivy');
  accounts.close();
  await screenshots(page, 'account-earlier');
  await button(page, 'Switch player').dblclick();
  await sees(page, 'You also played here as anon_');
  expect((await playerOf(page)).id).toBe(guest.id);
});

it('tells a timeline in plain words, and numbers cells as the replay does', async () => {
  const player = await server.player();
  await server.designer.call(importSave, { params: { id: player.id }, body: '{"co": 1000}' });
  const match = await player.start('wordplay', { level: 1 });
  const { events } = await player.send(match, { type: 'hint' });
  const { letter, row, col } = events.find((event) => event.type === 'CellRevealed');
  await solveWordPlay(player, server.designer, 1);
  await player.sendToCareer('wordplay', { type: 'claimGift' });
  await solveCollapse(player, 'w1_01');
  const revealed = `Revealed ${letter} at row ${row + 1}, column ${col + 1}`;

  const page = await open(`${server.url}/player/?id=${player.id}&view=timeline`, { token: DESIGNER_TOKEN });
  for (const [game, lines] of Object.entries({
    wordplay: ['Level 1 started', 'Hint used for coins', 'Gift claimed for', revealed, 'Found SIGN at row 4, column 1'],
    collapse: ['Level w1_01 started', 'Solved in'],
  })) {
    await page.goto(`/player/?id=${player.id}&view=timeline&game=${game}`);
    for (const name of lines) await page.getByRole('cell', { name }).waitFor();
    expect(await page.locator('tbody').innerText()).not.toMatch(/\b[a-z]+: [a-z]| · /);
    await expectPlainWords(page);
    await screenshots(page, `timeline-${game}`);
  }
  await page.goto(`/replay/?id=${match.id}&move=1`);
  await sees(page, revealed);
});

it('announces an achievement as it is earned, and shows its match on the profile', async () => {
  const player = await server.player('Eve');
  const page = await open(`${server.url}/account/`, { token: player.token });
  const socket = await Promise.all([page.waitForEvent('websocket'), page.reload()]).then(([opened]) => opened);
  await socket.waitForEvent('framereceived');
  const matches = [];
  for (const level of [1, 2, 3, 4]) matches.push(await solveWordPlay(player, server.designer, level));
  await page.getByRole('region', { name: 'Notifications' }).getByText('Achievement: ').first().waitFor();

  await link(page, 'View profile').click();
  await link(page, 'this match').click();
  await page.waitForURL('**/replay/**');
  expect(matches.map(({ id }) => id)).toContain(idIn(page));
});

it('signs the designer in by link, to follow a player coin by coin, and out again to their own player', async () => {
  const [own, other] = [await registered('Flo'), await server.player('Gus')];
  await solveWordPlay(other, server.designer, 1);
  const { coins } = await other.career('wordplay');

  const page = await open(`${server.url}/signin/#token=wrong`, { token: own.token });
  await sees(page, 'This server does not know that token.');
  await page.goto(`/signin/#token=${DESIGNER_TOKEN}`);
  await link(page, 'Account: Designer token Admin').click();
  await link(page, 'Look up a player').click();
  await page.getByLabel('Name or id').fill('gus');
  await button(page, 'Search').click();
  await eventually(async () => expect(await page.getByRole('row').count()).toBe(2));
  await link(page, 'Timeline').click();
  await page.getByRole('switch', { name: 'Only coins' }).click();
  await eventually(async () => {
    const amounts = await page.locator('tbody td:nth-child(3)').allTextContents();
    expect(amounts).not.toContain('');
    expect(amounts.reduce((sum, amount) => sum + Number(amount), 0)).toBe(coins);
  });
  expect(await page.locator('tbody td:nth-child(4)').first().textContent()).toBe(String(coins));

  await link(page, 'Account: Designer token Admin').click();
  await button(page, 'Sign out').click();
  await sees(page, 'Signed in as Flo');
});

it('forgets a token that the server no longer knows, and plays on as a guest', async () => {
  const page = await open(server.url, { token: 'from-another-data-folder' });
  await link(page, 'Sign in').waitFor();
  await button(page, 'Play Mine-Seeker now').click();
  await page.getByRole('grid').waitFor();
  expect((await server.visitor.match(idIn(page))).mode).toBe('bot');
});
