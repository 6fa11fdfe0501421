import axe from 'axe-core';
import path from 'node:path';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { eventually } from '../support/eventually';
import { launchChromium } from './chromium';

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 844 };
/** What is left of a phone's screen between the browser's own bars. */
export const SHORT_PHONE = { width: 390, height: 664 };

const WAIT_MS = 45_000;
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

/** Waits until its middle is on the screen with nothing over it. */
export function expectInSight(part: Locator) {
  const uncovered = (element: Element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  return eventually(async () => expect(await part.evaluate(uncovered)).toBe(true));
}

/** With `SCREENSHOTS` set to a folder, saves the page there at desktop and phone width, light and dark. */
export async function screenshots(page: Page, name: string) {
  if (!SCREENSHOTS) return;
  const before = page.viewportSize();
  for (const [size, viewport] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    await page.setViewportSize(viewport);
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      await settled(page);
      await page.screenshot({ path: path.join(SCREENSHOTS, `${name}-${size}-${colorScheme}.png`), fullPage: true });
    }
  }
  await page.setViewportSize(before);
}
