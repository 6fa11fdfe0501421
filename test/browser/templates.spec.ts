import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { configOf } from '../support/config';
import { eventually } from '../support/eventually';
import { spawnServer, type SpawnedServer } from '../support/process';
import { button } from '../support/tuning';
import { expectFitsNarrow, expectPlainWords, expectUsable, screenshots, useBrowser } from './harness';

const { open } = useBrowser();
let server: SpawnedServer;

beforeAll(async () => {
  const games = ['puzzle', 'duel', 'cards'].map((name) => join(__dirname, '../../examples', name, 'game.ts'));
  server = await spawnServer({ config: configOf(...games) });
});
afterAll(() => server?.stop());

const board = (page: Page) => page.locator('[data-board]');
const result = (page: Page) => page.getByRole('region', { name: 'Result' });
const expectCount = (part: Locator, count: number) => eventually(async () => expect(await part.count()).toBe(count));
const labelsOf = (parts: Locator) => parts.evaluateAll((all) => all.map((each) => each.ariaLabel));

/** A tap soon after another, and near it, is the second half of a double tap, which a table ignores. */
async function tapOnce(part: Locator) {
  await part.page().waitForTimeout(700);
  await part.tap();
}

async function expectGood(page: Page, name: string) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expectUsable(page);
  }
  await screenshots(page, `template-${name}`);
  await expectFitsNarrow(page);
  await expectPlainWords(page);
}

async function press(page: Page, keys: string) {
  for (const key of keys.split(' ')) await page.keyboard.press(key);
}

/** A match whose seats are all taken by players. */
async function table(game: string, names: string[]) {
  const players = await Promise.all(names.map((name) => server.player(name)));
  const match = await players[0].start(game as any, { seats: names.length });
  for (const player of players.slice(1)) await player.send(match, { type: 'join' });
  return { players, match, url: `${server.url}/match/?id=${match.id}` };
}

describe('Sokoban', () => {
  const playerAt = (page: Page, row: number, column: number) =>
    board(page)
      .getByRole('img', { name: `Player: row ${row} column ${column}.` })
      .waitFor();

  async function firstLevel(options: Parameters<typeof open>[1]) {
    const page = await open(`${server.url}/play/sokoban/`, options);
    await page.getByRole('list', { name: 'Levels' }).getByRole('button', { name: 'First shift' }).click();
    await page.getByRole('heading', { level: 1, name: 'First shift' }).waitFor();
    await playerAt(page, 2, 2);
    return page;
  }

  it('is solved by keyboard after a dead end, replayed, and followed by the next level', async () => {
    const page = await firstLevel({});
    await press(page, 'ArrowUp ArrowRight ArrowDown');
    await board(page).getByText('A box is stuck').waitFor();
    await expectGood(page, 'puzzle');

    await press(page, 'z z s d w d s a s d d');
    await result(page).getByText('9 moves against a par of 9').waitFor();
    await expectCount(board(page).locator('.box.placed'), 1);

    await page.getByRole('link', { name: 'Watch replay' }).click();
    await button(page, 'Last move').click();
    await playerAt(page, 4, 5);
    await button(page, 'First move').click();
    await playerAt(page, 2, 2);
    await expectCount(board(page).locator('.box.placed'), 0);
    await expectUsable(page);

    await page.goBack();
    await button(page, 'Next level').click();
    await playerAt(page, 4, 7);
    await press(page, 'ArrowLeft');
    await playerAt(page, 4, 6);
  });

  it('takes swipes and taps on a phone', async () => {
    const page = await firstLevel({ phone: true });
    const { x, y, width } = await board(page).getByRole('img').boundingBox();
    const at = (row: number, column: number) => ({
      x: x + ((column - 0.5) * width) / 7,
      y: y + ((row - 0.5) * width) / 7,
    });
    const tap = (row: number, column: number) => page.touchscreen.tap(at(row, column).x, at(row, column).y);

    const finger = await page.context().newCDPSession(page);
    await finger.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [at(2, 5)] });
    await finger.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [at(4, 5)] });
    await finger.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await playerAt(page, 3, 2);

    // A second tap, while the first is still being walked, must not walk the same way again.
    for (const [row, column] of [
      [3, 3],
      [2, 4],
      [3, 4],
      [4, 3],
      [4, 4],
    ]) {
      await Promise.all([tap(row, column), tap(row, column)]);
      await playerAt(page, row, column);
    }
    await tap(4, 5);
    await result(page).getByText('9 moves against a par of 9').waitFor();
  });
});

describe('Four in a Row', () => {
  const column = (page: Page, number: number) =>
    board(page).getByRole('button', { name: `Column ${number}:`, disabled: false });

  it('is played by keyboard against touch, watched and replayed', async () => {
    const { players, url } = await table('fourinarow', ['Ada', 'Grace']);
    const ada = await open(url, { token: players[0].token });
    const grace = await open(url, { token: players[1].token, phone: true });
    const spectator = await open(url);

    await column(ada, 1).focus();
    for (const number of [1, 2, 3]) {
      await press(ada, 'Enter ArrowRight');
      await tapOnce(column(grace, number));
      await button(ada, `Column ${number}: Ada, Grace`).waitFor();
    }
    await expectCount(board(spectator).locator('.disc.last.seat-1'), 1);
    await board(spectator).getByRole('img', { name: 'Column 3: Ada, Grace' }).waitFor();
    expect(await board(spectator).getByRole('button').count()).toBe(0);
    await expectUsable(spectator);
    await expectGood(ada, 'duel');

    await press(ada, 'Space');
    await result(ada).getByText('You won').waitFor();
    await result(grace).getByText('You lost').waitFor();
    await expectCount(board(spectator).locator('.winning'), 4);

    await ada.getByRole('link', { name: 'Watch replay' }).click();
    await button(ada, 'Last move').click();
    await expectCount(board(ada).locator('.winning'), 4);
    await button(ada, 'Previous move').click();
    await board(ada).getByRole('img', { name: 'Column 4: empty' }).waitFor();
    expect(await board(ada).locator('.winning').count()).toBe(0);
  });

  it('drops one disc for a double click, gets a reply from a bot, and moves only where motion is welcome', async () => {
    const page = await open(`${server.url}/play/fourinarow/`);
    await button(page, 'Play against a bot').click();
    await column(page, 4).waitFor();
    const discs = board(page).locator('.hole .disc');
    const before = await discs.count();
    await column(page, 4).dblclick();
    await expectCount(discs, before + 2);
    await column(page, 4).waitFor();

    const animation = () =>
      board(page)
        .locator('.last')
        .evaluate((disc) => getComputedStyle(disc).animationName);
    expect(await animation()).toBe('none');
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    expect(await animation()).toBe('fall');
    expect(await discs.count()).toBe(before + 2);
  });
});

describe('Stowaway', () => {
  const hand = (page: Page) => board(page).locator('.hand .card');
  const playable = (page: Page) => board(page).getByRole('button');
  const nameOf = ({ rank, suit }: { rank: number; suit: string }) => `${rank} of ${suit}`;

  /** Every card in what the server sends a page, from when it opens `url`. */
  async function overhear(url: string, options: Parameters<typeof open>[1]) {
    const page = await open(`${server.url}/account/`, options);
    const heard = new Set<string>();
    const listen = (json: string) =>
      JSON.parse(json, (_, value) => {
        if (value?.suit && value.rank > 0) heard.add(nameOf(value));
        return value;
      });
    page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => listen(String(payload))));
    page.on('response', (response) => {
      if (response.url().includes('/api/v1/matches')) response.text().then(listen, () => undefined);
    });
    await page.goto(url);
    return { page, heard };
  }

  it('tells a seat only its own hand and a spectator none, until the replay shows them all', async () => {
    const { players, match, url } = await table('stowaway', ['Edsger', 'Barbara', 'Niklaus', 'Frances', 'Donald']);
    const seat = await overhear(url, { token: players[0].token, phone: true });
    const spectator = await overhear(url, {});
    await expectCount(hand(seat.page), 8);
    await expectCount(board(spectator.page).locator('.back'), 40);
    const own = await labelsOf(hand(seat.page));

    const played: string[] = [];
    async function playUpTo(count: number) {
      while (played.length < count) {
        const [turn] = ((await server.visitor.match(match)).view as any).turn;
        const [move] = (await players[turn].moves(match)) as any[];
        if (turn === 0) await tapOnce(button(seat.page, nameOf(move)));
        else await players[turn].send(match, move);
        played.push(nameOf(move));
        if (played.length < 40) await expectCount(board(spectator.page).locator('.back'), 40 - played.length);
      }
    }

    await playUpTo(13);
    await expectGood(seat.page, 'cards');
    await expectUsable(spectator.page);
    expect(seat.heard).toEqual(new Set([...own, ...played]));
    expect(spectator.heard).toEqual(new Set(played));

    await playUpTo(40);
    await tapOnce(result(seat.page).getByRole('link', { name: 'Watch replay' }));
    await button(seat.page, 'Last move').tap();
    for (let back = 0; back < 10; back++) await press(seat.page, 'ArrowLeft');
    await expectCount(board(seat.page).locator('.held .card'), 10);
    expect(new Set(await labelsOf(board(seat.page).locator('.held .card')))).toEqual(new Set(played.slice(-10)));
    await expectUsable(seat.page);
  });

  it('is played to the end against bots, with the keyboard keeping its place', async () => {
    const page = await open(`${server.url}/play/stowaway/`);
    await button(page, 'Play against bots').click();
    await playable(page).first().focus();
    for (let held = 8; held > 0; held--) {
      await expectCount(hand(page), held);
      await playable(page).first().waitFor();
      await press(page, 'ArrowRight Enter');
    }
    await result(page).waitFor();
  });
});

it('draws each game in the list of matches, as a still picture', async () => {
  const player = await server.player();
  const starts = { sokoban: { level: '01' }, fourinarow: { opponent: 'bot' }, stowaway: { opponent: 'bot' } };
  for (const [game, start] of Object.entries(starts)) {
    const match = await player.start(game as any, start);
    await eventually(async () => player.send(match, (await player.moves(match))[0]));
  }
  await eventually(async () => {
    const { body } = await server.http('GET', `/matches?player=${player.id}`, { token: player.token });
    expect(body.items).toHaveLength(3);
  });

  const page = await open(`${server.url}/matches/`, { token: player.token, reducedMotion: 'no-preference' });
  for (const root of ['.warehouse', '.rack', '.table'])
    await board(page).locator(`${root}.thumbnail`).first().waitFor();
  expect(await board(page).locator('button').count()).toBe(0);
  const animations = await board(page)
    .locator('.last, .card')
    .evaluateAll((all) => all.map((each) => getComputedStyle(each).animationName));
  expect(new Set(animations)).toEqual(new Set(['none']));
  await expectUsable(page);
});
