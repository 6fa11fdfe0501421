import type { Page } from 'playwright-core';
import { project, testGame } from '../support/config';
import { DESIGNER_TOKEN } from '../support/api';
import { eventually } from '../support/eventually';
import { spawnServer, type SpawnedServer } from '../support/process';
import { button } from '../support/tuning';
import { expectFitsNarrow, expectPlainWords, expectUsable, screenshots, useBrowser } from './harness';

const { open } = useBrowser();
let server: SpawnedServer;

/** A test game under another id, with a board. */
const withBoard = (file: string, id: string) => `
  import game from ${JSON.stringify(testGame(file))};
  export default { ...game, id: '${id}', title: 'Drawn', files: { board: './board.ts' } };`;

const BOARD = `
  import './board.css';
  export default (element, { mode, send }) => {
    const heading = element.appendChild(document.createElement('h1'));
    heading.role = 'note';
    const onKey = ({ key }) => /^\\d$/.test(key) && send({ type: 'guess', number: -Number(key) });
    if (mode === 'play') addEventListener('keydown', onKey);
    const heard = [];
    return {
      update({ view, events }) {
        heard.push(...events.map(({ number }) => -number));
        if (heard.includes(9)) throw new Error('Nine is too many');
        heading.textContent = mode + ': ' + view.triesLeft + ' left, heard ' + heard.join('');
      },
      destroy: () => removeEventListener('keydown', onKey),
    };
  };`;

beforeAll(async () => {
  const { config } = project([testGame('guess.ts'), './drawn.ts'], {
    'drawn.ts': withBoard('guess.ts', 'drawn'),
    'board.ts': BOARD,
    'board.css': 'h1 { color: var(--seat-1); }',
  });
  server = await spawnServer({ config });
});
afterAll(() => server?.stop());

async function expectGood(page: Page, name: string) {
  await expectUsable(page);
  await screenshots(page, `studio-${name}`);
  await expectFitsNarrow(page);
  await expectPlainWords(page);
}

const link = (page: Page, name: string | RegExp) => page.getByRole('link', { name });
const result = (page: Page) => page.getByRole('region', { name: 'Result' });

it('shows nothing of the bundled games, before or after a page has loaded', async () => {
  const bundled = /mine-?seeker|collapse logic|\bcollapse\b|wordplay|\bcoins?\b/i;
  const page = await open(server.url, { token: DESIGNER_TOKEN });
  const pages = ['/', '/matches/', '/leaderboards/', '/analytics/', '/account/', '/player/', '/play/guess/'];
  for (const address of [...pages, '/tuning/guess/rules/', '/tuning/guess/history/']) {
    const response = await page.goto(address);
    expect(await response.text()).not.toMatch(bundled);
    await expectUsable(page);
    expect(await page.locator('main [role=alert]').allTextContents()).toEqual([]);
    expect((await page.title()) + (await page.locator('body').innerText())).not.toMatch(bundled);
  }
  for (const address of ['/play/wordplay/', '/tuning/collapse/rules/', '/play/any-game/', '/tuning/guess/nothing/']) {
    expect([address, (await page.goto(address)).status()]).toEqual([address, 404]);
  }
  await page.goto('/play/guess');
  expect(new URL(page.url()).pathname).toBe('/play/guess/');
});

it("goes from one game's pages to another's without loading the dashboard again", async () => {
  const page = await open(server.url, { token: DESIGNER_TOKEN });
  await expectGood(page, 'home');
  await page.evaluate('window.unbroken = true');
  for (const title of ['Guess the Number', 'Drawn']) {
    await page.getByRole('region', { name: 'Games' }).getByRole('link', { name: title }).click();
    await page.getByRole('heading', { level: 1, name: title }).waitFor();
    expect(await page.title()).toBe(`${title} · Kibitz`);
    await page.goBack();
  }
  await link(page, 'See what needs attention').click();
  await page.getByRole('navigation', { name: 'Drawn' }).getByRole('link', { name: 'Rules' }).click();
  await page.getByRole('heading', { level: 1, name: 'Drawn' }).waitFor();
  await page.getByRole('radio', { name: 'Guess the Number' }).click();
  await page.getByRole('heading', { level: 1, name: 'Guess the Number' }).waitFor();
  expect(new URL(page.url()).pathname).toBe('/tuning/guess/rules/');
  expect(await page.evaluate('window.unbroken')).toBe(true);
});

it('plays a game on the bare contract through forms made from its schemas', async () => {
  const page = await open(`${server.url}/play/guess/`);
  await button(page, 'Start').click();
  const hints = page.getByRole('group', { name: 'The position' }).getByRole('listitem');
  let [low, high] = [1, 100];
  for (let tries = 0; low <= high; tries++) {
    const guess = (low + high) >> 1;
    await page.getByLabel('Number').fill(String(guess));
    await button(page, 'Guess').click();
    const hint = await hints.nth(tries).innerText();
    if (tries === 0) await expectGood(page, 'bare');
    if (hint !== 'lower') low = guess + 1;
    if (hint !== 'higher') high = guess - 1;
  }
  await result(page).getByText('You won').waitFor();
  await link(page, 'Watch replay').click();
  await page.getByRole('list', { name: 'Moves' }).getByText('Number guessed number 50').waitFor();
  await expectGood(page, 'bare-replay');
});

describe("a game's own board", () => {
  const drawing = (page: Page) => page.locator('[data-board]').getByRole('note');

  async function play() {
    const player = await server.player();
    const { id } = await player.start('drawn' as any);
    return open(`${server.url}/match/?id=${id}`, { token: player.token });
  }

  it('keeps its styles to itself, takes the theme, and loses no fast key', async () => {
    const page = await play();
    await drawing(page).getByText('play: 7 left').waitFor();
    const looks = await page
      .locator('h1')
      .evaluateAll((headings) =>
        headings.map((heading) => [
          getComputedStyle(heading).color,
          getComputedStyle(heading).letterSpacing === 'normal',
        ]),
      );
    expect(looks).toEqual([
      ['rgb(27, 33, 31)', false],
      ['rgb(31, 95, 196)', true],
    ]);

    await page.evaluate(() => {
      for (const key of '123456788') dispatchEvent(new KeyboardEvent('keydown', { key }));
    });
    await drawing(page).getByText('play: 0 left, heard 1234567').waitFor();
    expect(await page.getByRole('region', { name: 'Notifications' }).innerText()).toBe('');

    await link(page, 'Watch replay').click();
    await drawing(page).getByText('replay: 7 left').waitFor();
    await link(page, 'Matches').click();
    await eventually(async () =>
      expect(await page.locator('[data-board] h1').innerText()).toMatch('thumbnail: 0 left'),
    );
  });

  it('gives way to the plain screen when it throws, and the match goes on', async () => {
    const page = await play();
    await drawing(page).getByText('play: 7 left').waitFor();
    await page.keyboard.press('9');
    await page.getByText('board stopped working').waitFor();
    await page.keyboard.press('1');
    const moves = page.getByRole('group', { name: 'Your moves' });
    await moves.getByLabel('Number').fill('101');
    await moves.getByRole('button', { name: 'Guess' }).click();
    const hints = page.getByRole('group', { name: 'The position' }).getByRole('listitem');
    await eventually(async () => expect(await hints.allInnerTexts()).toEqual(['higher', 'lower']));
  });

  it('gives way to the plain screen when it does not load', async () => {
    const page = await play();
    const [{ board }] = (await server.http('GET', '/server')).body.games.filter(({ id }) => id === 'drawn');
    await page.route(`**${board.script}`, (route) => route.abort());
    await page.reload();
    await page.getByText('board stopped working').waitFor();
    await page.getByRole('group', { name: 'The position' }).waitFor();
  });
});
