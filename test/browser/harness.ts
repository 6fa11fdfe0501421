import path from 'node:path';
import axe from 'axe-core';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { eventually } from '../support/eventually';
import { launchChromium } from './chromium';

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 844 };
/** What is left of a phone's screen between the browser's own bars. */
export const SHORT_PHONE = { width: 390, height: 664 };
export const SMALL_PHONE = { width: 390, height: 720 };
export const NARROW_PHONE = { width: 320, height: 640 };

const WAIT_MS = 45_000;
const REDRAW_MS = 10_000;
const SCREENSHOTS = process.env.SCREENSHOTS;

interface Visit extends BrowserContextOptions {
  /** A player's or the designer's token, to arrive signed in. */
  token?: string;
  phone?: boolean;
}

/**
 * Call once at the top of a spec. Each `open` is another person's browser, which closes when the test ends.
 * An uncaught error, a breach of the content security policy or a request to another host fails the test.
 */
export function useBrowser() {
  let browser: Browser;
  let faults: string[] = [];

  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
  afterEach(async () => {
    const found = faults;
    await Promise.all(browser.contexts().map((context) => context.close()));
    faults = [];
    expect(found).toEqual([]);
  });

  async function open(url: string, { token, phone = false, ...options }: Visit = {}): Promise<Page> {
    const { origin, hostname } = new URL(url);
    const localStorage = token ? [{ name: 'kibitz.token', value: token }] : [];
    const context = await browser.newContext({
      baseURL: origin,
      viewport: phone ? PHONE : DESKTOP,
      hasTouch: phone,
      reducedMotion: 'reduce',
      storageState: { cookies: [], origins: [{ origin, localStorage }] },
      ...options,
    });
    context.setDefaultTimeout(WAIT_MS);
    context.on('weberror', (fault) => faults.push(`Uncaught on ${fault.page()?.url()}: ${fault.error().stack}`));
    context.on('request', (request) => {
      const asked = new URL(request.url());
      if (asked.protocol.startsWith('http') && asked.hostname !== hostname) faults.push(`Request to ${asked}`);
    });
    await context.exposeFunction('reportFault', (fault: string) => faults.push(fault));
    await context.addInitScript(`addEventListener('securitypolicyviolation', (event) =>
      reportFault('Policy: ' + event.violatedDirective + ' blocked ' + event.blockedURI + ' in ' + event.sourceFile))`);
    const page = await context.newPage();
    await page.goto(url);
    return page;
  }

  return { open };
}

/** Waits until the page has its heading and nothing on it is loading or fading in. */
export async function settled(page: Page) {
  await eventually(async () => {
    const state = await page.evaluate(async () => {
      await document.fonts.ready;
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      const ending = document.getAnimations().filter((each) => each.effect.getTiming().iterations !== Infinity);
      return {
        shown: document.querySelector('main :is(h1, [role=alert])') !== null,
        loading: document.querySelectorAll('[aria-busy=true]').length,
        moving: ending.some((each) => each.playState === 'running'),
      };
    });
    expect(state).toEqual({ shown: true, loading: 0, moving: false });
  });
}

/** The page does not scroll sideways, and axe finds no fault in it. */
export async function expectUsable(page: Page) {
  await settled(page);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run({ resultTypes: ['violations'] })`);
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 160)}\n${node.failureSummary}`),
  );
  if (overflow > 0) faults.push(`scrolls sideways by ${overflow} px`);
  expect({ page: page.url(), faults }).toEqual({ page: page.url(), faults: [] });
}

/** Runs in the page. What is cut short with an ellipsis, or what its own table scrolls to, is not lost. */
function findClipped(): string[] {
  const parts: Node[] = [...document.querySelectorAll('svg[role=img], input, select, button')];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) if (texts.currentNode.textContent.trim()) parts.push(texts.currentNode);

  const faults: string[] = [];
  for (const part of parts) {
    const parent = part.parentElement;
    if (!parent.checkVisibility() || parent.closest('[inert], .sr-only, body > span')) continue;
    const range = document.createRange();
    range.selectNode(part);
    const place = (part instanceof Element ? part : range).getBoundingClientRect();
    for (let box = parent; box && place.width > 0; box = box.parentElement) {
      const { overflowX, textOverflow, clipPath } = getComputedStyle(box);
      if (/auto|scroll/.test(overflowX) && !box.matches('dialog, [role=dialog]')) break;
      if (textOverflow === 'ellipsis' || clipPath !== 'none' || box.matches('svg[aria-hidden]')) break;
      if (overflowX === 'visible' && !box.matches('html, .card, button, [role=dialog]')) continue;
      const { left, right } = box.getBoundingClientRect();
      const lost = Math.round(Math.max(left - place.left, place.right - right));
      if (lost <= 1) continue;
      const name = part.textContent.slice(0, 40) || part.nodeName;
      faults.push(`"${name}" sticks ${lost} px out of <${box.localName} class="${box.classList}">`);
      break;
    }
  }
  const overflow = document.documentElement.scrollWidth - innerWidth;
  return overflow > 0 ? [`scrolls sideways by ${overflow} px`, ...faults] : faults;
}

/** At 320 px the page does not scroll sideways, and no text, picture or control is cut off or sticks out. */
export async function expectFitsNarrow(page: Page) {
  const before = page.viewportSize();
  await page.setViewportSize(NARROW_PHONE);
  await settled(page);
  // Charts are drawn again a moment after the window changes.
  await eventually(async () => {
    const faults = await page.evaluate(findClipped);
    expect({ page: page.url(), faults: faults.slice(0, 5) }).toEqual({ page: page.url(), faults: [] });
  }, REDRAW_MS);
  await page.setViewportSize(before);
}

const LEAKS = {
  route: /\/api\/|\b(GET|POST|PATCH|DELETE) \//,
  'schema message': /Invalid (input|option|string|ISO)|Too (big|small):|Unrecognized key|ISO 8601|\b[a-z]+[A-Z]\w+: /,
  pattern: /\/\^|\\[dw]|\[a-z/,
  id: /\b(mineseeker|collapse|wordplay)\.[\w-]{16}|commandId/,
  'ISO time': /\d{4}-\d\d-\d\dT\d\d/,
  'missing value': /\b(undefined|NaN|Invalid Date)\b|\[object /,
};

/** The page shows nothing that is meant for programs, nor any of `ids`. */
export async function expectPlainWords(page: Page, ids: string[] = []) {
  await settled(page);
  const lines = (await page.locator('body').innerText()).split('\n');
  const leaks = lines.filter(
    (line) => Object.values(LEAKS).some((leak) => leak.test(line)) || ids.some((id) => line.includes(id)),
  );
  expect({ page: page.url(), leaks }).toEqual({ page: page.url(), leaks: [] });
}

/** Waits until its middle is on the screen with nothing over it. */
export function expectInSight(part: Locator) {
  const uncovered = (element: Element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  return eventually(async () => expect(await part.evaluate(uncovered)).toBe(true));
}

/** A double click, with `answered` awaited after each half, and a moment later Space and Enter. */
export async function fumble(button: Locator, answered: () => Promise<unknown>) {
  const page = button.page();
  const mouse = await page.context().newCDPSession(page);
  const { x, y } = await button.boundingBox();
  // Both clicks are dated, since a busy machine would draw them apart.
  const start = Date.now() / 1000;
  for (const clickCount of [1, 2]) {
    for (const type of ['mousePressed', 'mouseReleased'] as const) {
      const at = { x: x + 20, y: y + 20, timestamp: start + clickCount / 5 };
      await mouse.send('Input.dispatchMouseEvent', { type, button: 'left', clickCount, ...at });
    }
    await answered();
  }
  await eventually(() => expect(Date.now() / 1000).toBeGreaterThan(start + 1));
  for (const key of ['Space', 'Enter']) await page.keyboard.press(key);
}

/** With `SCREENSHOTS` set to a folder, saves the page there at desktop and two phone widths, light and dark. */
export async function screenshots(page: Page, name: string) {
  if (!SCREENSHOTS) return;
  const before = page.viewportSize();
  for (const [size, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE, narrow: NARROW_PHONE })) {
    await page.setViewportSize(viewport);
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      await settled(page);
      await page.screenshot({ path: path.join(SCREENSHOTS, `${name}-${size}-${colorScheme}.png`), fullPage: true });
    }
  }
  await page.setViewportSize(before);
}
