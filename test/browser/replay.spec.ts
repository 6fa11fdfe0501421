import type { Page } from 'playwright-core';
import { boardAfter, legalPushes } from '#engines/collapse/push';
import { chooseMove, STYLES } from '#engines/mineseeker/bot';
import { seededRandom } from '#game/random';
import { getLevel, type KibitzClient } from '#protocol/index';
import { DESIGNER_TOKEN, type TestPlayer } from '../support/api';
import { bestLine, SHIPPED } from '../support/collapse';
import { eventually } from '../support/eventually';
import { beginMatch } from '../support/mineseeker';
import { spawnServer, type SpawnedServer } from '../support/process';
import { solveCollapse } from './careers';
import { expectFitsNarrow, screenshots, settled, useBrowser } from './harness';

const { open } = useBrowser();
let server: SpawnedServer;
let ada: TestPlayer;
let id: string;
let steps;
let analysis;

beforeAll(async () => {
  server = await spawnServer();
  ada = await server.player('Ada');
  const match = await beginMatch(ada, await server.player('Bo'));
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

const comment = (page: Page) => page.getByRole('region', { name: 'This move' });

/** Every count of moves on the page, at the last step. */
async function countsOn(page: Page) {
  await button(page, 'Last move').click();
  await page.getByTitle('Go to the next move graded Best').first().waitFor();
  const numbers = await moves(page).locator('button > span:first-child:not(.line-through)').allTextContents();
  const said = await page.getByText(/^\d+ moves?(, and \d+ undone)?(; \d+ not graded)?$/).allTextContents();
  return {
    counter: await page.getByRole('group', { name: 'Replay controls' }).locator('p').textContent(),
    list: numbers.filter(Boolean).map(Number),
    said,
  };
}

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

it('counts only the moves of a duel, the same everywhere', async () => {
  const [red, blue] = analysis.players.map((player) => player.moves);
  const total = red + blue;
  expect(total).toBeLessThan(steps.length - 1);
  expect(await countsOn(await open(replayUrl()))).toEqual({
    counter: `${total} / ${total}`,
    list: upTo(total),
    said: [total, total, red, blue].map((count) => `${count} moves`),
  });
});

it("goes to a player's own worst move, and for a spectator to the match's or to either player's", async () => {
  const worstOf = (playerId?: string) => {
    const reviewed = analysis.steps.filter((step) => step.review && (!playerId || step.playerId === playerId));
    const most = Math.max(...reviewed.map(({ review }) => review.loss));
    return reviewed.find(({ review }) => review.loss === most).seq;
  };
  const mine = await open(replayUrl(), { token: ada.token });
  await button(mine, 'Go to my worst move').click();
  await expectAt(mine, worstOf(ada.id));
  await screenshots(mine, 'replay-worst');

  const page = await open(replayUrl());
  await button(page, 'Worst move of Bo').click();
  await expectAt(page, worstOf(analysis.players[1].playerId));
  await button(page, 'First move').click();
  await button(page, 'Go to the worst move').waitFor();
  await page.keyboard.press('w');
  await expectAt(page, worstOf());
});

async function playCollapse(player: KibitzClient, level: string, commands: object[]) {
  const match = await player.start('collapse', { level });
  for (const command of commands) await player.send(match, command as never);
  return open(`${server.url}/replay/?id=${match.id}`, { token: DESIGNER_TOKEN });
}

it('counts the moves of a puzzle as its result does, and finds the blunder that lost it', async () => {
  const blunder = { type: 'push', x: 2, y: 2, direction: 'down' };
  const detour = [{ type: 'hint' }, blunder, { type: 'undo' }];
  const line = bestLine(SHIPPED.find((level) => level.id === 'w2_02').board).map((move) => ({ type: 'push', ...move }));
  const total = line.length;
  const solved = await playCollapse(server.designer, 'w2_02', [...detour, ...line]);
  expect(await countsOn(solved)).toEqual({
    counter: `${total} / ${total}`,
    list: upTo(total),
    said: [`${total} moves`, `${total} moves`, `${total} moves, and 1 undone`],
  });
  await comment(solved).getByText(`Move ${total}`, { exact: true }).waitFor();
  await moves(solved).getByText(`Solved in ${total} moves`).waitFor();
  await screenshots(solved, 'replay-undone');

  const lost = await playCollapse(server.designer, 'w2_02', [...detour, blunder, { type: 'quit' }]);
  await button(lost, 'Go to my worst move').click();
  await eventually(async () => expect(await slider(lost).inputValue()).toBe('4'));
  await comment(lost).getByText('Move 1', { exact: true }).waitFor();
  expect(await lost.locator('dt:text-is("Lost at") + dd').textContent()).toBe('Move 1');
});

it('fits its controls on a narrow phone when the moves run to three digits', async () => {
  let { board } = SHIPPED.find((level) => level.id === 'w2_02');
  const slides = Array.from({ length: 120 }, () => {
    const { move, events } = legalPushes(board).find(({ events }) => events.length === 1);
    board = boardAfter(board, events);
    return { type: 'push', ...move };
  });
  const page = await playCollapse(server.designer, 'w2_02', [...slides, { type: 'quit' }]);
  await button(page, 'Last move').click();
  await page.getByText('120 / 120').waitFor();
  await expectFitsNarrow(page);
});

it('says that an attempt was played offline, and steps through it', async () => {
  const moves = [
    { type: 'push', x: 1, y: 1, direction: 'up' },
    { type: 'undo' },
    { type: 'push', x: 1, y: 1, direction: 'right' },
  ] as const;
  const match = await (await server.player()).upload('collapse', { level: 'w1_01', moves });
  const page = await open(`${server.url}/replay/?id=${match.id}`);
  await page.getByText('Played offline').waitFor();
  await eventually(async () => expect(await page.locator('[data-block]').count()).toBe(2));
  await slider(page).press('End');
  await eventually(async () => expect(await page.locator('[data-block]').count()).toBe(0));
  await screenshots(page, 'replay-offline');
  await expectFitsNarrow(page);
});

it('goes to the worst move of a crossword', async () => {
  const player = await server.player();
  const level: any = await server.designer.call(getLevel, { params: { game: 'wordplay', id: '1' } });
  const miss = [...level.letters].reverse().join('');
  const match = await player.start('wordplay', { level: 1 });
  let { view } = match;
  for (const word of [miss, miss, ...level.words]) {
    if (!view.found.includes(word)) ({ view } = await player.send(match, { type: 'word', word }));
  }
  const page = await open(`${server.url}/replay/?id=${match.id}`, { token: player.token });
  await button(page, 'Go to my worst move').click();
  await comment(page).getByText(`${miss} had been tried already.`).waitFor();
  const { list, said } = await countsOn(page);
  expect(new Set(said)).toEqual(new Set([`${list.length} moves`]));
});

it('copies a link that keeps the move and the switches', async () => {
  const page = await open(replayUrl('&move=5'), { permissions: ['clipboard-read', 'clipboard-write'] });
  await page.getByRole('switch', { name: 'Show mines' }).click();
  await page.getByRole('switch', { name: 'Analysis' }).click();
  await button(page, 'Next move').click();
  await button(page, 'Copy link to this move').click();
  await page.getByText('Link copied').waitFor();
  const other = await open(await page.evaluate(() => navigator.clipboard.readText()));
  await settled(other);
  expect(await slider(other).inputValue()).toBe('6');
  expect(await other.getByRole('switch', { checked: true }).allTextContents()).toEqual(['Show mines']);
});

it('sends the replay of an invitation that nobody joined to its match page', async () => {
  const invitation = await ada.start('mineseeker', {});
  const page = await open(`${server.url}/replay/?id=${invitation.id}`);
  await page.waitForURL('**/match/?id=*');
});

it("filters matches by the viewer's own days, and by UTC days where a link gives them", async () => {
  const startedAt = new Date((await server.visitor.replay(id)).startedAt);
  const timeZone = startedAt.getUTCHours() < 11 ? 'Etc/GMT+12' : 'Etc/GMT-14';
  const [localDay, utcDay] = [timeZone, 'UTC'].map((zone) => startedAt.toLocaleDateString('sv', { timeZone: zone }));
  const started = (zone: string) =>
    `Started ${startedAt.toLocaleDateString('en', { dateStyle: 'medium', timeZone: zone })}`;
  const page = await open(`${server.url}/matches/?from=${utcDay}&to=${utcDay}`, { timezoneId: timeZone });
  const tile = page.locator(`a[href*="${id}"]`);
  const pick = async (day: string) => {
    for (const end of ['From', 'To']) await page.getByLabel(end, { exact: true }).fill(day);
  };
  await tile.getByText(new RegExp(`^${started('UTC')}.* UTC$`)).waitFor();
  await screenshots(page, 'matches-utc');

  await pick(localDay);
  await tile.getByText(started(timeZone)).waitFor();
  await page.reload();
  await tile.waitFor();
  expect(await page.getByLabel('To', { exact: true }).inputValue()).toBe(localDay);
  await pick(utcDay);
  await page.getByText('No match fits').waitFor();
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
