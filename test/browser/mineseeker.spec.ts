import type { Page } from 'playwright-core';
import { ALL_CELLS, cellOf, markAt, opponentOf, squareName, squareOf } from '#engines/mineseeker/board';
import { chooseMove, STYLES } from '#engines/mineseeker/bot';
import { readClues } from '#engines/mineseeker/clues';
import { exactOdds } from '#engines/mineseeker/probabilities';
import { deficitOf, minesLeft, type View } from '#engines/mineseeker/view';
import { seededRandom } from '#game/random';
import { DESIGNER_TOKEN } from '../support/api';
import { eventually } from '../support/eventually';
import { beginMatch } from '../support/mineseeker';
import { spawnServer, type SpawnedServer } from '../support/process';
import { expectInSight, expectUsable, screenshots, SHORT_PHONE, useBrowser } from './harness';

const { open } = useBrowser();
let server: SpawnedServer;

beforeAll(async () => {
  server = await spawnServer();
});
afterAll(() => server.stop());

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const heading = (page: Page, name: string | RegExp) => page.getByRole('heading', { name, exact: true });
const cell = (page: Page, number: number) => page.locator(`[data-cell="${number}"]`);
const idIn = (page: Page) => new URL(page.url()).searchParams.get('id')!;
const stands = (id: string) => server.visitor.match<'mineseeker'>(id);

/** The board that a page draws, in the characters of a view. */
async function drawn(page: Page) {
  const marks = await page.locator('[data-cell]').evaluateAll((cells) =>
    cells.map((each) => {
      const marksOf = { covered: '.', marked: '.', red: 'R', blue: 'B', mine: '*', open: each.textContent || '0' };
      return marksOf[each.getAttribute('data-state')];
    }),
  );
  return marks.join('');
}

const shows = (page: Page, { board }: View) => eventually(async () => expect(await drawn(page)).toBe(board.join('')));

async function startTwo() {
  return beginMatch(await server.player('Ada'), await server.player('👩‍🚀 Blue Baroness'));
}

test('two windows play a whole match through a kill -9, replay it and find it in the charts', async () => {
  const red = await open(`${server.url}/play/mineseeker/`);
  await expectUsable(red);
  await screenshots(red, 'mineseeker-lobby');
  await button(red, 'Create an invite link').click();
  const link = await red.getByLabel('Invite link').inputValue();
  await screenshots(red, 'mineseeker-invite');
  const blue = await open(link);
  await button(blue, 'Join the match').click();
  await blue.getByRole('grid').waitFor();

  const id = idIn(red);
  const pages = { red, blue };
  const random = seededRandom(2);
  let match = await stands(id);
  async function playUntil(stop: () => boolean) {
    while (match.view.turn && !stop()) {
      const { view, seq } = match;
      const page = pages[view.turn];
      const move = chooseMove(view, STYLES.hard, random);
      await shows(page, view);
      if (move.type === 'bomb') await button(page, 'Bomb').click();
      await cell(page, cellOf(move)).click();
      await eventually(async () => expect((match = await stands(id)).seq).toBe(seq + 1));
    }
  }

  await playUntil(() => minesLeft(match.view) <= 32);
  await blue.getByText('Your opponent is connected').waitFor();
  await expectUsable(red);
  await screenshots(red, 'mineseeker-play');

  await server.kill('SIGKILL');
  for (const page of [red, blue]) await page.getByText('The connection is down').waitFor();
  await server.restart();
  for (const page of [red, blue]) await page.getByText('The connection is down').waitFor({ state: 'hidden' });
  expect(await stands(id)).toEqual(match);

  await playUntil(() => false);
  const { winner, seats } = match.view;
  expect(seats[winner].mines).toBeGreaterThanOrEqual(26);
  await heading(pages[winner], 'You won').waitFor();
  await heading(pages[opponentOf(winner)], 'You lost').waitFor();
  for (const page of [red, blue]) await shows(page, match.view);
  await screenshots(red, 'mineseeker-result');

  const { steps } = await server.visitor.replay<'mineseeker'>(id);
  await red.getByRole('link', { name: 'Replay and analysis' }).click();
  await red.getByRole('slider', { name: 'Move' }).fill('20');
  await shows(red, steps[20].view);
  await red.getByRole('switch', { name: 'Show mines' }).click();
  await eventually(async () => expect((await drawn(red)).replace(/[^RB*]/g, '')).toHaveLength(51));

  const designer = await open(`${server.url}/analytics/mineseeker/bonuses/?population=human`, {
    token: DESIGNER_TOKEN,
  });
  const bars = designer.getByRole('figure', { name: 'Total bonus points' }).getByRole('button');
  await bars.last().click();
  await designer.locator(`a[href*="${id}"]`).first().waitFor();
});

test('a player marks, bombs and reads the statistics, by keyboard and by touch', async () => {
  const match = await startTwo();
  await match.playOn(() => deficitOf(match.view(), match.view().turn) > 0);
  const before = match.view();
  const side = before.turn;
  const url = `${server.url}/match/?id=${match.id}`;
  const page = await open(url, { token: match.seats[side].token });
  await shows(page, before);

  const covered = ALL_CELLS.find((each) => markAt(before.board, each) === '.');
  await cell(page, covered).click({ button: 'right' });
  await page.reload();
  await page.getByRole('gridcell', { name: `${squareName(squareOf(covered))}, marked` }).click();

  await heading(page, 'Your turn').click();
  for (const key of ['b', 'ArrowDown', 'PageDown', 'End']) await page.keyboard.press(key);
  await page.locator('[data-ring=aim][data-square=N14]').waitFor();
  await screenshots(page, 'mineseeker-bomb');
  await page.keyboard.press('Escape');
  await page.locator('[data-ring=aim]').waitFor({ state: 'detached' });

  await button(page, 'Bonus Statistics').click();
  const dialog = page.getByRole('dialog', { name: 'Bonus Statistics' });
  expect(await dialog.locator('bdi').allTextContents()).toEqual(['Ada', '👩‍🚀 Blue ...']);
  const totals = await dialog.getByRole('row', { name: 'Total points' }).getByRole('cell').allTextContents();
  expect(totals.map(Number)).toEqual([before.seats.red.bonusPoints, before.seats.blue.bonusPoints]);
  await expectUsable(page);
  await screenshots(page, 'mineseeker-statistics');

  const phone = await open(url, { token: match.seats[side].token, phone: true });
  await button(phone, 'Bomb').tap();
  await cell(phone, covered).tap();
  await phone.locator('[data-ring=aim]').waitFor();
  expect((await stands(match.id)).view).toEqual(before);
  await cell(phone, covered).tap();
  await heading(phone, "Opponent's turn").waitFor();
  expect((await stands(match.id)).view.seats[side].bombs).toBe(0);
});

test('a quick match that finds nobody offers a bot, which plays and agrees to a rematch', async () => {
  const page = await open(`${server.url}/play/mineseeker/`);
  await page.clock.install();
  await button(page, 'Find an opponent').click();
  await heading(page, 'Looking for an opponent').waitFor();
  const queued = idIn(page);
  await page.clock.fastForward(10_000);
  await screenshots(page, 'mineseeker-searching');
  await button(page, 'Play a bot instead').click();
  await heading(page, 'Your turn').waitFor();
  expect((await stands(queued)).outcome).toBe('cancelled');

  const first = idIn(page);
  await button(page, 'Resign').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
  await button(page, 'Rematch').click();
  await heading(page, 'Your turn').waitFor();
  expect((await stands(idIn(page))).view.rematchOf).toBe(first);
});

test('a quick match counts down each turn by the server’s clock, whatever the browser’s says, and shows a phone its result', async () => {
  const pages = [
    await open(`${server.url}/play/mineseeker/`),
    await open(`${server.url}/play/mineseeker/`, { phone: true }),
  ];
  await pages[1].clock.install({ time: Date.now() + 3_600_000 });
  for (const page of pages) {
    await button(page, 'Find an opponent').click();
    await page.waitForURL(/\/match\//);
  }
  for (const page of pages) {
    await eventually(async () => {
      const shown = Number.parseInt(await page.getByRole('timer').textContent());
      const { turnEndsAt, turnSeconds } = (await stands(idIn(page))).view;
      expect(shown).toBeLessThan(turnSeconds);
      expect(Math.abs(shown - (Date.parse(turnEndsAt) - Date.now()) / 1000)).toBeLessThan(3);
    });
  }
  await screenshots(pages[1], 'mineseeker-clock');

  await pages[1].setViewportSize(SHORT_PHONE);
  await button(pages[0], 'Resign').click();
  await pages[0].getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
  await expectInSight(button(pages[1], 'Rematch'));
});

test('leaving the page gives up the place in the queue', async () => {
  const page = await open(`${server.url}/play/mineseeker/`);
  await button(page, 'Find an opponent').click();
  await heading(page, 'Looking for an opponent').waitFor();
  const queued = idIn(page);
  await page.getByRole('link', { name: 'Kibitz' }).click();
  await eventually(async () => expect((await stands(queued)).outcome).toBe('cancelled'));
});

test('the replay marks a passed-up certain mine as a blunder, and shows that mine', async () => {
  const match = await startTwo();
  const odds = () => exactOdds(readClues(match.view().board, minesLeft(match.view())), { links: Infinity });
  await match.playOn(() => odds().includes(1) && odds().includes(0));
  const before = odds();
  const safe = squareOf(before.indexOf(0));
  const { seq } = await match.send({ type: 'reveal', ...safe });
  await match.send({ type: 'resign' });

  const page = await open(`${server.url}/replay/?id=${match.id}&move=${seq - 1}`);
  await button(page, 'Next mistake').click();
  await heading(page, `Miss at ${squareName(safe)} · Blunder`).waitFor();
  expect(await page.getByRole('list', { name: 'Moves' }).locator('[aria-current=step]').textContent()).toMatch(
    /blunder/i,
  );
  const better = await page.locator('[data-ring=better]').getAttribute('data-square');
  const betterCell = ALL_CELLS.find((each) => squareName(squareOf(each)) === better);
  expect(before[betterCell]).toBe(1);
  await page.getByText(`Better was ${better}, which was a certain mine.`).waitFor();
  await screenshots(page, 'mineseeker-blunder');

  await page.getByRole('switch', { name: 'Heatmap' }).click();
  await eventually(async () => expect(await cell(page, betterCell).textContent()).toBe('100'));
  expect(await cell(page, cellOf(safe)).textContent()).toBe('0');
  await expectUsable(page);
  await screenshots(page, 'mineseeker-heatmap');
});
