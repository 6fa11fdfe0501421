import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from 'playwright-core';
import * as api from '#protocol/index';
import type { Role } from '#protocol/roles';
import { DESIGNER_TOKEN, type TestPlayer } from '../support/api';
import { eventually } from '../support/eventually';
import { designing } from '../support/experiments';
import { spawnServer, type SpawnedServer } from '../support/process';
import { button, publish, saved } from '../support/tuning';
import { solveWordPlay } from './careers';
import { expectFitsNarrow, expectPlainWords, expectUsable, screenshots, settled, useBrowser } from './harness';

const { open } = useBrowser();
let server: SpawnedServer;
let player: TestPlayer;
let solved: { id: string };

/** It accepts what is sent to /up, and nothing else. */
const receiver = createServer((request, response) => {
  request.resume().on('end', () => response.writeHead(request.url === '/up' ? 204 : 503).end());
});

beforeAll(async () => {
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  const secret = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;
  const receivers = [
    { url: `${origin}/up`, secret },
    { url: `${origin}/down?key=hush`, secret, events: ['match.finished'] },
  ];
  server = await spawnServer({ env: { KIBITZ_WEBHOOKS: JSON.stringify(receivers) } });
  player = await server.player('coin_farmer');
  solved = await solveWordPlay(player, server.designer, 1);
});
afterAll(async () => {
  await server?.stop();
  receiver.close().closeAllConnections();
});

const sees = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });
const confirm = (page: Page, name: string) => page.getByRole('dialog').getByRole('button', { name, exact: true });
const rows = (page: Page, name: string) => page.getByRole('list', { name, exact: true }).getByRole('listitem');
const asAdmin = (path: string) =>
  open(server.url + path, { token: DESIGNER_TOKEN, permissions: ['clipboard-read', 'clipboard-write'] });
const hire = (name: string, role: Role) => server.designer.call(api.addMember, { body: { name, role } });
const trail = async (query: object) => (await server.designer.call(api.listAudit, { query })).items;

async function signedIn(token: string) {
  const page = await open(`${server.url}/signin/#token=${token}`);
  await page.waitForURL(/\/(analytics|players)\//);
  return page;
}

async function expectPresentable(page: Page, name: string) {
  await expectUsable(page);
  await expectFitsNarrow(page);
  await expectPlainWords(page);
  await screenshots(page, name);
}

/** Adds a member on the staff page, and gives the sign-in link that its button copies. */
async function add(admin: Page, name: string, role: string) {
  await button(admin, 'Add a member or a key').click();
  await admin.getByLabel('Name', { exact: true }).fill(name);
  await admin.getByRole('radio', { name: new RegExp(`^${role}`) }).check();
  await confirm(admin, 'Add member').dblclick();
  const card = admin.locator('section', { hasText: `The token for ${name}` });
  await card.getByRole('button', { name: 'Copy link' }).click();
  const address = await card.getByLabel('Sign-in link').inputValue();
  await eventually(async () => expect(await admin.evaluate(() => navigator.clipboard.readText())).toBe(address));
  return address;
}

/** Posts what the page itself would not, with the page's token. */
function post(page: Page, path: string, body: object) {
  return page.evaluate(
    async (request) => {
      const headers = {
        authorization: `Bearer ${localStorage.getItem('kibitz.designer')}`,
        'content-type': 'application/json',
      };
      const answer = await fetch(`/api/v1${request.path}`, { method: 'POST', headers, body: request.body });
      return [answer.status, (await answer.json()).code];
    },
    { path, body: JSON.stringify(body) },
  );
}

it("has a designer and a support member each do their work and be refused the other's, all on the record", async () => {
  const admin = await asAdmin('/');
  await link(admin, 'Staff').click();
  await sees(admin, 'is always an admin');
  const links = [await add(admin, 'Level design', 'Designer'), await add(admin, 'Support desk', 'Support')];
  await eventually(async () => expect(await rows(admin, 'Members').count()).toBe(2));
  await expectPresentable(admin, 'staff');

  const designer = await open(links[0]);
  await link(designer, 'Account: Level design Designer').waitFor();
  await designer.goto('/tuning/wordplay/rules/');
  await designer.getByLabel('Grand prize').fill('900');
  const version = await publish(designer, 2, 'A larger prize');
  expect(await version.innerText()).toContain('by Level design · A larger prize');
  await designer.goto('/players/');
  await sees(designer, 'This needs the Support or Admin role, and yours is Designer.');
  await designer.goto(`/player/?id=${player.id}`);
  await designer.getByRole('heading', { name: 'coin_farmer' }).waitFor();
  expect(await button(designer, 'Ban').count()).toBe(0);
  expect(await post(designer, `/players/${player.id}/ban`, { reason: 'No' })).toEqual([403, 'wrong-role']);

  const support = await open(links[1]);
  await link(support, 'Account: Support desk Support').waitFor();
  await support.goto(`/player/?id=${player.id}`);
  await button(support, 'Ban').click();
  await support.getByLabel('Reason').fill('Used a script');
  await confirm(support, 'Ban player').click();
  await button(support, 'Lift ban').waitFor();
  expect((await player.call(api.getMe)).ban).toMatchObject({ reason: 'Used a script' });
  await support.goto('/tuning/wordplay/rules/');
  await support.getByLabel('Grand prize').fill('5');
  await button(support, 'Publish').click();
  await sees(support, 'This needs the Designer or Admin role, and yours is Support.');
  const change = { baseVersion: 2, changes: { grandPrize: 5 } };
  expect(await post(support, '/rules/wordplay', change)).toEqual([403, 'wrong-role']);
  expect((await server.visitor.call(api.getRules, { params: { game: 'wordplay' } })).version).toBe(2);

  await link(admin, 'Audit trail').click();
  const expectRecords = (expected: string[]) =>
    eventually(async () => {
      const sentences = await rows(admin, 'Records').locator('p:first-child').allInnerTexts();
      expect(sentences.filter((sentence) => !/ (viewed|listed) /.test(sentence))).toEqual(expected);
    });
  const all = [
    'Refused Support desk tried to publish rules for WordPlay',
    'Support desk banned coin_farmer',
    'Refused Level design tried to ban coin_farmer',
    'Level design published rules for WordPlay',
    'Designer token added Support desk',
    'Designer token added Level design',
  ];
  await expectRecords(all);
  await sees(admin, 'Support desk viewed the support file of coin_farmer');
  await sees(admin, 'Reason: “Used a script”');
  await sees(admin, 'Version 2 · “A larger prize”');
  await expectPresentable(admin, 'audit');

  await admin.getByText('Leave out readings').click();
  await eventually(async () => expect(await rows(admin, 'Records').count()).toBe(all.length));
  await admin.getByLabel('Outcome').selectOption('Refused');
  await expectRecords([all[0], all[2]]);
  await admin.getByLabel('Member').selectOption('Level design');
  await expectRecords([all[2]]);
  await admin.reload();
  await expectRecords([all[2]]);
  expect((await saved(admin, button(admin, 'Export CSV'))).trimEnd().split('\r\n')).toEqual([
    expect.stringMatching(/^\uFEFFat,/),
    expect.stringContaining(`Level design,designer,banPlayer,${player.id},coin_farmer,refused,wrong-role`),
  ]);

  await admin.goto(`/audit/?target=${player.id}`);
  await expectRecords([all[1], all[2]]);
  await button(admin, 'Show everything').click();
  await admin.getByLabel('Action').selectOption('Publish rules for a game');
  await expectRecords([all[0], all[3]]);
  await admin.getByLabel('To', { exact: true }).fill('2001-01-01');
  await sees(admin, 'No record fits');
});

it('pages through the trail, and words an action that it has no sentence for', async () => {
  const { member, token } = await hire('Prober', 'viewer');
  const call = (path: string) =>
    fetch(`${server.url}/api/v1${path}`, { headers: { authorization: `Bearer ${token}` } });
  await call('/editor/collapse/levels/w1_01');
  for (let count = 0; count < 50; count++) await call('/staff');
  const admin = await asAdmin(`/audit/?actor=${member.id}`);
  await button(admin, 'Show more').click();
  await sees(admin, `Prober tried “${api.getDraft.summary}”`);
  expect(await rows(admin, 'Records').count()).toBe(51);
});

const NEEDS_DESIGNER = 'This needs the Designer or Admin role';

it.each(['viewer', 'support', 'designer'] as const)('lets a %s browse without one refusal', async (role) => {
  const { member, token } = await hire(`Browsing ${role}`, role);
  const page = await signedIn(token);
  const designs = role === 'designer';
  const stops = {
    '/': 'Recent matches',
    '/play/wordplay/?level=2': designs ? 'Level 2' : 'Your role does not play',
    [`/matches/?player=${player.id}`]: 'Player: coin_farmer',
    [`/replay/?id=${solved.id}`]: 'coin_farmer',
    [`/player/?id=${player.id}&view=timeline`]: 'coin_farmer',
    '/analytics/wordplay/level/?id=1': designs ? 'The board' : NEEDS_DESIGNER,
    '/analytics/wordplay/bonuses/': 'Counts play up to',
    '/tuning/collapse/draft/?level=w1_01': designs ? 'Publish' : NEEDS_DESIGNER,
    '/tuning/wordplay/history/': 'by Kibitz',
    '/audit/': 'This needs the Admin role, and yours is',
  };
  for (const [address, text] of Object.entries(stops)) {
    await page.goto(address);
    await page.locator('main').getByText(text).first().waitFor();
    await settled(page);
    if (role === 'viewer') await screenshots(page, `viewer${address.replace(/\?.*/, '').replaceAll('/', '-')}`);
  }
  expect(await link(page, 'Staff').count()).toBe(0);
  expect(await trail({ actor: member.id, outcome: 'refused' })).toEqual([]);
});

it("reads a player's matches once, however long the page stays open", async () => {
  const { member, token } = await hire('Night shift', 'support');
  const page = await signedIn(token);
  await page.clock.install();
  await page.goto(`/matches/?player=${player.id}`);
  await sees(page, 'Player: coin_farmer');
  for (let minutes = 0; minutes < 3; minutes++) {
    // The header's own polling shows that the timers have run. The socket misses heartbeats meanwhile, and reconnects.
    await Promise.all([page.waitForResponse('**/me/turns'), page.clock.runFor(60_000)]);
  }
  expect(await trail({ actor: member.id })).toMatchObject([{ action: 'listMatches', target: player.id }]);
});

it("leaves no refusal on the record of a member whose link is opened beside an admin's page", async () => {
  const { member, token } = await hire('Trainee', 'viewer');
  const admin = await asAdmin('/audit/');
  await settled(admin);
  await (await admin.context().newPage()).goto(`/signin/#token=${token}`);
  await sees(admin, 'Only admins can read the audit trail');
  expect(await trail({ actor: member.id })).toEqual([]);
});

it('shows a new role at once, refuses the form that was open, and signs a revoked member out', async () => {
  const { member, token } = await hire('Live ops', 'designer');
  const page = await signedIn(token);
  const startsAt = new Date(Date.now() + 86_400_000).toISOString();
  const schedule = { baseVersion: 1, changes: { bombDeficit: 9 }, note: 'Weekend', startsAt };
  expect(await post(page, '/rules/mineseeker', schedule)).toEqual([201, undefined]);
  await designing(() => server).start('collapse', 'three-stars:w1_01', { changes: { twoStarSlack: 5 } });
  await page.goto('/tuning/collapse/history/');
  await sees(page, /Started .* by Designer token/);
  await page.goto('/tuning/mineseeker/history/');
  await sees(page, 'Weekend by Live ops');
  await button(page, 'Cancel').click();

  const admin = await asAdmin('/staff/');
  await button(admin, 'Change role: Live ops').dblclick();
  await admin.getByRole('radio', { name: /^Viewer/ }).check();
  await confirm(admin, 'Change role').click();
  await sees(page, 'Your role is now Viewer');
  await confirm(page, 'Cancel the change').click();
  await sees(page, /Not cancelled\. This needs the role designer or admin, and yours is viewer/);
  expect(await trail({ actor: member.id, outcome: 'refused' })).toMatchObject([{ action: 'cancelSchedule' }]);
  await page.keyboard.press('Escape');

  await button(admin, 'Revoke: Live ops').click();
  await confirm(admin, 'Revoke').click();
  await sees(page, 'You were signed out');
  await page.getByRole('banner').getByRole('link', { name: 'Sign in' }).waitFor();
  await rows(admin, 'Revoked').getByText('Live ops').first().waitFor();
  await page.goto(`/signin/#token=${token}`);
  await sees(page, 'If it was revoked or replaced, ask an admin');
});

it('keeps admins signed in through a new token of their own, and warns before they demote themselves', async () => {
  const { member, token } = await hire('Studio lead', 'admin');
  const page = await signedIn(token);
  await link(page, 'Staff').click();
  await button(page, 'New token: Studio lead').click();
  await confirm(page, 'Make a new token').click();
  const renewed = await page.getByLabel('Token', { exact: true }).inputValue();
  expect(renewed).not.toBe(token);
  expect(await page.evaluate(() => localStorage.getItem('kibitz.designer'))).toBe(renewed);
  await button(page, 'Done').click();

  await button(page, 'Revoke: Studio lead').click();
  await sees(page, 'You will be signed out at once.');
  await confirm(page, 'Not now').click();
  await button(page, 'Change role: Studio lead').click();
  await page.getByRole('radio', { name: /^Designer/ }).check();
  await sees(page, 'You will lose this page at once.');
  await screenshots(page, 'staff-demote');
  await confirm(page, 'Change role').click();
  await sees(page, 'Only admins can manage staff');
  const refusals = await trail({ actor: member.id, outcome: 'refused' });
  expect(refusals).toEqual([]);
});

it('warns of a name in use, owns up to a lost answer, and gives a key no way to sign in', async () => {
  const admin = await asAdmin('/staff/');
  await button(admin, 'Add a member or a key').click();
  await admin.getByLabel('Name', { exact: true }).fill('Game backend');
  await admin.getByRole('radio', { name: /^Results key/ }).check();
  await admin.route('**/api/v1/staff', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await confirm(admin, 'Add key').click();
  await sees(admin, 'may or may not have been added');
  await sees(admin, 'This name is already in use.');
  await expectPresentable(admin, 'staff-add');
  await confirm(admin, 'Cancel').click();

  await button(admin, 'New token: Game backend').click();
  await confirm(admin, 'Make a new token').click();
  const key = await admin.getByLabel('Token', { exact: true }).inputValue();
  expect(await admin.getByLabel('Sign-in link').count()).toBe(0);
  await admin.goto(`/signin/#token=${key}`);
  await sees(admin, 'That is a backend’s key.');
  await link(admin, 'Account: Designer token Admin').waitFor();
});

it('shows what each receiver of webhooks has taken, and what waits for another try', async () => {
  const admin = await asAdmin('/webhooks/');
  await rows(admin, 'Receivers').filter({ hasText: '/down' }).getByText('1 pending').waitFor();
  const finished = rows(admin, 'Deliveries').filter({ hasText: 'Match finished' });
  await finished.filter({ hasText: /Delivered.*\/up.*1 attempt · Last result: HTTP 204/ }).waitFor();
  await finished.filter({ hasText: /Pending.*\/down.*Last result: HTTP 503.*Next try/ }).waitFor();
  await expectPresentable(admin, 'webhooks');
  expect(await admin.locator('main').innerText()).not.toContain('hush');

  await admin.getByRole('radio', { name: 'Pending' }).click();
  await admin.waitForURL('**/webhooks/?state=pending');
  await eventually(async () => expect(await rows(admin, 'Deliveries').count()).toBe(1));
  await admin.getByText('Body').click();
  expect(JSON.parse(await admin.locator('pre').innerText())).toMatchObject({
    type: 'match.finished',
    data: { game: 'wordplay', players: [{ id: player.id }] },
  });
  await expectFitsNarrow(admin);
  await screenshots(admin, 'webhooks-body');
});
