import { text } from 'node:stream/consumers';
import WebSocket from 'ws';
import { KibitzClient } from '#protocol/index';
import { Log } from '../../apps/server/src/runtime/log';
import { readSettings } from '../../apps/server/src/settings/read-settings';
import { startTestServer, type TestServer } from '../support/server';

// What proxies make of a request. test/browser/proxy.spec.ts runs real ones.
let server: TestServer;
let warn: jest.SpyInstance;
beforeAll(async () => {
  server = await startTestServer({ trustProxy: '1', publicUrl: 'https://Public.test:443/games/kibitz/' });
  warn = jest.spyOn(server.app.get(Log), 'warn');
});
afterAll(() => server.stop());

/** Gives `open`, or the body of the refusal. */
function handshake(origin: string, host: string, forwardedHost?: string) {
  const headers = { host, ...(forwardedHost && { 'x-forwarded-host': forwardedHost }) };
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/api/v1/ws`, { origin, headers });
  return new Promise<any>((resolve) => {
    socket.on('open', () => resolve('open')).on('error', resolve);
    socket.on('unexpected-response', (_, answer) => resolve(text(answer).then(JSON.parse)));
  }).finally(() => socket.terminate());
}

it.each([
  ['https://games.test', 'games.test:443', undefined],
  ['http://games.test', 'games.test:80', undefined],
  ['https://games.test', 'GAMES.Test', undefined],
  ['https://games.test:8443', 'games.test', undefined],
  ['https://[::1]:8443', '[::1]', undefined],
  ['https://games.test', 'upstream:3000', 'Games.test:443'],
  ['https://public.test', 'upstream:3000', undefined],
])('lets %s in with Host %s and X-Forwarded-Host %s', async (origin, host, forwardedHost) => {
  expect(await handshake(origin, host, forwardedHost)).toBe('open');
});

it.each([
  ['https://games.test', 'upstream:3000', undefined],
  ['https://games.test:8443', 'games.test:443', undefined],
  ['http://games.test', 'games.test:443', undefined],
  ['https://games.test.elsewhere.test', 'games.test', undefined],
  ['https://elsewhere.games.test', 'games.test', undefined],
  ['https://elsewhere.test', 'upstream:3000', 'elsewhere.test, games.test'],
  ['http://public.test', 'upstream:3000', undefined],
  ['null', 'games.test', undefined],
])('refuses %s with Host %s and X-Forwarded-Host %s, and says what to set', async (origin, host, forwardedHost) => {
  const { status, code, detail } = await handshake(origin, host, forwardedHost);
  expect([status, code]).toEqual([403, 'origin-refused']);
  expect(detail).toMatch(new RegExp(`"${origin}".*KIBITZ_PUBLIC_URL.*KIBITZ_ORIGINS`));
});

it('logs five refusals a minute', async () => {
  for (let tries = 0; tries < 6; tries++) await handshake('https://games.test', 'upstream:3000');
  expect(warn).toHaveBeenCalledTimes(5);
  expect(warn.mock.calls[0][0]).toMatchObject({ origin: 'https://games.test', host: 'upstream:3000' });
});

it('serves a client whose address has the sub-path, and names that address in OpenAPI', async () => {
  const client = new KibitzClient({ url: `${server.url}/games/kibitz/` });
  await client.createPlayer();
  const match = await client.start('mineseeker', { opponent: 'invite' });
  const watched = await new Promise((onMatch) => client.watch(match, { onMatch }));
  client.close();
  expect(watched).toMatchObject({ id: match.id });
  expect((await server.http('GET', '/openapi.json')).body.servers).toEqual([
    { url: 'https://public.test/games/kibitz' },
  ]);
  expect((await fetch(`${server.url}/games/kibitzapi/v1/server`)).status).toBe(404);
});

it.each([
  'example.com',
  '/kibitz',
  'ftp://example.com',
  'https://ada:secret@example.com',
  'https://example.com/a?b',
  'https://example.com/#a',
  'https://example.com//a',
  "https://example.com/a'b",
  'https://example.com/$&',
  'https://example.com/api',
])('refuses the public address %s', (publicUrl) => {
  expect(() => readSettings({}, { KIBITZ_PUBLIC_URL: publicUrl })).toThrow('Bad setting KIBITZ_PUBLIC_URL: expected');
});
