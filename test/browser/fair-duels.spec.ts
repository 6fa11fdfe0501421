import type { Locator, Page, Request } from 'playwright-core';
import { minesLeft } from '#engines/mineseeker/view';
import { MINUTE } from '#game/time';
import * as api from '#protocol/routes';
import { Peers } from '../../apps/server/src/live/peers';
import type { TestPlayer } from '../support/api';
import { ManualClock } from '../support/clock';
import { beat, startDuel } from '../support/duel';
import { eventually } from '../support/eventually';
import { beginMatch } from '../support/mineseeker';
import { startTestServer, type TestServer } from '../support/server';
import { expectFitsNarrow, expectInSight, expectUsable, screenshots, settled, useBrowser } from './harness';

const PHONES = [
  { width: 390, height: 720 },
  { width: 320, height: 568 },
];

const { open } = useBrowser();
const clock = new ManualClock(Date.now());
let server: TestServer;
let ada: TestPlayer;
let bob: TestPlayer;
beforeAll(async () => {
  server = await startTestServer({ clock });
});
beforeEach(async () => {
  clock.advance(MINUTE);
  [ada, bob] = [await server.player('Ada'), await server.player('Bartholomew Featherstonehaugh')];
});
afterAll(() => server.stop());

const visit = (path: string, player?: TestPlayer, options = {}) =>
  open(server.url + path, { token: player?.token, ...options });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const matchesOf = async ({ id }: TestPlayer) =>
  (await server.designer.call(api.listMatches, { query: { player: id } })).items;

test.each([
  ['mineseeker', 'Play a bot'],
  ['mineseeker', 'Create an invite link'],
  ['mineseeker', 'Find an opponent'],
  ['collapse', 'Play'],
  ['wordplay', 'Play level 1'],
])('in %s, a double click on "%s" starts one match, and presses nothing on its page', async (game, name) => {
  const page = await visit(`/play/${game}/`, ada);
  // The match's page is slow to come, so the button is still there when the server has answered.
  let arrive = () => {};
  const arrival = new Promise<void>((resolve) => (arrive = resolve));
  await page.route(/\/match\//, (route) => arrival.then(() => route.continue()));
  let starts = 0;
  const isStart = (request: Request) => request.method() === 'POST' && request.url().endsWith('/matches');
  page.on('request', (request) => (starts += Number(isStart(request))));
  await settled(page);
  const { x, y } = await button(page, name).boundingBox();
  const answered = page.waitForResponse((response) => isStart(response.request()));
  await page.mouse.dblclick(x + 20, y + 20);
  await answered;
  await matchesOf(ada);
  await page.mouse.click(x + 20, y + 20);
  arrive();
  await page.waitForURL(/\/match\//);
  await settled(page);
  expect(starts).toBe(1);
  expect(await matchesOf(ada)).toMatchObject([{ seq: 0 }]);
});

test('a player on another page is told that their clock is running', async () => {
  const invitation = await ada.start('mineseeker', { turnSeconds: 30 });
  const page = await visit('/leaderboards/', ada, { viewport: PHONES[1] });
  await settled(page);
  await bob.send(invitation, { type: 'join' });
  const notice = page.getByRole('alert').filter({ hasText: 'The clock is running in your match with Bartholomew' });
  await notice.waitFor();
  await expectUsable(page);
  await screenshots(page, 'running-clock');
  await notice.getByRole('link', { name: 'Go to the match' }).click();
  await page.getByRole('timer').getByText('30 s').waitFor();
  expect(await notice.count()).toBe(0);

  clock.advance(-60 * MINUTE);
  await eventually(async () => expect((await ada.match(invitation.id)).seq).toBe(2));
  clock.advance(12_000);
  await page
    .getByRole('timer')
    .getByText(/^1\d s$/)
    .waitFor();
});

test('the result says why it is unrated, and an offer can be withdrawn or declined', async () => {
  const duel = await startDuel(server, { players: [ada, bob] });
  await bob.send(duel, { type: 'resign' });
  const [own, other] = [await visit(`/match/?id=${duel.id}`, ada), await visit(`/match/?id=${duel.id}`, bob)];
  await own.getByText('Unrated: the match ended before both of you had moved.').waitFor();
  await button(own, 'Rematch').dblclick();
  await button(other, 'Accept the rematch').waitFor();
  for (const page of [own, other]) await expectFitsNarrow(page);
  await screenshots(own, 'rematch-offered');
  await button(own, 'Withdraw the offer').click();
  await other.getByText('The offer of a rematch was withdrawn.').waitFor();
  await button(own, 'Rematch').click();
  await button(other, 'Decline').click();
  await own.getByText('The offer of a rematch was declined.').waitFor();

  await own.goto(`/match/?id=${await beat(server, ada, bob)}`);
  await own.getByText('This match counts for your rating.').waitFor();
});

test('an opponent who deletes their account resigns, and is no link', async () => {
  const { id } = await startDuel(server, { players: [ada, bob] });
  const page = await visit(`/match/?id=${id}`, ada);
  const links = page.getByRole('region', { name: 'Score' }).getByRole('link');
  await links.nth(1).waitFor();
  await bob.call(api.deleteAccount);
  await page.getByRole('heading', { name: 'You won' }).waitFor();
  await button(page, 'Rematch').click();
  await page.getByText('The other player has deleted their account.').waitFor();
  await page.reload();
  await page.getByText('Anonymous').waitFor();
  expect(await links.allInnerTexts()).toEqual(['Ada']);
});

test('a cancelled invitation says so', async () => {
  const invitation = await ada.start('mineseeker');
  await ada.send(invitation, { type: 'resign' });
  const page = await visit(`/match/?id=${invitation.id}`, undefined, { viewport: PHONES[1] });
  await page.getByRole('heading', { name: 'This invitation was cancelled' }).waitFor();
  await expectUsable(page);
  await screenshots(page, 'invitation-cancelled');
});

test('two who wait side by side for a quick match end up at one board', async () => {
  const pages = [];
  const ids = [];
  for (const player of [ada, bob]) {
    clock.advance(MINUTE);
    ids.push((await player.start('mineseeker', { opponent: 'anyone' })).id);
  }
  for (const index of [1, 0]) {
    pages.push(await visit(`/match/?id=${ids[index]}`, [ada, bob][index]));
    await settled(pages.at(-1));
  }
  for (const page of pages) {
    await page.getByRole('timer').waitFor();
    expect(page.url()).toContain(ids[1]);
  }
});

test.each(PHONES)('a duel fits $width × $height with its controls, and its bonuses add up', async (viewport) => {
  let match: Awaited<ReturnType<typeof beginMatch>>;
  // The mines are random, and a one-sided duel is over before it gets this far.
  do {
    match = await beginMatch(ada, bob, { turnSeconds: 120 });
    await match.playOn(() => minesLeft(match.view()) <= 8);
  } while (!match.view().turn);
  const page = await visit(`/match/?id=${match.id}`, ada, { phone: true, viewport });
  await page.getByRole('grid').waitFor();
  await expectUsable(page);
  await expectFitsNarrow(page);
  for (const name of ['Bomb', 'Mark', 'Resign']) {
    const { y, height } = await button(page, name).boundingBox();
    expect(y + height).toBeLessThanOrEqual((await page.getByRole('navigation', { name: 'Main' }).boundingBox()).y);
  }
  for (const cell of [0, 255]) await expectInSight(page.locator(`[data-cell="${cell}"]`));

  await button(page, 'Bonus Statistics').click();
  const rows = page.getByRole('dialog').locator('tbody').first().getByRole('row');
  const table = await rows.evaluateAll((all) =>
    all.map((row) => [...row.querySelectorAll('td')].map((cell) => parseFloat(cell.innerText))),
  );
  const [totals, ...bonuses] = table;
  expect(totals).toEqual([match.view().seats.red.bonusPoints, match.view().seats.blue.bonusPoints]);
  expect([0, 1].map((seat) => bonuses.reduce((sum, row) => sum + row[seat], 0))).toEqual(totals);
  await expectFitsNarrow(page);
  await expectUsable(page);
  await page.goto('/play/mineseeker/');
  await expectUsable(page);
});

test.each([
  ['mineseeker', {}],
  ['collapse', { level: 'w1_01' }],
  ['wordplay', { mode: 'regular' }],
] as const)('toasts cover no part of the %s page', async (game, options) => {
  const { id } =
    game === 'mineseeker' ? await startDuel(server, { players: [ada, bob] }) : await ada.start(game, options);
  const page = await visit(`/match/?id=${id}`, ada);
  await settled(page);
  const bottomOf = async (part: Locator) => part.evaluate((element) => element.getBoundingClientRect().bottom);
  const toasts = page.getByRole('region', { name: 'Notifications' });
  for (const viewport of [{ width: 1024, height: 700 }, ...PHONES]) {
    await page.setViewportSize(viewport);
    for (const title of ['First Claim', `Wide ${viewport.width}`]) {
      const achievement = { title, description: 'Find a mine on the edge of the board with no open clue beside it.' };
      server.app.get(Peers).notify(ada.id, 'achievement', achievement as any);
    }
    await toasts.getByText(`Wide ${viewport.width}`).waitFor();
    expect(await bottomOf(toasts)).toBeLessThanOrEqual(await bottomOf(page.getByRole('banner')));
  }
});
