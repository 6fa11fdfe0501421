import { readdirSync, readFileSync } from 'node:fs';
import { Agent } from 'node:https';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { BASE_PATH_MARK } from '#protocol/pages';
import { LIMITS } from '../../apps/server/src/settings/limits';
import { freePort } from '../cluster/support/programs';
import { DESIGNER_TOKEN } from '../support/api';
import { project, testGame } from '../support/config';
import { eventually } from '../support/eventually';
import { kibitz, spawnServer, type SpawnedServer } from '../support/process';
import { openSocket } from '../support/socket';
import { expectUsable, screenshots, settled, useBrowser } from './harness';
import { SETTINGS, startProxy, type Proxy } from './proxies';

const KINDS = ['nginx', 'traefik'] as const;
const SITES = KINDS.flatMap((kind) => [`${kind} at the root`, `${kind} under a sub-path`]);

const { open } = useBrowser();
const proxies: Record<string, Proxy> = {};
let atRoot: SpawnedServer;
let underPath: SpawnedServer;
let metricsPorts: number[];
let publicUrl: string;

beforeAll(async () => {
  const board = JSON.stringify(join(__dirname, '../support/boards/nim.ts'));
  const { config } = project(['mineseeker', 'wordplay', './nim.ts'], {
    'nim.ts': `import game from ${JSON.stringify(testGame('nim.ts'))}; export default { ...game, files: { board: ${board} } };`,
  });
  const port = await freePort();
  publicUrl = `https://localhost:${port}/kibitz`;
  metricsPorts = [await freePort(), await freePort()];
  // The server at the root is not told its address, so it has only the headers to go by.
  [atRoot, underPath] = await Promise.all(
    [undefined, publicUrl].map((url, index) => {
      const own = { KIBITZ_PUBLIC_URL: url, KIBITZ_METRICS_PORT: String(metricsPorts[index]) };
      return spawnServer({ config, env: { ...SETTINGS, ...own, KIBITZ_RATE_LIMITS: 'on' } });
    }),
  );
  for (const kind of KINDS) {
    proxies[`${kind} at the root`] = await startProxy(kind, { upstream: atRoot.url });
    const site = { upstream: underPath.url, subPath: true, port: kind === 'nginx' ? port : undefined };
    proxies[`${kind} under a sub-path`] = await startProxy(kind, site);
  }
});
afterAll(() => Promise.all([...Object.values(proxies), atRoot, underPath].map((each) => each?.stop())));

describe.each(SITES)('behind %s', (site) => {
  it("opens a socket for its own pages, and not for another site's", async () => {
    const { url, origin, ca } = proxies[site];
    const socket = await openSocket(url, null, { ca, origin });
    expect((await socket.ask('ping')).result).toEqual({});
    socket.close();
    await expect(openSocket(url, null, { ca, origin: 'https://elsewhere.example' })).rejects.toThrow('403');
  });

  it('limits each client by its own address, whatever it claims', async () => {
    const { ask, base } = proxies[site];
    const [one, other] = [1, 2].map((host) => `127.0.${1 + SITES.indexOf(site)}.${host}`);
    const agent = new Agent({ keepAlive: true, maxSockets: 4 });
    const signUp = async (localAddress: string, claim: string) => {
      const options = { method: 'POST', agent, localAddress, headers: { 'x-forwarded-for': claim } };
      return (await ask(`${base}/api/v1/players`, options, '{"name":""}')).status;
    };
    const allowed = Array.from({ length: LIMITS.accountRequestsPerAddress.points }, () => signUp(one, other));
    expect(new Set(await Promise.all(allowed))).toEqual(new Set([400]));
    expect([await signUp(one, '192.0.2.1'), await signUp(other, one)]).toEqual([429, 400]);
    agent.destroy();
  });

  it('gives /metrics in no spelling', async () => {
    const { ask, base } = proxies[site];
    const spellings = ['/metrics', '/metrics/', '//metrics', '/%6detrics', '/METRICS', '/metrics?x', '/metrics;x'];
    const paths = ['', base, base + base, `${base}/x/..`].flatMap((before) => spellings.map((path) => before + path));
    for (const path of paths) {
      const { status, text } = await ask(path);
      expect([path, status === 200, text.includes('kibitz_sockets')]).toEqual([path, false, false]);
    }
    const scraped = await fetch(`http://127.0.0.1:${metricsPorts[base ? 1 : 0]}/metrics`);
    expect(await scraped.text()).toContain('kibitz_sockets');
  });

  it("keeps a redirect on the site, adds HSTS, and lets a designer's large upload through", async () => {
    const { ask, base } = proxies[site];
    for (const path of ['/matches', '/play/nim']) {
      const { status, headers } = await ask(`${base}${path}?a=1`);
      expect([status, headers.location]).toEqual([301, `${base}${path}/?a=1`]);
      expect(headers['strict-transport-security']).toBe('max-age=31536000');
    }
    const post = { method: 'POST', headers: { authorization: `Bearer ${DESIGNER_TOKEN}` } };
    const upload = await ask(`${base}/api/v1/saves/wordplay/check`, post, `${' '.repeat(2 ** 21)}{`);
    expect([upload.status, upload.headers['content-type']]).toEqual([400, expect.stringContaining('problem+json')]);
  });
});

const link = (page: Page, name: string | RegExp) => page.getByRole('link', { name }).first();
const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name }).first();

describe.each(KINDS)('the dashboard under a sub-path of %s', (kind) => {
  let url: string;
  let strays: string[];
  beforeEach(() => {
    ({ url } = proxies[`${kind} under a sub-path`]);
    strays = [];
  });
  afterEach(() => expect(strays).toEqual([]));

  async function visit(address: string) {
    const page = await open(`${url}/healthz`, { ignoreHTTPSErrors: true });
    page.on('response', (answer) => {
      const lost = answer.status() > 401 && !answer.url().endsWith('/nowhere/');
      if (lost || !answer.url().startsWith(url)) strays.push(`${answer.status()} ${answer.url()}`);
    });
    await page.goto(address);
    await settled(page);
    return page;
  }

  it("plays a studio's board with a friend who follows the invite link", async () => {
    const host = await visit(url);
    expect(await host.evaluate(() => [...document.fonts].some(({ status }) => status === 'loaded'))).toBe(true);
    await screenshots(host, `proxy-${kind}-home`);
    await host.evaluate('window.neverReloaded = true');
    await host.locator('a[href$="/play/nim/"]').first().click();
    await button(host, /Invite/).click();
    const invite = await host.locator('input[readonly]').inputValue();
    expect([invite, await host.evaluate('window.neverReloaded')]).toEqual([host.url(), true]);
    expect(invite).toContain(`${url}/match/?id=nim.`);
    await screenshots(host, `proxy-${kind}-invite`);

    const friend = await visit(invite);
    await button(friend, /Join|Take/).click();
    const heap = (page: Page) => page.locator('[data-board] [role=img]').getAttribute('aria-label');
    const before = parseInt(await heap(friend));
    await eventually(async () => {
      const turns = await Promise.all([host, friend].map((page) => button(page, 'Take 1').isVisible()));
      await button([host, friend][turns.indexOf(true)], 'Take 1').click();
    });
    for (const page of [host, friend])
      await eventually(async () => expect(await heap(page)).toBe(`${before - 1} stones`));
    await screenshots(host, `proxy-${kind}-match`);

    await host.goBack();
    await host.waitForURL(`${url}/play/nim/`);
    await link(host, /stones/).waitFor();
    await host.goForward();
    await host.waitForURL(invite);
    await host.reload();
    expect(await heap(host)).toBe(`${before - 1} stones`);
  });

  it('signs the designer in, and leads back to the page that asked for it', async () => {
    const deep = `${url}/analytics/wordplay/difficulty/?population=simulated`;
    const page = await visit(deep);
    await page
      .locator('main')
      .getByRole('link', { name: /Sign in/ })
      .click();
    await page.getByLabel('Link or token').fill(DESIGNER_TOKEN);
    await button(page, 'Continue').click();
    await page.waitForURL(deep);
    await settled(page);
    await screenshots(page, `proxy-${kind}-difficulty`);
    expect(await page.evaluate(() => Object.keys(localStorage))).toEqual(['kibitz.designer/kibitz']);

    await page.goto(`${url}/nowhere/`);
    await link(page, /home/i).click();
    await page.waitForURL(`${url}/`);
  });
});

it("signs in by the link that `kibitz token` prints, also at the server's own port", async () => {
  const env = { KIBITZ_DESIGNER_TOKEN: DESIGNER_TOKEN };
  const token = async (more: object) =>
    (await kibitz(['token', '--data', underPath.data], { env: { ...env, ...more } })).stdout;
  const links = await Promise.all([{ KIBITZ_PUBLIC_URL: publicUrl }, { KIBITZ_URL: `${publicUrl}/` }, {}].map(token));
  expect(links).toEqual([publicUrl, publicUrl, underPath.url].map((url) => `${url}/signin/#token=${DESIGNER_TOKEN}\n`));
  for (const address of links.slice(1)) {
    const page = await open(address.trim(), { ignoreHTTPSErrors: true });
    await page.waitForURL(new URL('/kibitz/analytics/', address).href);
    await settled(page);
  }
});

it('answers 304 only for a page as it was sent, so not once the sub-path has changed', async () => {
  const { headers } = await fetch(`${atRoot.url}/`);
  const again = (url: string) => fetch(`${url}/`, { headers: { 'if-none-match': headers.get('etag') } });
  const [same, moved] = [await again(atRoot.url), await again(underPath.url)];
  expect([same.status, moved.status]).toEqual([304, 200]);
  expect(same.headers.get('content-security-policy')).toBe(headers.get('content-security-policy'));
});

it('gives no length or tag in answer to HEAD, which reads no file', async () => {
  const { status, headers } = await fetch(`${underPath.url}/kibitz/`, { method: 'HEAD' });
  expect([status, headers.get('content-length'), headers.get('etag')]).toEqual([200, null, null]);
});

it('is built so that the mark can be replaced by text of another length', () => {
  const folder = join(__dirname, '../../dist/dashboard');
  const pages = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /\.(html|txt)$/.test(name));
  const unsafe = pages.filter((name) => {
    const page = readFileSync(join(folder, name), 'utf8').replaceAll(BASE_PATH_MARK, '');
    // React may cut its data into several scripts, and gives a long text its length in bytes.
    const data = page.replaceAll('"])</script><script>self.__next_f.push([1,"', '');
    return data.includes(BASE_PATH_MARK) || /(^|\n|\\n)[\da-f]+:T[\da-f]+,/.test(data);
  });
  expect([pages.length > 0, unsafe]).toEqual([true, []]);
});

describe("with nginx's defaults", () => {
  it.each([
    ['Host', 'origin-refused', 'KIBITZ_PUBLIC_URL'],
    ['Upgrade', 'upgrade-required', 'Upgrade and Connection'],
  ])('for %s, the page and the log say what to set', async (header, code, advice) => {
    const without = new RegExp(`proxy_set_header ${header} .*`);
    const proxy = (proxies[header] = await startProxy('nginx', { upstream: atRoot.url, without }));
    const player = await atRoot.player();
    const { id } = await player.start('mineseeker', { opponent: 'bot' });
    const page = await open(`${proxy.url}/match/?id=${id}`, { ignoreHTTPSErrors: true, token: player.token });
    await page.locator('main [role=alert]', { hasText: advice }).waitFor();
    await page.getByText('Live play cannot connect').waitFor();
    await expectUsable(page);
    await screenshots(page, `proxy-${code}`);
    const logged = atRoot
      .everLogged()
      .split('\n')
      .filter((line) => line.includes(proxy.origin));
    expect(JSON.parse(logged[0])).toMatchObject({
      code,
      origin: proxy.origin,
      detail: expect.stringContaining(advice),
    });
  });
});
