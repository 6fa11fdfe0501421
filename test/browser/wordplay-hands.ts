import type { Page } from 'playwright-core';

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const wheel = (page: Page) => page.getByRole('group', { name: 'Letter wheel' });

async function letterCentres(page: Page, word: string) {
  const centres = [];
  for (const [index, letter] of [...word].entries()) {
    const copy = word.slice(0, index).split(letter).length - 1;
    const box = await wheel(page).getByRole('button', { name: letter, exact: true }).nth(copy).boundingBox();
    centres.push({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
  }
  return centres;
}

type Hand = (page: Page, word: string) => Promise<void>;

export const byKeyboard: Hand = async (page, word) => {
  await page.keyboard.type(word.toLowerCase());
  await page.keyboard.press('Enter');
};
export const byMouse: Hand = async (page, word) => {
  for (const [index, { x, y }] of (await letterCentres(page, word)).entries()) {
    await page.mouse.move(x, y, { steps: 4 });
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
};
export const byTaps: Hand = async (page, word) => {
  for (const { x, y } of await letterCentres(page, word)) await page.touchscreen.tap(x, y);
  await button(page, 'Send the word').tap();
};
export const byFinger: Hand = async (page, word) => {
  const touch = await page.context().newCDPSession(page);
  for (const [index, point] of (await letterCentres(page, word)).entries()) {
    await touch.send('Input.dispatchTouchEvent', { type: index ? 'touchMove' : 'touchStart', touchPoints: [point] });
    await wheel(page).getByRole('button', { pressed: true }).nth(index).waitFor();
  }
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
};

/** Spells each word that the board does not show yet, and gives those that it spelled. */
export async function spell(page: Page, words: string[], hand: Hand = byKeyboard) {
  const spelled = [];
  for (const word of words) {
    const onBoard = page.locator('[aria-label=Crossword] li', { hasText: new RegExp(`: ${word}\\b`) });
    if ((await onBoard.count()) > 0) continue;
    await hand(page, word);
    await onBoard.waitFor({ state: 'attached' });
    spelled.push(word);
  }
  return spelled;
}
