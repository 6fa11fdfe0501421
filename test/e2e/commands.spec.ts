import { mineseeker } from '#engines/mineseeker/game';
import { EventStore, StoreUnavailable } from '../../apps/server/src/store/event-store';
import { removeFolder, tempFolder } from '../support/api';
import { startDuel } from '../support/duel';
import { startTestServer, type TestServer } from '../support/server';

let server: TestServer;
beforeAll(async () => (server = await startTestServer({ logLevel: 'silent' })));
afterAll(() => server.stop());
afterEach(() => jest.restoreAllMocks());

const post = (path: string, token: string | null, body: unknown) => server.http('POST', path, { token, body });

describe('bad input', () => {
  it('gets a coded problem and changes nothing', async () => {
    const duel = await startDuel(server);
    const stranger = await server.player();
    const path = `/matches/${duel.id}/commands`;
    const move = { commandId: 'c', ...duel.nextMove() };
    const mover = duel.mover().token;
    const cases: [string, string | null, unknown, number, string][] = [
      [path, mover, '{"commandId": ', 400, 'malformed-json'],
      [path, mover, '['.repeat(5000) + ']'.repeat(5000), 400, 'too-deep'],
      [path, mover, [], 400, 'invalid-body'],
      [path, mover, duel.nextMove(), 400, 'invalid-body'],
      [path, mover, { ...move, commandId: 'x'.repeat(65) }, 400, 'invalid-body'],
      [path, mover, { ...move, type: 'teleport' }, 400, 'unknown-command'],
      [path, mover, { ...move, type: 'expire' }, 400, 'unknown-command'],
      [path, mover, { ...move, row: 'a' }, 400, 'invalid-command'],
      [path, mover, { ...move, seq: 0 }, 409, 'stale-seq'],
      [path, mover, { ...move, padding: 'x'.repeat(70_000) }, 413, 'too-large'],
      [path, duel.waiter().token, move, 409, 'not-your-turn'],
      [path, stranger.token, move, 403, 'not-a-player'],
      [path, null, move, 401, 'token-required'],
      [path, 'made-up', move, 401, 'invalid-token'],
      [`/matches/mineseeker.${'A'.repeat(22)}/commands`, mover, move, 404, 'match-not-found'],
      ['/matches/nonsense/commands', mover, move, 404, 'match-not-found'],
      ['/matches/%zz/commands', mover, move, 400, 'bad-url'],
      ['/matches', mover, { game: 'chess' }, 400, 'unknown-game'],
      ['/matches', mover, { game: 'mineseeker', opponent: 'cat' }, 400, 'invalid-start'],
      ['/players', null, { timeZone: 'Mars/Olympus' }, 400, 'invalid-body'],
      ['/nowhere', null, {}, 404, 'route-not-found'],
    ];
    const before = await duel.red.replay(duel.id);

    for (const [to, token, body, status, code] of cases) {
      const answer = await post(to, token, body);
      expect(answer.body).toEqual({ status, code, title: expect.any(String), detail: expect.stringMatching(/\w/) });
      expect([answer.status, answer.headers.get('content-type')]).toEqual([
        status,
        expect.stringContaining('problem+json'),
      ]);
    }
    expect(await duel.red.replay(duel.id)).toEqual(before);
  });

  it('does not find a solo match by a guessed secret, revision or form of id', async () => {
    const player = await server.player();
    const { id } = await player.start('collapse', { level: 'w1_01' });
    const [game, owner, revision, secret] = id.split('.');
    for (const guess of [
      [game, owner, revision, 'A'.repeat(22)],
      [game, owner, '1', secret],
      [game, secret],
      ['mineseeker', owner, revision, secret],
    ]) {
      for (const suffix of ['', '/replay']) {
        expect((await server.http('GET', `/matches/${guess.join('.')}${suffix}`)).body.code).toBe('match-not-found');
      }
    }
  });

  it('tells a finished solo match, and another player’s, from a missing one', async () => {
    const [owner, other] = [await server.player(), await server.player()];
    const match = await owner.start('collapse', { level: 'w1_01' });
    await expect(other.send(match, { type: 'quit' })).rejects.toMatchObject({ status: 403, code: 'not-your-match' });
    await owner.send(match, { type: 'quit' });
    await expect(owner.send(match, { type: 'quit' })).rejects.toMatchObject({ status: 409, code: 'match-finished' });
  });
});

describe('a repeated commandId', () => {
  it('gets the first answer after later moves and a restart, and 409 with another body', async () => {
    const data = tempFolder();
    let own = await startTestServer({ data });
    const duel = await startDuel(own);
    const { token } = duel.mover();
    const body = { commandId: 'once \u0000 🎲', ...duel.nextMove() };
    const send = (sent: object) => own.http('POST', `/matches/${duel.id}/commands`, { token, body: sent });
    const first = await send(body);
    await duel.refresh();
    const { seq } = await duel.move(5);
    expect((await send(body)).body).toEqual(first.body);

    await own.stop();
    own = await startTestServer({ data });
    expect((await send({ row: body.row, ...body })).body).toEqual(first.body);
    expect((await send({ ...body, col: 9 })).body).toMatchObject({ status: 409, code: 'command-id-reused' });
    expect((await own.visitor.match(duel.id)).seq).toBe(seq);
    await own.stop();
    removeFolder(data);
  });

  it('waits for the one in flight', async () => {
    const duel = await startDuel(server);
    const command = { commandId: 'twin', ...duel.nextMove() };
    const answers = await Promise.all(Array.from({ length: 8 }, () => duel.mover().send(duel, command)));
    expect(new Set(answers.map((answer) => JSON.stringify(answer))).size).toBe(1);
    expect((await duel.refresh()).seq).toBe(2);
  });

  it('is each player’s own', async () => {
    const red = await server.player();
    const match = await red.start('mineseeker');
    await (await server.player()).send(match, { type: 'join', commandId: 'same' });
    expect((await red.send(match, { type: 'resign', commandId: 'same' })).status).toBe('finished');
  });

  it.each([{ game: 'mineseeker' }, { game: 'collapse', level: 'w1_01' }, { game: 'wordplay', mode: 'regular' }])(
    'starts one $game match',
    async (options) => {
      const [one, other] = [await server.player(), await server.player()];
      const start = async (token) => (await post('/matches', token, { ...options, commandId: 'start' })).body;
      const first = await start(one.token);
      expect(await start(one.token)).toEqual(first);
      expect((await start(other.token)).id).not.toBe(first.id);
    },
  );

  it('gives a career command’s first answer after the career has moved on', async () => {
    const player = await server.player();
    const claim = async () =>
      (await post('/me/games/wordplay/commands', player.token, { commandId: 'g', type: 'claimGift' })).body;
    const first = await claim();
    await player.send(await player.start('wordplay', { mode: 'regular' }), { type: 'hint' });
    expect(first.career.coins).toBe(150);
    expect(await claim()).toEqual(first);
  });
});

it('applies or refuses each of many moves sent at once, and loses none', async () => {
  const duel = await startDuel(server);
  const moves = Array.from({ length: 40 }, (_, cell) =>
    (cell % 2 ? duel.red : duel.blue).send(duel, { type: 'reveal', row: cell % 16, col: (cell * 7) % 13 }),
  );
  const outcomes = await Promise.allSettled(moves);
  const accepted = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
  const { steps } = await duel.red.replay(duel.id);
  expect(accepted.length).toBeGreaterThan(0);
  expect(steps.slice(2).map(({ seq, events, view }) => ({ seq, events, view }))).toEqual(
    accepted.sort((a, b) => a.seq - b.seq).map(({ seq, events, view }) => ({ seq, events, view })),
  );
  for (const outcome of outcomes) if (outcome.status === 'rejected') expect(outcome.reason.status).toBe(409);
});

it('keeps no trace of an append that failed', async () => {
  const duel = await startDuel(server);
  jest.spyOn(server.app.get(EventStore), 'append').mockRejectedValueOnce(new StoreUnavailable('away'));
  const body = { commandId: 'again', ...duel.nextMove() };
  const send = () => post(`/matches/${duel.id}/commands`, duel.mover().token, body);
  expect((await send()).body).toMatchObject({ status: 503, code: 'store-unavailable' });
  expect((await duel.red.match(duel.id)).seq).toBe(1);
  expect((await send()).body.seq).toBe(2);
});

it('lets a throwing rule harm one match only', async () => {
  const [broken, sound] = [await startDuel(server), await startDuel(server)];
  const { decide } = mineseeker;
  jest.spyOn(mineseeker, 'decide').mockImplementation((situation, command, context) => {
    if (situation.matchId === broken.id) throw new TypeError('a secret inside a bug');
    return decide(situation, command, context);
  });
  const error = await broken.move().catch((thrown) => thrown);
  expect(error).toMatchObject({ status: 500, code: 'internal-error' });
  expect(error.message).not.toContain('secret');
  expect((await sound.move()).seq).toBe(2);
});

it('lets an unreadable stream harm one match only', async () => {
  const [broken, sound] = [await startDuel(server), await startDuel(server)];
  const store = server.app.get(EventStore);
  const stream = broken.id.replace('.', '-');
  const last = (await store.readStream(stream, 0, 10)).at(-1)!;
  const events = [{ ...last.events[0]!, id: crypto.randomUUID(), version: 99 }];
  await store.append({ ...last, revision: last.revision + last.events.length, commandId: 'from the future', events });
  await expect(broken.move()).rejects.toMatchObject({ status: 500 });
  expect((await sound.move()).seq).toBe(2);
});

it('pins the rules at the start of a match', async () => {
  const old = await startDuel(server);
  await old.move(10);
  const replay = await old.red.replay(old.id);
  const publish = (body: object) => post('/rules/mineseeker', server.designer.token, body);

  expect((await publish({ baseVersion: 1, changes: { edgeMinePoints: 7 }, note: 'Edges' })).body).toMatchObject({
    version: 2,
    changes: { edgeMinePoints: 7 },
    rules: { edgeMinePoints: 7, blindHitPoints: 2 },
  });
  expect((await publish({ baseVersion: 1, changes: { edgeMinePoints: 8 } })).body.code).toBe('stale-base-version');
  expect((await publish({ baseVersion: 2, changes: { edgeMinePoints: -1 } })).body).toMatchObject({
    status: 400,
    detail: expect.stringContaining('edgeMinePoints'),
  });
  expect((await publish({ baseVersion: 2, changes: { edgePoints: 1 } })).body.detail).toContain('edgePoints');

  expect(await old.red.replay(old.id)).toEqual(replay);
  expect((await old.move()).view.rules.edgeMinePoints).toBe(1);
  expect(await old.red.start('mineseeker')).toMatchObject({ rulesVersion: 2, view: { rules: { edgeMinePoints: 7 } } });
  expect((await publish({ baseVersion: 2, changes: { edgeMinePoints: null } })).body.rules.edgeMinePoints).toBe(1);
});
