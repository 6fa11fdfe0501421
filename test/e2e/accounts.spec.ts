import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY } from '#game/time';
import * as api from '#protocol/routes';
import { insertAccounts } from '../../apps/server/src/backup/accounts';
import { SIGN_IN_ATTEMPTS, SIGN_IN_WINDOW_MS } from '../../apps/server/src/players/accounts';
import { AccountsDatabase } from '../../apps/server/src/players/accounts-database';
import { hashPassword } from '../../apps/server/src/players/passwords';
import { TOKEN_IDLE_LIMIT_MS } from '../../apps/server/src/players/token-age';
import { removeFolder, tempFolder } from '../support/api';
import { ManualClock } from '../support/clock';
import { startDuel } from '../support/duel';
import { startTestServer, type TestServer } from '../support/server';
import { openSocket } from '../support/socket';

const clock = new ManualClock();
const password = 'correct horse';
let server: TestServer;
beforeAll(async () => (server = await startTestServer({ clock })));
afterAll(() => server.stop());

const signIn = (name: string, given = password) => server.visitor.call(api.signIn, { body: { name, password: given } });
async function account(name: string) {
  const player = await server.player();
  await player.call(api.signUp, { body: { name, password } });
  return player;
}
const stored = (file: RegExp) =>
  readdirSync(server.settings.data)
    .filter((name) => file.test(name))
    .map((name) => readFileSync(join(server.settings.data, name), 'utf8'))
    .join();

it('lets a guest take a name and find the same progress on another device', async () => {
  const guest = await server.player();
  expect(await guest.call(api.getMe)).toMatchObject({
    player: { name: expect.stringMatching(/^anon_/) },
    registered: false,
  });
  await guest.sendToCareer('wordplay', { type: 'claimGift' });
  await guest.call(api.signUp, { body: { name: ' Zoë Quill ', password } });

  const { player, token } = await signIn('ZOE\u0308  quill');
  expect(player).toMatchObject({ id: guest.id, name: 'Zoë Quill' });
  expect((await server.client(token).career('wordplay')).coins).toBe(150);
  for (const secret of [password, token]) expect(stored(/\.db/)).not.toContain(secret);
  expect(stored(/^accounts/)).toContain('Quill');
  expect(stored(/^(log|read-models|snapshots)/)).not.toContain('Quill');
});

it('shows a new name at once in a match that has shown the old one', async () => {
  const guest = await server.player('Before');
  const { id, players } = await guest.start('mineseeker');
  await guest.call(api.signUp, { body: { name: 'After', password } });
  const shown = await guest.call(api.getMatch, { params: { id } });
  expect([players[0]!.name, shown.players[0]!.name]).toEqual(['Before', 'After']);
});

it('refuses a taken name, a guest’s name, a short password and a second sign-up', async () => {
  const first = await account('Taken');
  const other = await server.player();
  const signUp = (as, name: string, given = password) => as.call(api.signUp, { body: { name, password: given } });
  await expect(signUp(other, 'TAKEN')).rejects.toMatchObject({ status: 409, code: 'name-taken' });
  await expect(signUp(other, 'Anon_1')).rejects.toMatchObject({ code: 'name-reserved' });
  await expect(signUp(other, 'Free', 'short')).rejects.toMatchObject({ status: 400 });
  await expect(signUp(first, 'Another')).rejects.toMatchObject({ code: 'already-registered' });
});

it('throttles failed sign-ins by name, known or not, and forgets in time', async () => {
  await account('Guarded');
  const guesses = await Promise.all(
    Array.from({ length: SIGN_IN_ATTEMPTS + 2 }, () => signIn('Guarded', 'guess').catch(({ code }) => code)),
  );
  expect(guesses.filter((code) => code === 'wrong-credentials')).toHaveLength(SIGN_IN_ATTEMPTS);
  await expect(signIn('guarded')).rejects.toMatchObject({ status: 429, code: 'too-many-sign-ins' });
  await expect(signIn('Nobody')).rejects.toMatchObject({ status: 401, code: 'wrong-credentials' });
  clock.advance(SIGN_IN_WINDOW_MS);
  expect((await signIn('Guarded')).player.name).toBe('Guarded');
});

it('signs out one device, or all of them with their sockets', async () => {
  const phone = await account('Roamer');
  const [laptop, tablet] = [
    server.client((await signIn('Roamer')).token),
    server.client((await signIn('Roamer')).token),
  ];
  const socket = await openSocket(server.url, tablet.token);
  await laptop.call(api.signOut);
  await expect(laptop.call(api.getMe)).rejects.toMatchObject({ status: 401 });
  expect((await socket.ask('start', { options: { game: 'mineseeker' } })).result.status).toBe('waiting');

  await phone.call(api.signOutEverywhere);
  expect(await socket.closed).toBe(4401);
  for (const device of [phone, tablet]) await expect(device.call(api.getMe)).rejects.toMatchObject({ status: 401 });
});

it('expires a token that goes unused, and not one in use', async () => {
  const [idle, active] = [await server.player(), await server.player()];
  clock.advance(TOKEN_IDLE_LIMIT_MS - DAY);
  await active.call(api.getMe);
  clock.advance(2 * DAY);
  await expect(idle.call(api.getMe)).rejects.toMatchObject({ code: 'invalid-token' });
  expect((await active.call(api.getMe)).player.id).toBe(active.id);
});

it('leaves anonymous history behind a deleted account, and frees its name', async () => {
  const leaver = await account('Leaver');
  const duel = await startDuel(server, { players: [leaver] });
  await duel.blue.send(duel, { type: 'resign' });
  await leaver.call(api.deleteAccount);

  const { players, steps } = await server.visitor.replay(duel.id);
  expect([players[0], steps.length]).toEqual([{ id: leaver.id, name: 'Anonymous', score: 0, placing: 1 }, 3]);
  await expect(leaver.call(api.getMe)).rejects.toMatchObject({ status: 401 });
  await expect(signIn('Leaver')).rejects.toMatchObject({ status: 401 });
  await expect(server.visitor.call(api.getProfile, { params: { id: leaver.id } })).rejects.toMatchObject({
    status: 404,
  });
  expect((await account('Leaver')).id).not.toBe(leaver.id);
});

it('leaves nothing of a deleted account in the bytes of the files', async () => {
  const guest = await server.player('Formerly Zebedee');
  await guest.call(api.signUp, { body: { name: 'Zebedee Ünique', password } });
  await Promise.all(Array.from({ length: 100 }, () => server.player()));
  const { db } = server.app.get(AccountsDatabase);
  const row = await db.selectFrom('players').selectAll().where('id', '=', guest.id).executeTakeFirstOrThrow();
  const traces = ['Zebedee', 'zebedee', row.password_hash!];
  const left = () => traces.filter((trace) => stored(/\.db/).includes(trace));
  expect(left()).toEqual(traces);
  await guest.call(api.deleteAccount);
  expect(left()).toEqual([]);
});

it('gives a download with the player’s play and no secret of a running match', async () => {
  const player = await server.player('Keeper');
  const duel = await startDuel(server, { players: [player] });
  await duel.move(2);
  await player.start('wordplay', { mode: 'regular' });
  const { words } = (await server.designer.call(api.getLevel, { params: { game: 'wordplay', id: '1' } })) as any;

  const { text, body, headers } = await server.http('GET', '/me/data', { token: player.token });
  expect(headers.get('content-disposition')).toContain('attachment');
  expect(api.downloadMyData.response.parse(body).player.name).toBe('Keeper');
  expect(body.history.map(({ game }) => game)).toEqual(['wordplay', ...Array(4).fill('mineseeker')]);
  for (const secret of ['MinesLaid', 'salt', ...words.map((word) => `"${word}"`)]) expect(text).not.toContain(secret);
});

it.each([
  '<b>bold</b> & "co"',
  "'); DROP TABLE players;--",
  '👩‍👩‍👧‍👦'.repeat(20),
  'اسم عربي',
  '名前',
  '100%_sure',
  '__proto__',
])('keeps the name %s as typed, and finds it', async (name) => {
  const player = await server.player(name);
  expect((await player.start('mineseeker')).players[0]!.name).toBe(name);
  const { items } = await server.designer.call(api.findPlayers, { query: { search: name } });
  expect(items.map(({ id }) => id)).toEqual([player.id]);
});

it('pages through the players with no gap and no repeat, and takes an offset as the cursor too', async () => {
  await Promise.all(Array.from({ length: 5 }, () => server.player('Paged')));
  const page = (query: object) => server.designer.call(api.findPlayers, { query: { search: 'paged', ...query } });
  const { items } = await page({});
  const first = await page({ limit: 2 });
  const rest = await page({ limit: 3, cursor: first.next });
  expect([...first.items, ...rest.items, rest.next]).toEqual([...items, null]);
  expect(await page({ cursor: '2' })).toEqual(rest);
  expect(rest.items).toHaveLength(3);
});

it.each(['', '   ', 'a\nb', 'a\u0000', 'x'.repeat(33)])('refuses the name %j', async (name) => {
  await expect(server.player(name)).rejects.toMatchObject({ status: 400, message: expect.stringContaining('name') });
});

describe('names that are one name', () => {
  it.each([
    ['Ada', 'Ada\u200B'],
    ['Straße', 'STRASSE'],
    ["O'Neil", 'O’Neil'],
    ['Paco', 'Расо'],
    ['Émile', 'e\u0301mile'],
  ])('signs in to, finds and guards %s as %s', async (name, typed) => {
    const { id } = await account(name);
    expect((await signIn(typed)).player).toMatchObject({ id, name });
    const { items } = await server.designer.call(api.findPlayers, { query: { search: typed } });
    expect(items.map((found) => found.id)).toEqual([id]);
    await expect(account(typed)).rejects.toMatchObject({ status: 409, code: 'name-taken' });
  });

  it('gives a name to one of two who ask for it at once', async () => {
    const results = await Promise.allSettled([account('Weiß'), account('WEISS')]);
    expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  });

  it.each([
    ['\u200B', 'invalid-name'],
    ['\u3164\u2800', 'invalid-name'],
    ['Eve\u202Enimda', 'invalid-name'],
    ['anonymous', 'name-reserved'],
    ['Hard  b0t', 'name-reserved'],
    ['Dеsigner', 'name-reserved'],
    ['Sim Otter 123', 'name-reserved'],
  ])('refuses %j to a guest and to an account', async (name, code) => {
    await expect(server.player(name)).rejects.toMatchObject({ status: 400, code });
    await expect(account(name)).rejects.toMatchObject({ status: 400, code });
  });

  it('lets each of the older accounts that share a name, or hold a refused one, sign in as before', async () => {
    const names = ['Große', 'GROSSE', 'Grosse\u200B', 'Designer', '\u200B', 'Bob\u202E'];
    const passwordHash = await hashPassword(password);
    const rest = { kind: 'player', passwordHash, timeZone: 'UTC', salt: 's', createdAt: 1 } as const;
    const lines = names.map((name, index) => ({ ...rest, id: `p_old${index}`, name, login: name.toLowerCase() }));
    await insertAccounts(server.app.get(AccountsDatabase).db, lines);
    for (const { id, name } of lines) expect((await signIn(name)).player).toMatchObject({ id, name });
    expect((await server.visitor.call(api.getProfile, { params: { id: 'p_old5' } })).player.name).toBe('Bob');
  });
});

describe('a run with a wrong clock', () => {
  const data = tempFolder();
  const today = clock.now();
  afterAll(() => removeFolder(data));

  async function runOn<Result>(day: number, work: (run: TestServer) => Promise<Result>) {
    const run = await startTestServer({ data, clock: new ManualClock(today + day * DAY) });
    return work(run).finally(() => run.stop());
  }
  const statuses = (run: TestServer, ...players) =>
    Promise.all(players.map(async ({ token }) => (await run.http('GET', '/me', { token })).status));

  it('costs no guest their token, locks no name, and makes no token last longer', async () => {
    const before = await runOn(0, async (run) => {
      await (await run.player()).call(api.signUp, { body: { name: 'Early', password } });
      return run.player();
    });
    expect(await runOn(-365, (run) => statuses(run, before))).toEqual([200]);
    const [during, idle] = await runOn(365, async (run) => {
      expect(await statuses(run, before)).toEqual([401]);
      const guess = () => run.http('POST', '/sessions', { body: { name: 'Early', password: 'guess' } });
      await Promise.all(Array.from({ length: SIGN_IN_ATTEMPTS }, guess));
      return [await run.player(), await run.player()];
    });
    await runOn(1, async (run) => {
      expect(await statuses(run, before, during)).toEqual([200, 200]);
      expect((await run.http('POST', '/sessions', { body: { name: 'Early', password } })).status).toBe(201);
    });
    expect(await runOn(182, (run) => statuses(run, idle))).toEqual([401]);
  });
});

describe('quick match', () => {
  const ask = (player) => player.start('mineseeker', { opponent: 'anyone' });

  it('pairs everyone who asks at once, each with one other', async () => {
    const players = await Promise.all(Array.from({ length: 10 }, () => server.player()));
    const asked = await Promise.all([...players, ...players].map(ask));
    expect(asked.slice(10).map(({ id }) => id)).toEqual(asked.slice(0, 10).map(({ id }) => id));
    const matches = await Promise.all([...new Set(asked.map(({ id }) => id))].map((id) => server.visitor.match(id)));
    expect(matches.map(({ status }) => status)).toEqual(Array(5).fill('playing'));
    expect(matches.flatMap((match) => match.players.map(({ id }) => id)).sort()).toEqual(
      players.map(({ id }) => id).sort(),
    );
  });

  it('passes over a ticket whose match the log has lost', async () => {
    const [holder, next] = [await server.player(), await server.player()];
    const lost = { game: 'mineseeker', match_id: `mineseeker.${'A'.repeat(22)}`, request: '', waiting_since: 1 };
    await server.app
      .get(AccountsDatabase)
      .db.insertInto('quick_tickets')
      .values({ ...lost, player_id: holder.id })
      .execute();
    const { id } = await ask(next);
    expect(await ask(holder)).toMatchObject({ id, status: 'playing' });
  });

  it('can be cancelled, and then pairs nobody', async () => {
    const [first, second] = [await server.player(), await server.player()];
    const cancelled = await ask(first);
    await first.send(cancelled, { type: 'resign' });
    const next = await ask(second);
    expect([next.id === cancelled.id, next.status]).toEqual([false, 'waiting']);
    expect(await ask(first)).toMatchObject({ id: next.id, status: 'playing' });
  });
});
