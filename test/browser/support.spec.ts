import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { DAY } from '#game/time';
import * as api from '#protocol/index';
import { DESIGNER_TOKEN } from '../support/api';
import { project } from '../support/config';
import { eventually } from '../support/eventually';
import { startKeyServer, type KeyServer } from '../support/key-server';
import { beginMatch } from '../support/mineseeker';
import { spawnServer, type SpawnedServer } from '../support/process';
import { reportedApi, reportedGames } from '../support/reported';
import {
  expectFitsNarrow,
  expectInSight,
  expectPlainWords,
  expectUsable,
  screenshots,
  settled,
  useBrowser,
} from './harness';
import { byKeyboard, wheel } from './wordplay-hands';

const PASSWORD = 'correct horse battery';
const NEW_PASSWORD = 'a quite different one';

const { open } = useBrowser();
let keys: KeyServer;
let server: SpawnedServer;
let desk: api.KibitzClient;

const hire = (name: string, role: api.Role) => server.designer.call(api.addMember, { body: { name, role } });

beforeAll(async () => {
  keys = await startKeyServer();
  const { jwksUrl, jwtIssuer, jwtAudience } = keys.flags;
  server = await spawnServer({
    config: project(['mineseeker', 'wordplay', ...reportedGames('blocks')]).config,
    env: { KIBITZ_JWKS_URL: jwksUrl, KIBITZ_JWT_ISSUER: jwtIssuer, KIBITZ_JWT_AUDIENCE: jwtAudience },
  });
  desk = server.client((await hire('Support desk', 'support')).token);
});
afterAll(async () => {
  await server?.stop();
  keys?.stop();
});

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });
const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
const row = (page: Page, name: string, hasText: string | RegExp) =>
  page.getByRole('group', { name, exact: true }).filter({ hasText });
const changes = (page: Page) => page.getByRole('list', { name: 'Changes by staff' }).getByRole('listitem');
const tokenOf = (page: Page) => page.evaluate(() => localStorage.getItem('kibitz.token'));
const comeBackToTab = (page: Page) =>
  page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));

const fileOf = (id: string) => server.designer.call(api.getSupportFile, { params: { id } });
const pageOf = (id: string, options = {}) => open(`${server.url}/player/?id=${id}`, { token: desk.token, ...options });

async function registered(name: string) {
  const player = await server.player();
  await player.call(api.signUp, { body: { name, password: PASSWORD } });
  return player;
}

async function check(page: Page, name: string) {
  await expectUsable(page);
  await screenshots(page, `support-${name}`);
  await expectFitsNarrow(page);
}

/** Opens a tool and fills its fields in, by their labels. */
async function begin(page: Page, tool: string, fields: Record<string, string> = {}) {
  await button(page, tool).click();
  for (const [label, text] of Object.entries(fields)) await page.getByRole('dialog').getByLabel(label).fill(text);
}

async function confirm(page: Page, name: string) {
  await page.getByRole('dialog').getByRole('button', { name, exact: true }).dblclick();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

it('tells a banned player at once and in their own time, sends nothing for them, and says no more once it is lifted', async () => {
  const player = await registered('mine_hog');
  const theirs = await open(`${server.url}/play/wordplay/`, { token: player.token, timezoneId: 'Asia/Tokyo' });
  await eventually(async () => expect((await player.career('wordplay')).coins).toBeGreaterThan(0));
  await settled(theirs);
  const reason = '<b>Abuse</b> at 2026-01-01T10:00:00Z';

  const page = await pageOf(player.id);
  await begin(page, 'Ban');
  expect(await button(page, 'Ban player').isDisabled()).toBe(true);
  await page.getByLabel('Length').selectOption('3 days');
  await page.getByLabel('Reason').fill(reason);
  await check(page, 'ban');
  // Both land before the button is marked busy.
  await page.locator('form').evaluate((form: HTMLFormElement) => [1, 2].forEach(() => form.requestSubmit()));
  await row(page, 'Play', reason).waitFor();
  const { ban, history } = await fileOf(player.id);
  expect(history).toHaveLength(1);
  expect(Math.round((Date.parse(ban.until) - Date.parse(history[0].at)) / DAY)).toBe(3);

  const inTokyo = new Date(ban.until).toLocaleTimeString('en', { timeStyle: 'short', timeZone: 'Asia/Tokyo' });
  const told = new RegExp(`You are banned until .*${inTokyo.replace(/\s/, '\\s')} GMT\\+9\\.\\s*The reason: ${reason}`);
  const notice = theirs.getByRole('region', { name: 'Your ban' });
  await notice.filter({ hasText: told }).waitFor();
  const sent: string[] = [];
  theirs.on('request', (request) => request.method() === 'POST' && sent.push(request.url()));
  await theirs.clock.install();
  await theirs.reload();
  await notice.waitFor();
  await comeBackToTab(theirs);
  await check(theirs, 'banned');
  expect(sent).toEqual([]);
  await notice.getByRole('link').click();
  await Promise.all([theirs.waitForEvent('download'), button(theirs, 'Download data').click()]);
  expect(await tokenOf(theirs)).toBe(player.token);

  const elsewhere = await open(`${server.url}/signin/`, { timezoneId: 'Asia/Tokyo' });
  await elsewhere.getByLabel('Name', { exact: true }).fill('mine_hog');
  await elsewhere.getByLabel('Password').fill(PASSWORD);
  await button(elsewhere, 'Sign in').click();
  await elsewhere.getByRole('alert').filter({ hasText: told }).waitFor();

  await begin(page, 'Lift ban', { Reason: 'Appeal upheld' });
  await confirm(page, 'Lift ban');
  await changes(page)
    .filter({ hasText: /Support desk lifted the ban.*Appeal upheld/ })
    .waitFor();
  await theirs.clock.fastForward('00:05');
  await notice.waitFor({ state: 'detached' });
});

it('takes a banned guest out of the queue, makes no new guest, and lets them delete the account', async () => {
  const guest = await server.player();
  const board = await guest.start('wordplay', { level: 1 });
  const { id } = await guest.start('mineseeker', { opponent: 'anyone' });
  const page = await open(`${server.url}/match/?id=${id}`, { token: guest.token, phone: true });
  await settled(page);
  await desk.call(api.banPlayer, { params: { id: guest.id }, body: { reason: 'Spam' } });
  await sees(page, 'You are banned until further notice.');
  await link(page, 'New match').click();
  await button(page, 'Find an opponent').click();
  await page
    .getByRole('region', { name: 'Notifications' })
    .getByText('until further notice. The reason: Spam')
    .waitFor();
  await page.goto(`/match/?id=${board.id}`);
  await wheel(page).waitFor();
  await byKeyboard(page, 'SIGN');
  await page.getByText('You are banned', { exact: true }).first().waitFor();
  await expectInSight(page.getByRole('region', { name: 'Your ban' }));
  expect(await tokenOf(page)).toBe(guest.token);

  await page.getByRole('region', { name: 'Your ban' }).getByRole('link').click();
  await button(page, 'Delete account').click();
  await expectPlainWords(page);
  expect(await page.getByText('Take a name').count()).toBe(0);
  await button(page, 'Delete for ever').click();
  await sees(page, 'You are not signed in.');
  expect(await page.getByRole('region', { name: 'Your ban' }).count()).toBe(0);
});

it('hides, renames, and voids a match, and undoes what can be undone', async () => {
  const [player, rival] = [await registered('rude_name'), await server.player('otter_42')];
  const duel = await beginMatch(player, rival);
  await duel.playOn();
  const ranked = async () =>
    (await server.visitor.call(api.getLeaderboard, { params: { game: 'mineseeker' } })).items.map(
      (each) => each.player.name,
    );
  const rating = () => server.visitor.call(api.getMatchRating, { params: { id: duel.id } });
  expect(await ranked()).toContain('rude_name');
  const page = await pageOf(player.id, { colorScheme: 'dark' });

  await begin(page, 'Hide');
  await confirm(page, 'Hide player');
  await row(page, 'Leaderboards', 'Hidden').waitFor();
  expect(await ranked()).toEqual(['otter_42']);
  await begin(page, 'Show again');
  await confirm(page, 'Show again');

  await registered('taken');
  await begin(page, 'Rename', { 'New name': 'taken', Reason: 'Offensive name' });
  await sees(page, 'They will sign in by the new name');
  await button(page, 'Rename player').click();
  await sees(page, 'Another player has this name');
  await check(page, 'rename');
  await page.getByLabel('New name').fill('heron_7');
  await confirm(page, 'Rename player');
  await page.getByRole('heading', { name: 'heron_7' }).waitFor();
  await changes(page)
    .filter({ hasText: /renamed.*rude_name.*heron_7.*Offensive name/ })
    .waitFor();
  expect(await ranked()).toContain('heron_7');

  await begin(page, 'Void a match', { Reason: 'Used a solver' });
  await page.getByRole('radio', { name: `${duel.view().winner === 'red' ? 'Won' : 'Lost'} against otter_42` }).check();
  await check(page, 'void');
  await confirm(page, 'Void match');
  await row(page, 'Voided match', 'against otter_42 in Mine-Seeker').waitFor();
  await row(page, 'Ratings', 'No rated matches').waitFor();
  expect((await rating()).reason).toBe('voided');
  await check(page, 'page');
  await expectPlainWords(page, [player.id]);
  await begin(page, 'Restore');
  await confirm(page, 'Restore match');
  await row(page, 'Ratings', '1 rated match').waitFor();
  expect((await rating()).rated).toBe(true);
});

it('pays once through a double click and a lost answer, and words it in the timeline', async () => {
  const player = await server.player('coin_keeper');
  const before = (await player.sendToCareer('wordplay', { type: 'visit' })).career.coins;
  const page = await pageOf(player.id);

  // The server pays, and something on the way answers in its place.
  await page.route('**/coins/wordplay', (route) => route.fetch().then(() => route.fulfill({ status: 500 })), {
    times: 1,
  });
  await begin(page, 'Adjust coins', { Coins: '250', Reason: 'Lost hints' });
  await button(page, 'Give 250 coins').click();
  await sees(page, 'It may have taken effect');
  await check(page, 'coins');
  await confirm(page, 'Give 250 coins');
  await row(page, 'WordPlay wallet', `${before + 250} coins`).waitFor();

  await begin(page, 'Adjust coins', { Coins: '90000', Reason: 'Paid too much' });
  await page.getByRole('radio', { name: 'Take back' }).check();
  await button(page, 'Take back 90,000 coins').click();
  await sees(page, 'The wallet holds only');
  await page.getByRole('spinbutton').fill('50');
  await confirm(page, 'Take back 50 coins');
  expect((await player.career('wordplay')).coins).toBe(before + 200);

  await link(page, 'Timeline').click();
  await page.getByRole('row', { name: 'Coins granted by support +250' }).waitFor();
  await page.getByRole('row', { name: 'Coins taken back by support −50' }).waitFor();
});

it('gives a link that sets a password once, and warns a guest of what signing in leaves behind', async () => {
  const [player, guest] = [await registered('forgetful'), await server.player()];
  const page = await pageOf(player.id, { permissions: ['clipboard-read', 'clipboard-write'] });
  await begin(page, 'Reset password');
  await confirm(page, 'Make link');
  await row(page, 'Password', 'It works once, until').waitFor();
  await button(page, 'Copy link').click();
  await sees(page, 'Link copied');
  const address = await page.evaluate(() => navigator.clipboard.readText());
  await check(page, 'link');

  const theirs = await open(address, { token: guest.token });
  await sees(theirs, 'leaves this browser’s guest progress behind');
  expect(theirs.url()).toBe(`${server.url}/reset/`);
  await check(theirs, 'reset');
  await link(theirs, 'take a name').click();
  await button(theirs, 'Create account').waitFor();
  await theirs.goBack();
  await theirs.getByLabel('New password').fill(NEW_PASSWORD);
  await button(theirs, 'Save password').dblclick();
  await sees(theirs, 'Signed in as forgetful');
  const session = await server.visitor.call(api.signIn, { body: { name: 'forgetful', password: NEW_PASSWORD } });
  expect(session.player.id).toBe(player.id);

  await theirs.goto(address);
  await theirs.getByLabel('New password').fill(PASSWORD);
  await button(theirs, 'Save password').click();
  await sees(theirs, 'This link no longer works');
  await theirs.reload();
  await sees(theirs, 'Open the link that support gave you');
});

it("treats a player from the studio's sign-in as no guest, and finds, exports and erases them", async () => {
  await reportedApi(server, 'blocks').post({ player: 'studio|77', level: 1, won: true });
  const search = await open(`${server.url}/players/?search=studio%7C77`, { token: desk.token });
  await sees(search, 'has reported attempts, and no account');
  await check(search, 'reported-only');
  await Promise.all([search.waitForEvent('download'), button(search, 'Export').click()]);
  await search.close();

  const body = { token: await keys.sign('studio|77'), name: 'from_the_app' };
  const { player, token } = await server.visitor.call(api.signInExternally, { body });
  const theirs = await open(`${server.url}/signin/#token=${token}`);
  await link(theirs, 'Account: from_the_app').click();
  await sees(theirs, 'Signed in as from_the_app');
  await button(theirs, 'Sign out').waitFor();
  expect(await theirs.locator('main').innerText()).not.toMatch(/guest|take a name|this browser/i);
  await link(theirs, 'View profile').click();
  await link(theirs, 'Account').waitFor();

  const page = await open(`${server.url}/players/?search=studio%7C77`, { token: desk.token });
  await link(page, 'from_the_app').click();
  await row(page, 'Outside id', 'studio|77').waitFor();
  expect(await button(page, 'Reset password').count()).toBe(0);
  await link(page, 'Attempts in BLOCKS').click();
  await page.getByRole('list', { name: 'Matches' }).getByRole('listitem').waitFor();
  await page.goBack();
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()]);
  expect(JSON.parse(readFileSync(await file.path(), 'utf8')).player).toMatchObject({
    id: player.id,
    outsideId: 'studio|77',
  });

  await begin(page, 'Erase');
  expect(await button(page, 'Erase for ever').isDisabled()).toBe(true);
  await page.getByLabel('to confirm').fill('erase');
  await check(page, 'erase');
  await confirm(page, 'Erase for ever');
  await sees(page, 'This player is gone');
  await page.goBack();
  await sees(page, 'Nobody found');
  await page.goForward();
  await sees(page, 'There is no such player');
  await link(theirs, 'Sign in').first().waitFor();
});

it('leaves one record for each reading in a visit, and asks for nothing that a role lacks', async () => {
  const player = await server.player('much_read');
  const visit = async (role: api.Role, act: (page: Page) => Promise<unknown>) => {
    const { member, token } = await hire(`The ${role} team`, role);
    const page = await open(`${server.url}/icon.svg`, { token });
    await page.clock.install();
    await page.goto(`/player/?id=${player.id}`);
    await sees(page, 'None to show.');
    await act(page);
    const { items } = await server.designer.call(api.listAudit, { query: { actor: member.id } });
    return items.map(({ action, outcome }) => `${action} ${outcome}`).sort();
  };

  const bySupport = await visit('support', async (page) => {
    await button(page, 'Ban').waitFor();
    expect(await link(page, 'Audit trail').count()).toBe(0);
    await link(page, 'Timeline').click();
    await sees(page, 'This player has not played');
    await link(page, 'Profile').click();
    await button(page, 'Ban').waitFor();
    await page.clock.fastForward('05:00');
    await comeBackToTab(page);
    await settled(page);
  });
  expect(bySupport).toEqual(['getProfile done', 'getSupportFile done', 'getTimeline done', 'listMatches done']);

  const byDesigner = await visit('designer', async (page) => {
    expect(await button(page, 'Ban').count()).toBe(0);
    await page.goto(`/player/?id=${player.id}&view=timeline`);
    await sees(page, 'This needs the Support or Admin role');
    await page.goto('/players/');
    await sees(page, 'This needs the Support or Admin role');
  });
  expect(byDesigner).toEqual(['getProfile done', 'getProfile done', 'listMatches done']);

  const admins = await pageOf(player.id, { token: DESIGNER_TOKEN });
  expect(await link(admins, 'Audit trail').getAttribute('href')).toBe(`/audit/?target=${player.id}`);
});
