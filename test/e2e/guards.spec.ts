import { LIMITS } from '../../apps/server/src/settings/limits';
import { freePort } from '../cluster/support/programs';
import { startDuel } from '../support/duel';
import { startTestServer, type TestServer } from '../support/server';
import { openSocket } from '../support/socket';

const { accountRequestsPerAddress, framesPerSocket } = LIMITS;

/** Bad bodies count too, and cost the server no write. */
async function useUpAccountRequests(server: TestServer, headers: Record<string, string>) {
  const sent = Array.from({ length: accountRequestsPerAddress.points }, () =>
    server.http('POST', '/players', { body: { name: '' }, headers }),
  );
  expect(new Set((await Promise.all(sent)).map(({ status }) => status))).toEqual(new Set([400]));
}

describe('with rate limits on', () => {
  let server: TestServer;
  beforeAll(async () => (server = await startTestServer({ rateLimits: 'on' })));
  afterAll(() => server.stop());

  it('sends security headers, and no CORS to an unlisted origin', async () => {
    const { headers } = await server.http('GET', '/server', { headers: { origin: 'https://elsewhere.example' } });
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-security-policy': "default-src 'none';frame-ancestors 'none'",
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'no-referrer',
    });
    expect(headers.has('access-control-allow-origin')).toBe(false);
  });

  it('counts commands and open sockets in its metrics', async () => {
    await (await startDuel(server)).move(3);
    const metrics = await (await fetch(`${server.url}/metrics`)).text();
    expect(metrics).toContain('kibitz_command_seconds_count{game="mineseeker"} 4');
    expect(metrics).toContain('kibitz_sockets 0');
  });

  it('answers each frame of a flood, refusing those past the rate', async () => {
    const socket = await openSocket(server.url);
    const answers = await Promise.all(Array.from({ length: 3 * framesPerSocket.points }, () => socket.ask('ping')));
    socket.close();
    expect(answers[0].result).toEqual({});
    expect(new Set(answers.flatMap(({ error }) => error?.code ?? []))).toEqual(new Set(['rate-limited']));
  });

  it('limits new players by address, whatever a forwarding header claims', async () => {
    const fresh = await startTestServer({ rateLimits: 'on' });
    await useUpAccountRequests(fresh, { 'x-forwarded-for': '192.0.2.1' });
    const refused = await fresh.http('POST', '/players', { headers: { 'x-forwarded-for': '192.0.2.2' } });
    const other = await fresh.http('GET', '/server');
    await fresh.stop();
    expect([refused.status, refused.body.code, other.status]).toEqual([429, 'rate-limited', 200]);
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
  });
});

it('believes as many proxies as it is told to, and lets listed origins call', async () => {
  const server = await startTestServer({ rateLimits: 'on', trustProxy: '1', origins: 'https://studio.example/' });
  await useUpAccountRequests(server, { 'x-forwarded-for': '192.0.2.1' });
  const from = async (chain: string) =>
    (await server.http('POST', '/players', { headers: { 'x-forwarded-for': chain } })).status;
  const statuses = [await from('192.0.2.1'), await from('192.0.2.9, 192.0.2.1'), await from('192.0.2.2')];
  const { headers } = await server.http('GET', '/server', { headers: { origin: 'https://studio.example' } });
  await server.stop();
  expect(statuses).toEqual([429, 429, 201]);
  expect(headers.get('access-control-allow-origin')).toBe('https://studio.example');
});

it('moves /metrics to a port of its own, which says ready only once the main one listens, and is freed at a stop', async () => {
  const metricsPort = String(await freePort());
  const own = `http://127.0.0.1:${metricsPort}`;
  let whileStarting = '';
  const fillDemo = async () => void (whileStarting = await (await fetch(`${own}/metrics`)).text());
  const server = await startTestServer({ metricsPort, demo: true, fillDemo });
  const [main, other, scraped] = await Promise.all(
    [`${server.url}/metrics`, `${own}/api/v1/server`, `${own}/metrics`].map((url) => fetch(url)),
  );
  const text = await scraped!.text();
  await expect(startTestServer({ metricsPort })).rejects.toThrow(`${metricsPort}; check KIBITZ_METRICS_PORT`);
  await server.stop();
  expect([main!.status, other!.status, scraped!.status]).toEqual([404, 404, 200]);
  expect(text).toContain('kibitz_sockets 0');
  expect([whileStarting, text].map((each) => /^kibitz_ready (\d)/m.exec(each)?.[1])).toEqual(['0', '1']);
  await expect(fetch(`${own}/metrics`)).rejects.toThrow('fetch failed');
});
