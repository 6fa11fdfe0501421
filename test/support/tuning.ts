import type { Page } from 'playwright-core';
import { boardKey, type Board, type Move } from '#engines/collapse/board';
import { boardAfter, legalPushes } from '#engines/collapse/push';
import { getSimulation, startSimulation, type KibitzClient } from '#protocol/index';
import { eventually } from './eventually';

export async function simulate(
  designer: KibitzClient,
  body: { game: string; players: number; level?: string; days?: number },
) {
  const { id } = await designer.call(startSimulation, { body: { ...body, seed: 5 } });
  await eventually(async () => {
    expect(await designer.call(getSimulation, { params: { id } })).toMatchObject({ status: 'finished' });
  }, 180_000);
}

/** A way to clear the board that takes exactly this many moves. */
export function lineOfLength(board: Board, moves: number, dead = new Set<string>()): Move[] | null {
  if (moves === 0 || board.blocks.length === 0) return moves === 0 && board.blocks.length === 0 ? [] : null;
  const key = `${moves} ${boardKey(board)}`;
  if (dead.has(key) || board.blocks.length > 2 * moves) return null;
  for (const { move, events } of legalPushes(board)) {
    const rest = lineOfLength(boardAfter(board, events), moves - 1, dead);
    if (rest) return [move, ...rest];
  }
  dead.add(key);
  return null;
}

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });

/** The cells of a table's first row, or of the first that holds some text. */
export async function rowOf(page: Page, table: string, hasText?: string) {
  const row = page.getByRole('table', { name: table, exact: true }).locator('tbody tr', { hasText }).first();
  await row.waitFor();
  return row.getByRole('cell').allInnerTexts();
}

/** Publishes the proposal on the page, and gives the new version's entry in the history that follows. */
export async function publish(page: Page, version: number, note = '') {
  await page.getByLabel('Note', { exact: true }).fill(note);
  await button(page, 'Publish').dblclick();
  const entry = page
    .getByRole('list', { name: 'Versions' })
    .getByRole('listitem')
    .filter({ hasText: `Version ${version} Live` });
  await entry.getByRole('list', { name: 'Changes' }).waitFor();
  return entry;
}

/** Clicks a control, and gives the file that it saves. */
export async function saved(page: Page, control: { click(): Promise<void> }) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}

export function upload(page: Page, name: string, content: string | Buffer) {
  return page
    .locator('input[type=file]')
    .setInputFiles({ name, mimeType: 'application/json', buffer: Buffer.from(content) });
}
