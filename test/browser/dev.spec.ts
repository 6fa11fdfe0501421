import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { testGame } from '../support/config';
import { copyOf, spawnDev, type Dev } from '../support/dev';
import { eventually } from '../support/eventually';
import { spawnServer } from '../support/process';
import { expectFitsNarrow, expectUsable, screenshots, useBrowser } from './harness';

const { open } = useBrowser();
let dev: Dev;

beforeAll(async () => {
  const studio = copyOf('cards');
  studio.write('lights.ts', readFileSync(testGame('lights.ts'), 'utf8'));
  studio.list('./game.ts', './lights.ts');
  dev = await spawnDev(studio);
});
afterAll(() => dev?.stop());

const seat = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const alert = (page: Page) => page.getByRole('main').getByRole('alert');
const cardsOf = (page: Page, name: string) => seat(page, name).locator('.hand .card');

async function playCard(page: Page, player: number) {
  const { seq } = (await dev.state()).match!;
  await seat(page, `Player ${player}`).locator('button.card').first().click();
  await page.getByText(`Step ${seq + 1} · Player ${player}`).waitFor();
}

it('plays a card game from every seat, and keeps the match through saves and a restart', async () => {
  const page = await open(dev.url);
  await page.getByRole('combobox', { name: 'Table' }).selectOption('5 seats');
  await seat(page, 'Player 5').waitFor();
  await page.getByRole('combobox', { name: 'Table' }).selectOption('3 seats');
  await seat(page, 'Player 5').waitFor({ state: 'detached' });
  await playCard(page, 1);
  await playCard(page, 2);
  const names = ['Player 1', 'Player 2', 'Player 3', 'Spectator'];
  expect(await Promise.all(names.map((name) => cardsOf(page, name).count()))).toEqual([7, 7, 8, 0]);
  expect(await page.getByLabel('The whole state').innerText()).toContain('hands: [');
  await expectUsable(page);
  await screenshots(page, 'dev-cards');
  await expectFitsNarrow(page);

  dev.edit('board.ts', 'Follow ${', 'Please follow ${');
  await seat(page, 'Spectator').getByText('Please follow').waitFor();
  const { undo } = dev.edit('game.ts', 'HAND_SIZE = 8', 'HAND_SIZE = 4');
  await page.getByText('The setup has changed since this match began').waitFor();
  await dev.kill();
  await page.getByText('The server has stopped').waitFor();
  await dev.restart();
  await page.getByText('The server has stopped').waitFor({ state: 'detached' });
  await playCard(page, 3);
  await page.getByRole('button', { name: 'New match' }).dblclick();
  await eventually(async () => expect(await cardsOf(page, 'Player 1').count()).toBe(4));
  undo();
  await page.getByText('The setup has changed, so a new match has begun').waitFor();
});

it("shows an error's file and line until the next good save, and the match stays playable", async () => {
  await dev.start('stowaway');
  const page = await open(dev.url);
  const expectError = async (file: string, from: string, to: string, act = async () => {}) => {
    const { reloads } = await dev.state();
    const { place, undo } = dev.edit(file, from, to);
    await eventually(async () => {
      const now = await dev.state();
      expect(now.reloads > reloads || now.errors.length > 0).toBe(true);
    });
    await act();
    await alert(page).getByText(place, { exact: true }).waitFor();
    expect(await alert(page).innerText()).toContain(to);
    return async () => {
      undo();
      await alert(page).waitFor({ state: 'detached' });
    };
  };

  let mend = await expectError('board.ts', 'const SIGNS =', 'const SIGNS = =');
  await playCard(page, 1);
  await expectUsable(page);
  await screenshots(page, 'dev-error');
  await mend();

  for (const [file, from, to] of [
    ['board.ts', 'describe(update);', 'update.view.no.caption;'],
    ['board.ts', 'const SIGNS =', 'missing(); const SIGNS ='],
  ] as const) {
    mend = await expectError(file, from, to);
    await seat(page, 'Player 2').getByRole('group', { name: 'Your moves' }).waitFor();
    await mend();
    await cardsOf(page, 'Player 2').first().waitFor();
  }

  const click = () => seat(page, 'Player 2').locator('button.card').first().click();
  mend = await expectError('game.ts', 'const kept =', 'const kept = state.no.card ||', click);
  await mend();
  await playCard(page, 2);
});

it('places what a board throws in one of its own listeners', async () => {
  await dev.start('stowaway');
  const { reloads } = await dev.state();
  const { place, undo } = dev.edit('board.ts', 'void send(move)', 'move.no.send()');
  await dev.until({ reloads: reloads + 1 });
  const page = await open(dev.url);
  // The harness fails a test on an uncaught error, which this one is meant to be.
  await page.evaluate(`addEventListener('error', (event) => event.preventDefault())`);
  await seat(page, 'Player 1').locator('button.card').first().click();
  await alert(page).getByText(place, { exact: true }).waitFor();
  undo();
  await alert(page).waitFor({ state: 'detached' });
});

it('plays a puzzle without a board on a phone, at the level chosen', async () => {
  const page = await open(dev.url, { phone: true });
  await page.getByRole('combobox', { name: 'Game' }).selectOption('Lights');
  const levels = page.getByRole('combobox', { name: 'Level' });
  await levels.focus();
  await levels.dispatchEvent('pointerdown');
  await levels.selectOption('2');
  // The arrow keys are for the board again.
  expect(await page.locator('select:focus').count()).toBe(0);
  const player = seat(page, 'Player 1');
  await player.getByText('Moves 0 · Par 2').waitFor();
  const press = (cell: number) => player.getByRole('button', { name: new RegExp(`cell ${cell}\\b`, 'i') }).click();
  await press(4);
  await player.getByText('Moves 1').waitFor();
  await player.getByRole('button', { name: 'Undo' }).click();
  await player.getByText('Moves 0').waitFor();
  await expectUsable(page);
  await screenshots(page, 'dev-puzzle');
  await press(0);
  await press(8);
  await page.getByText('The match is over: solved.').waitFor();

  dev.edit('lights.ts', 'lit: [0, 1, 3, 5, 7, 8]', 'lit: [0, 1, 3]');
  await page.getByText('The level has changed, so a new match has begun').waitFor();
  await player.getByText('Moves 0 · Par 1').waitFor();
});

it('opens in a browser that holds the token of another server on the same port', async () => {
  await dev.start('stowaway');
  await playCard(await open(dev.url, { token: 'a-token-that-kibitz-serve-gave' }), 1);
});

it('says what the page is for on a server that is not `kibitz dev`', async () => {
  const server = await spawnServer({ cwd: dev.studio.folder });
  try {
    const page = await open(`${server.url}/dev/`);
    await page.getByText('This page is for building a game').waitFor();
  } finally {
    await server.stop();
  }
});
