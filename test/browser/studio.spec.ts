import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { getParAdvice, publishRules } from '#protocol/index';
import { DESIGNER_TOKEN, type TestPlayer } from '../support/api';
import { project, testGame } from '../support/config';
import { eventually } from '../support/eventually';
import { spawnServer, type SpawnedServer } from '../support/process';
import { button, publish, rowOf, saved, simulate, upload } from '../support/tuning';
import { expectFitsNarrow, expectInSight, expectPlainWords, expectUsable, screenshots, useBrowser } from './harness';

const { open } = useBrowser();
let server: SpawnedServer;

/** A test game under another id, with a board. */
const withBoard = (file: string, id: string, board: string, title = id) => `
  import game from ${JSON.stringify(testGame(file))};
  export default { ...game, id: '${id}', title: '${title}', files: { board: ${JSON.stringify(board)} } };`;
const manualBoard = (file: string) => join(__dirname, '../support/boards', file);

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
  const games = ['guess', 'lights', 'pegs', 'nim', 'highcard', 'pairs'].map((name) => testGame(`${name}.ts`));
  const { config } = project([...games, './drawn.ts', './plain.ts', './react.ts'], {
    'drawn.ts': withBoard('guess.ts', 'drawn', './board.ts', 'Drawn'),
    'plain.ts': withBoard('nim.ts', 'plain', manualBoard('nim.ts')),
    'react.ts': withBoard('nim.ts', 'react', manualBoard('nim-react.tsx')),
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
  const pages = ['/', '/matches/', '/leaderboards/', '/analytics/', '/account/', '/player/', '/play/lights/'];
  for (const address of [...pages, '/analytics/lights/difficulty/', '/tuning/nim/rules/']) {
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
  await page.getByRole('list', { name: 'Moves' }).getByText('Number guessed: number 50').waitFor();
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

const asDesigner = (path: string) => open(server.url + path, { token: DESIGNER_TOKEN });
const at = (match: { id: string }, player?: TestPlayer) =>
  open(`${server.url}/match/?id=${match.id}`, { token: player?.token });
const moves = (page: Page) => page.getByRole('group', { name: 'Your moves' }).getByRole('button');
const figure = (page: Page, name: string) => page.locator(`dt:text-is("${name}") + dd`).first();
const shows = (page: Page, name: string, value: number) =>
  eventually(async () => expect(await figure(page, name).innerText()).toBe(String(value)));

describe('a puzzle with no board', () => {
  it('is played by its buttons, earns stars, opens the next level, and is graded', async () => {
    const page = await open(`${server.url}/play/lights/`);
    await page.getByRole('button', { name: /Two corners.*Locked/ }).click({ force: true });
    await page.getByText('Solve the level before this one first.').waitFor();
    await button(page, 'Play').dblclick();
    await page.getByRole('heading', { name: 'Cross' }).waitFor();
    const lit = page.getByRole('table').getByRole('img', { name: 'yes' });
    await eventually(async () => expect(await lit.count()).toBe(5));

    await button(page, 'Press cell 0').click();
    await shows(page, 'Moves', 1);
    await page.getByText('Press cell 0 · Pressed: switched off 2').waitFor();
    await expectGood(page, 'puzzle');
    await page.keyboard.press('z');
    await shows(page, 'Moves', 0);
    await page.getByTitle('Press cell 4').click();
    await result(page).getByRole('img', { name: '3 of 3 stars' }).waitFor();
    await shows(page, 'Points', 10);
    await expectGood(page, 'puzzle-result');

    await button(page, 'Next level').click();
    await page.getByRole('heading', { name: 'Two corners' }).waitFor();
    await button(page, 'Press cell 1').click();
    await shows(page, 'Moves', 1);
    await button(page, 'Restart').click();
    await shows(page, 'Moves', 0);
    for (const cell of [4, 4, 0]) await button(page, `Press cell ${cell}`).click();
    await shows(page, 'Moves', 3);
    await link(page, 'Lights').click();
    await page.getByRole('button', { name: /Cross.*3 of 3 stars.*Best 1/ }).waitFor();
    await expectGood(page, 'puzzle-lobby');
    await button(page, 'Resume').click();
    await button(page, 'Press cell 8').click();
    await result(page).getByText('4 moves against a par of 2.').waitFor();

    await link(page, 'Watch replay').click();
    await button(page, 'Go to my worst move').click();
    const commentary = page.getByRole('region', { name: 'This move' });
    await commentary.getByRole('heading', { name: 'Press cell 4 · Inaccuracy' }).waitFor();
    await commentary.getByText(/Better was “Press cell [08]”/).waitFor();
    await commentary.getByText(/Best next move: Press cell [048], with 3 moves to go/).waitFor();
    await page.getByRole('figure', { name: 'Distance to a solution' }).waitFor();
    await expectGood(page, 'puzzle-replay');

    await link(page, 'Leaderboards').click();
    await link(page, /^Lights$/).click();
    const own = page.getByRole('row').filter({ hasText: 'You' });
    await eventually(async () =>
      expect((await own.getByRole('cell').allInnerTexts()).slice(2)).toEqual(['5', '5', '2']),
    );
    await own.getByRole('link').click();
    await link(page, /^Lights 5 Stars/).waitFor();
    await page
      .getByRole('listitem')
      .filter({ hasText: /In the dark.*Earned/ })
      .waitFor();
    await expectGood(page, 'profile');
  });

  it('takes the arrow keys, however fast, and a move of two cells by a click on each', async () => {
    const page = await open(`${server.url}/play/pegs/`);
    await button(page, 'Play').click();
    const cells = page.getByRole('group', { name: 'The position' }).getByRole('cell');
    await button(page, 'Tilt up').waitFor();
    await page.keyboard.press('ArrowDown');
    await shows(page, 'Moves', 1);
    // Down is not legal until the move before it has been made.
    await page.evaluate(() => {
      for (const key of ['ArrowUp', 'ArrowDown'])
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    });
    await shows(page, 'Moves', 3);

    await cells.nth(4).click();
    await eventually(async () => expect(await moves(page).allInnerTexts()).toEqual(['Jump: from 4, to 6']));
    await expectGood(page, 'puzzle-picking');
    await page.keyboard.press('Escape');
    await button(page, 'Tilt up').waitFor();
    for (const cell of [4, 6]) await cells.nth(cell).click();
    await shows(page, 'Moves', 4);
    for (const cell of [7, 5]) await cells.nth(cell).click();
    await result(page).getByText('5 moves against a par of 3.').waitFor();
  });

  it('is tuned from the attention list, through replays and a preview, to predicted beside observed', async () => {
    const { designer } = server;
    const [game, level] = ['lights', '3'];
    await designer.call(publishRules, {
      params: { game },
      body: { baseVersion: 1, changes: { par: { [level]: 40 } } },
    });
    await simulate(designer, { game, level, players: 80 });
    const advice = await designer.call(getParAdvice, { params: { game }, query: { level, population: 'simulated' } });
    expect(advice.verdict).toBe('change');

    const page = await asDesigner('/analytics/');
    await link(page, 'Par is off: 3 Diamond').click();
    await page.locator('[inert] table').waitFor();
    const chart = page.getByRole('figure', { name: 'Moves on the first attempt' });
    await chart.getByRole('button', { name: /^4: / }).click();
    await page.getByRole('list', { name: 'Replays' }).getByRole('link').first().click();
    await page.getByRole('list', { name: 'Moves' }).getByText('Solved in 4 moves').waitFor();
    await page.goBack();

    await button(page, `Preview par ${advice.par}`).click();
    const [, before, after] = await rowOf(page, 'Before and after');
    const percent = (share: number) => expect.stringMatching(`^${Math.round(share * 100)}%`);
    expect([before, after]).toEqual([percent(advice.current), percent(advice.achieved)]);
    await expectGood(page, 'level');

    const entry = await publish(page, 3);
    await entry.getByText('No play yet').first().waitFor();
    await simulate(designer, { game, level, players: 40 });
    await page.reload();
    await entry.getByRole('table').waitFor();
    const [, ...figures] = await entry.getByRole('table').locator('tbody tr').first().getByRole('cell').allInnerTexts();
    expect(figures.slice(0, 3)).toEqual([
      percent(advice.current),
      percent(advice.achieved),
      expect.stringMatching(/\d+%.*40 first attempts/s),
    ]);
    await expectGood(page, 'history');

    await link(page, 'Thresholds').click();
    await page.getByRole('slider').fill('5');
    const [, often, seldom] = await rowOf(page, 'Before and after', 'Matches that pay Sweep');
    expect(parseFloat(seldom)).toBeLessThan(parseFloat(often));
    const changes = (await publish(page, 4)).getByRole('list', { name: 'Changes' });
    expect(await changes.innerText()).toMatch(/Sweep minimum\D+4\D+5/);
  });

  it('has its levels changed and playtested from their pages', async () => {
    const page = await asDesigner('/analytics/lights/level/?id=4');
    const level = JSON.parse(await saved(page, button(page, 'Download')));
    await upload(page, 'level.json', JSON.stringify({ ...level, size: 9 }));
    await page.getByRole('dialog', { name: 'The file was refused' }).getByText(/size/).waitFor();
    await button(page, 'Back').click();
    await upload(page, 'level.json', JSON.stringify({ ...level, title: 'Corner', lit: [0, 1, 3], par: undefined }));
    await button(page, 'Publish 1 level').click();
    await page.getByRole('heading', { name: '4 Corner' }).waitFor();
    await eventually(async () => expect(await page.locator('[inert] [aria-label=yes]').count()).toBe(3));
    await button(page, 'Playtest').click();
    await button(page, 'Press cell 0').click();
    await result(page).getByText('1 move against a par of 1.').waitFor();
  });
});

describe('a table', () => {
  const cardsOn = async (page: Page) => [...new Set((await page.content()).match(/77001\d\d/g))].sort();
  const yourTurn = (page: Page) => page.getByRole('status').getByText('Your turn', { exact: true });

  it('of three fills from a link, keeps each hand to its seat, and ends in placings, replays and a rematch', async () => {
    const players = await Promise.all(['Ann', 'Bo', 'W'.repeat(32)].map((name) => server.player(name)));
    const ann = await open(`${server.url}/play/highcard/`, { token: players[0].token });
    await ann.getByLabel('Time for each move').selectOption('1 day');
    await expectGood(ann, 'table-lobby');
    await button(ann, 'Invite friends').click();
    const invitation = await ann.getByLabel('Invite link').inputValue();
    const pages = [ann];
    for (const { token } of players.slice(1)) {
      const page = await open(invitation, { token });
      await button(page, 'Join').dblclick();
      if (pages.push(page) > 2) break;
      await ann.getByRole('list', { name: 'Seats' }).getByText('Bo').waitFor();
      await expectGood(ann, 'table-waiting');
    }
    for (const page of pages) await yourTurn(page).waitFor();
    const watcher = await open(invitation);
    await watcher.getByRole('group', { name: 'The position' }).waitFor();

    const hands = await Promise.all(pages.map(cardsOn));
    expect(hands.map((hand) => hand.length)).toEqual([3, 3, 3]);
    expect(new Set(hands.flat()).size).toBe(9);
    await moves(ann).first().click();
    await pages[1].getByRole('log').getByText('Ann: A hidden move').waitFor();
    await watcher
      .getByRole('list', { name: 'Seats' })
      .getByRole('listitem')
      .first()
      .getByRole('timer')
      .waitFor({ state: 'detached' });
    expect([await cardsOn(pages[1]), await cardsOn(watcher)]).toEqual([hands[1], []]);
    await expectGood(pages[1], 'table');
    await expectGood(watcher, 'table-watching');

    for (const page of [...pages.slice(1), ...pages, ...pages]) await moves(page).first().click();
    await result(ann).waitFor();
    const { view } = await players[0].match<any>(new URL(invitation).searchParams.get('id'));
    const seats = await ann.getByRole('list', { name: 'Seats' }).getByRole('listitem').allInnerTexts();
    const ranked = view.seats.toSorted((a, b) => a.placing - b.placing);
    expect(seats).toEqual(
      ranked.map(({ score, placing }) => expect.stringMatching(`Score ${score}\\s+(Joint )?${placing}`)),
    );
    await expectGood(ann, 'table-result');
    await watcher.waitForURL('**/replay/**');

    const replay = await open(invitation.replace('/match/', '/replay/'), { token: players[1].token });
    const picks = replay.getByRole('list', { name: 'Moves' }).getByText(/^Pick card/);
    await eventually(async () =>
      expect((await picks.allInnerTexts()).map((pick) => pick.slice(-7)).sort()).toEqual(hands[1]),
    );
    // It opens on the board, past the filling of the seats.
    expect(await replay.getByText(/seats taken/).count()).toBe(0);
    await replay.keyboard.press('Home');
    await replay.getByText('1 of 3 seats taken').first().waitFor();
    await replay.keyboard.press('End');
    // Chance picks the winner, and the longest name must fit too.
    await replay.getByText(/ won$/).evaluateAll((lines) => lines.forEach((line) => line.append(' ', 'W'.repeat(32))));
    await expectGood(replay, 'table-replay');
    await replay.getByRole('switch', { name: 'As a spectator' }).click();
    await eventually(async () => expect(await picks.count()).toBe(0));

    await button(ann, 'Rematch').click();
    for (const page of pages.slice(1)) await button(page, 'Accept the rematch').click();
    for (const page of pages) await yourTurn(page).waitFor();
    expect(ann.url()).not.toBe(invitation);
  });

  it('takes bots in its empty seats, lets a guest leave, and goes on to a result after a resignation', async () => {
    const host = await open(`${server.url}/play/highcard/`);
    await host.getByRole('radio', { name: '5' }).click();
    await host.getByRole('switch', { name: 'Private' }).click();
    await button(host, 'Invite friends').click();
    const guest = await open(await host.getByLabel('Invite link').inputValue());
    await host.getByText('The table is private').waitFor();
    for (const wanted of [3, 2]) {
      await button(host, 'Add a bot').click();
      await host.getByText(`Waiting for ${wanted} more players`).waitFor();
    }
    await button(guest, 'Join').click();
    await button(guest, 'Leave').click();
    await guest.waitForURL('**/play/highcard/');
    await host.getByText('Waiting for 2 more players').waitFor();
    await button(host, 'Add a bot').click();
    await host.getByText('Waiting for 1 more player').waitFor();
    await button(host, 'Add a bot').click();
    await yourTurn(host).waitFor();
    await button(host, 'Resign').click();
    await button(host, 'Resign').click();
    await result(host).getByText('You came 5th').waitFor();
    await link(host, 'New match').click();
    await host.getByRole('list', { name: 'Recent matches' }).getByText('and 2 more').waitFor();
    await expectGood(host, 'table-tiles');
  });

  it('of two teams is found by its size, is played by a form, and may end in a draw', async () => {
    const [own, lone, ...others] = await Promise.all(
      ['Di', 'Ed', 'Flo', 'Gus', 'Hal'].map((name) => server.player(name)),
    );
    await lone.start('pairs' as any, { opponent: 'anyone', seats: 2 });
    const page = await open(`${server.url}/play/pairs/`, { token: own.token });
    expect(await page.getByRole('radio', { name: '3' }).count()).toBe(0);
    await page.getByRole('radio', { name: '4' }).click();
    await button(page, 'Quick match').click();
    await page.getByText('Looking for 3 more players').waitFor();
    let match;
    for (const other of others) match = await other.start('pairs' as any, { opponent: 'anyone', seats: 4 });
    await yourTurn(page).waitFor();

    const bid = async (amount: number) => {
      await page.getByLabel('Amount').fill(String(amount));
      await page.keyboard.press('Enter');
    };
    await bid(7);
    await page.getByText('Seven is unlucky.').waitFor();
    await bid(9);
    await page.getByText('Waiting for 3 players').waitFor();
    await expectGood(page, 'teams');
    for (const other of others) await other.send(match, { type: 'bid', amount: 9 });
    await result(page).getByRole('heading', { name: 'A draw' }).waitFor();
    const seats = await page.getByRole('list', { name: 'Seats' }).getByRole('listitem').allInnerTexts();
    expect(seats.map((seat) => /Team \d/.exec(seat)[0])).toEqual(['Team 1', 'Team 2', 'Team 1', 'Team 2']);
    await expectGood(page, 'teams-result');
  });

  it.each(['plain', 'react'])(
    "draws the manual's %s board in play, for a spectator, in a replay and in a list",
    async (game) => {
      const [own, other] = [await server.player(), await server.player()];
      const match = await own.start(game as any, {});
      await other.send(match, { type: 'join' });
      const [page, watcher] = [await at(match, own), await at(match)];
      const heap = (on: Page, left: number) => on.getByLabel(`${left} stones`).or(on.getByText(`${left} stones`));
      await button(page, 'Take 3').click();
      await heap(watcher, 10).waitFor();
      expect(await watcher.locator('[data-board] button').count()).toBe(0);
      await other.send(match, { type: 'take', count: 1 });
      await heap(page, 9).waitFor();
      const widths = await page
        .locator('[data-board] img')
        .evaluateAll((images: HTMLImageElement[]) => images.map(({ naturalWidth }) => naturalWidth > 0));
      expect(widths).toEqual(Array(game === 'plain' ? 9 : 0).fill(true));
      await expectGood(page, `board-${game}`);

      await other.send(match, { type: 'resign' });
      await link(page, 'Watch replay').click();
      await page.getByRole('list', { name: 'Moves' }).getByText('Take count 3').click();
      await heap(page, 10).waitFor();
      await link(page, 'Matches').click();
      await page.locator('[inert]').locator(heap(page, 9)).first().waitFor();
    },
  );

  it('plays by a rule that was chosen from a list, and has no editor without rules', async () => {
    const page = await asDesigner('/tuning/highcard/rules/');
    await page.getByText('This game has no rules to tune').waitFor();
    await page.getByRole('radio', { name: 'Pairs' }).click();
    await page.getByLabel('Wins').selectOption('lowest');
    await page.getByText('This changes play itself').waitFor();
    await expectGood(page, 'rules');
    await publish(page, 2);

    const [own, other] = [await server.player(), await server.player()];
    const match = await own.start('pairs' as any, {});
    await other.send(match, { type: 'join' });
    await other.send(match, { type: 'bid', amount: 2 });
    await own.send(match, { type: 'bid', amount: 1 });
    await result(await at(match, own))
      .getByText('Your team won')
      .waitFor();
  });

  it("keeps a hand and its clock in sight on a phone, plays on after the server's restart, and is lost on time", async () => {
    const own = await server.player();
    const match = await own.start('highcard' as any, { opponent: 'bot', seats: 5, turnSeconds: 600 });
    const page = await open(`${server.url}/match/?id=${match.id}`, { token: own.token, phone: true });
    await expectInSight(moves(page).first());
    await expectInSight(page.getByRole('timer').first());
    await server.kill();
    await page.getByText('Reconnecting…').waitFor();
    await server.restart();
    await page.getByText('Reconnecting…').waitFor({ state: 'hidden' });
    await moves(page).first().click();
    await eventually(async () => expect(await moves(page).count()).toBe(2));
    await expectGood(page, 'table-five');

    const hurried = await own.start('nim' as any, { opponent: 'bot', turnSeconds: 5 });
    await page.goto(`/match/?id=${hurried.id}`);
    await result(page).getByText('You lost').waitFor();
    await page.getByText('You · Out of time').waitFor();
  });

  it('moves once for a double click, however fast the other seat answers', async () => {
    const [own, other] = [await server.player(), await server.player()];
    const match = await own.start('nim' as any, {});
    await other.send(match, { type: 'join' });
    const page = await at(match, own);
    const { x, y } = await button(page, 'Take count 1').boundingBox();
    await page.mouse.move(x + 10, y + 10);
    // The other seat answers between the two halves, which a busy machine could otherwise draw apart.
    await page.evaluate(() => (AbortSignal.timeout = () => new AbortController().signal));
    await page.mouse.down();
    await page.mouse.up();
    await shows(page, 'Left', 12);
    await other.send(match, { type: 'take', count: 1 });
    await shows(page, 'Left', 11);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await button(page, 'Take count 3').click();
    await shows(page, 'Left', 8);
  });

  it('tells a player elsewhere that it is their turn, and leaves a short clock to its own notice', async () => {
    const [own, other] = [await server.player(), await server.player('Cy')];
    const page = await open(`${server.url}/leaderboards/`, { token: own.token });
    const begin = async (options: object) => {
      const match = await other.start('nim' as any, options);
      await own.send(match, { type: 'join' });
      await other.send(match, { type: 'take', count: 1 });
      return match;
    };
    const toasts = page.getByRole('region', { name: 'Notifications' });
    await expectUsable(page);
    await begin({ turnSeconds: 600 });
    await page.getByText('The clock is running in your match with Cy.').waitFor();
    await button(page, 'Your turn in 1 match').waitFor();
    expect(await toasts.innerText()).toBe('');

    const slow = await begin({});
    await toasts.getByText('Your turn in Nim').waitFor();
    await button(page, 'Your turn in 2 matches').waitFor();
    await expectGood(page, 'turn-notice');
    await link(page, 'Matches').click();
    await eventually(async () => expect(await page.title()).toBe('(2) Your turn · Matches · Kibitz'));
    await button(page, 'Your turn in 2 matches').click();
    await expectGood(page, 'turns');
    await page.getByRole('dialog').getByRole('link').last().click();
    await button(page, 'Take count 2').click();
    await page.getByText('Waiting for Cy').waitFor();
    expect(page.url()).toContain(slow.id);
    await link(page, 'Lobby').click();
    await eventually(async () => expect(await page.title()).toBe('(1) Your turn · Nim · Kibitz'));
  });
});
