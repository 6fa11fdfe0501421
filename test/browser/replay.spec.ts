import type { Page } from 'playwright-core';
import { seededRandom } from '#engines/core/random';
import { chooseMove, STYLES } from '#engines/mineseeker/bot';
import { DESIGNER_TOKEN } from '../support/api';
import { eventually } from '../support/eventually';
import { beginMatch } from '../support/mineseeker';
import { spawnServer, type SpawnedServer } from '../support/process';
import { solveCollapse } from './careers';
import { settled, useBrowser } from './harness';

const { open } = useBrowser();
let server: SpawnedServer;
let id: string;
let steps;
let analysis;

beforeAll(async () => {
  server = await spawnServer();
  const match = await beginMatch(await server.player('Ada'), await server.player('Bo'));
  const random = seededRandom(1);
  const mistakes = (analysed) => analysed.steps.filter(({ grade }) => /mistake|blunder/.test(grade)).length;
  while (match.view().turn) await match.send(chooseMove(match.view(), STYLES.easy, random));
  id = match.id;
  ({ steps } = await server.visitor.replay(id));
  analysis = await server.visitor.analysis(id);
  expect(mistakes(analysis)).toBeGreaterThan(1);
});
afterAll(() => server?.stop());

const replayUrl = (query = '') => `${server.url}/replay/?id=${id}${query}`;
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const moves = (page: Page) => page.getByRole('list', { name: 'Moves' });
const slider = (page: Page) => page.getByRole('slider', { name: 'Move' });

function onScreen(page: Page) {
  return page.evaluate(() => ({
    covered: [...document.querySelectorAll('[data-cell]')]
      .map((cell) => (cell.matches('[data-state=covered]') ? '.' : ' '))
      .join(''),
    row: [...document.querySelectorAll('ol[aria-label=Moves] button')].findIndex((row) => row.ariaCurrent === 'step'),
    cursor: Number(document.querySelector('[data-move]')?.getAttribute('data-move')),
    slider: document.querySelector<HTMLInputElement>('[type=range]')?.valueAsNumber,
    address: Number(new URLSearchParams(location.search).get('move')),
  }));
}

/** The board, the move list, the graph, the scrubber and the address all show this step. */
function expectAt(page: Page, seq: number) {
  const covered = steps[seq].view.board.join('').replace(/[^.]/g, ' ');
  const expected = { covered, row: seq, cursor: seq, slider: seq, address: seq };
  return eventually(async () => expect(await onScreen(page)).toEqual(expected));
}

it('goes to any move by key, button, scrubber, move list and graph', async () => {
  const page = await open(replayUrl());
  const last = steps.length - 1;
  await expectAt(page, 0);

  const keys = { End: last, ArrowLeft: last - 1, Home: 0, ArrowRight: 1 };
  for (const [key, seq] of Object.entries(keys)) {
    await page.keyboard.press(key);
    await expectAt(page, seq);
  }
  const buttons = { 'Next move': 2, 'Last move': last, 'Previous move': last - 1, 'First move': 0 };
  for (const [name, seq] of Object.entries(buttons)) {
    await button(page, name).click();
    await expectAt(page, seq);
  }
  await slider(page).fill('17');
  await expectAt(page, 17);
  await moves(page).getByRole('button').nth(5).click();
  await expectAt(page, 5);

  for (const [index, seq] of [20, 9].entries()) {
    const plot = page.locator('[data-seeks]').nth(index);
    const { width } = await plot.boundingBox();
    await plot.click({ position: { x: (width * seq) / last, y: 20 } });
    await expectAt(page, seq);
  }
});

it('gives every move an address, which opens that move', async () => {
  const page = await open(replayUrl('&move=12'));
  await expectAt(page, 12);
  for (const seq of seededRandom(3)
    .shuffle(steps.map((step) => step.seq))
    .slice(0, 20)) {
    await page.evaluate((url) => history.pushState(null, '', url), replayUrl(`&move=${seq}`));
    await expectAt(page, seq);
  }

  await button(page, 'First move').click();
  await button(page, 'Next move').click();
  await expectAt(page, 1);
  await page.getByRole('link', { name: 'Leaderboards' }).click();
  await page.getByRole('heading', { name: 'Leaderboards' }).waitFor();
  await page.goBack();
  await expectAt(page, 1);

  await page.goto(replayUrl('&move=99999'));
  await expectAt(page, steps.length - 1);
  await page.goto(replayUrl('&move=nonsense'));
  expect(await slider(page).inputValue()).toBe('0');
});

it('plays by itself at the chosen speed, pauses, and stops at the end', async () => {
  const last = steps.length - 1;
  const page = await open(replayUrl(`&move=${last - 8}`));
  await expectAt(page, last - 8);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  const after = async (ms: number, seq: number) => {
    await page.clock.runFor(ms);
    await eventually(async () => expect(await slider(page).inputValue()).toBe(String(seq)));
  };

  await page.keyboard.press('Space');
  await after(800, last - 7);
  await after(100, last - 6);
  await button(page, 'Pause').click();
  await after(5000, last - 6);
  await page.getByLabel('Speed').selectOption('4');
  await button(page, 'Play').click();
  await after(225, last - 4);

  await page.clock.resume();
  await expectAt(page, last);
  await button(page, 'Play').waitFor();
});

it('marks every grade, jumps between mistakes, and sums each player up', async () => {
  const graded = (pattern: RegExp) => analysis.steps.filter(({ grade }) => pattern.test(grade));
  const [first, second] = graded(/mistake|blunder/);
  const page = await open(replayUrl());
  await button(page, 'Next mistake').click();
  await expectAt(page, first.seq);
  await page.keyboard.press('n');
  await expectAt(page, second.seq);
  await page.getByRole('region', { name: 'This move' }).getByText(second.note).waitFor();
  await page.keyboard.press('p');
  await expectAt(page, first.seq);

  const rows = await moves(page).getByRole('button').allTextContents();
  const words = rows.map((row) => /Best|Good|Inaccuracy|Mistake|Blunder/.exec(row)?.[0].toLowerCase() ?? null);
  expect(words).toEqual(analysis.steps.map(({ grade }) => grade));
  const marks = await page.locator('path[data-grade]').evaluateAll((all) => all.map((mark) => mark.dataset.grade));
  expect(marks).toEqual(graded(/inaccuracy|mistake|blunder/).map(({ grade }) => grade));
  const counts = await page.getByTitle('Go to the next move graded Blunder').allTextContents();
  expect(counts).toEqual(analysis.players.map(({ grades }) => `Blunder ${grades.blunder}`));

  await page.getByRole('switch', { name: 'Analysis' }).click();
  await button(page, 'Next mistake').waitFor({ state: 'detached' });
  await page.reload();
  await expectAt(page, first.seq);
  expect(await page.locator('path[data-grade]').count()).toBe(0);
});

it('keeps the current move in sight when its list shrinks', async () => {
  const page = await open(replayUrl(`&move=${steps.length - 1}`));
  await settled(page);
  await moves(page).evaluate((list) => (list.style.bottom = '50%'));
  await eventually(async () => {
    const [list, row] = [await moves(page).boundingBox(), await moves(page).locator('[aria-current]').boundingBox()];
    expect(row.y + row.height).toBeLessThanOrEqual(list.y + list.height + 1);
  });
});

it('offers neither mines nor analysis while a match runs', async () => {
  const running = await beginMatch(await server.player(), await server.player());
  const page = await open(`${server.url}/replay/?id=${running.id}`, { token: DESIGNER_TOKEN });
  await page.getByText('Moves are graded once the match has ended.').waitFor();
  expect(await page.getByRole('switch').count()).toBe(0);
});

it('says what is wrong with a link that names no match', async () => {
  const page = await open(`${server.url}/replay/?id=${id.slice(0, -3)}`);
  await page.getByText('This link names no match').waitFor();
  await page.goto(`${server.url}/replay/?id=mineseeker.${'A'.repeat(22)}`);
  await page.getByRole('alert').getByText('Not found').waitFor();
});

it('keeps the filters of the match list in its address', async () => {
  const solver = await server.player('Cy');
  const solo = await solveCollapse(solver, 'w1_01');
  const page = await open(`${server.url}/matches/?status=finished`, { token: solver.token });
  const lists = (ids: string[]) =>
    eventually(async () => {
      const links = page.getByRole('list', { name: 'Matches' }).getByRole('link');
      const shown = await links.evaluateAll((all: HTMLAnchorElement[]) => all.map(({ href }) => href));
      expect(shown.map((href) => new URL(href).searchParams.get('id'))).toEqual(ids);
    });
  await lists([solo.id, id]);

  await page.getByLabel('Game').selectOption('mineseeker');
  await lists([id]);
  await page.reload();
  await lists([id]);
  await page.getByRole('switch', { name: 'Only mine' }).click();
  await page.getByText('No match fits').waitFor();
  await page.getByLabel('Game').selectOption('');
  await lists([solo.id]);
  await page.getByLabel('To', { exact: true }).fill('2001-01-01');
  await page.getByText('No match fits').waitFor();
  expect(new URL(page.url()).searchParams.get('to')).toBe('2001-01-01');
});
