import { advance } from '#engines/wordplay/advance';
import { DAY } from '#game/time';
import { updateMe } from '#protocol/index';
import { ManualClock } from '../support/clock';
import { eventually } from '../support/eventually';
import { startTestServer, type TestServer } from '../support/server';
import { answersOf, solveBoard } from '../support/wordplay-api';

const clock = new ManualClock();
let server: TestServer;
beforeAll(async () => (server = await startTestServer({ clock })));
afterAll(() => server.stop());

async function finishFirstPack(player) {
  while (!(await player.career('wordplay')).bonus) await solveBoard(server.designer, player);
}

test('the first pack earns a bonus, whose nine stars win the prize; watchers and the replay see the same board', async () => {
  const player = await server.player();
  await finishFirstPack(player);
  const before = await player.career('wordplay');
  expect(before).toMatchObject({ highestLevel: 5, bonus: { status: 'offered', trigger: 'pack' } });

  const match = await player.start('wordplay', { mode: 'bonus' });
  let watched: any;
  server.client().watch<'wordplay'>(match.id, {
    onMatch: ({ view }) => (watched = view),
    onStep: ({ events }) => (watched = events.reduce(advance, watched)),
  });
  await eventually(() => expect(watched).toEqual(match.view));
  const { id, view } = await solveBoard(server.designer, player, { mode: 'bonus' });
  expect(id).toBe(match.id);
  expect(view).toMatchObject({ slots: 3, payout: { star: 90, grandPrize: 500 } });
  expect(await player.career('wordplay')).toMatchObject({
    coins: before.coins + view.coinsEarned,
    bonus: { status: 'completed' },
  });
  await eventually(() => expect(watched).toEqual(view));
  const { steps } = await server.visitor.replay<'wordplay'>(id);
  expect([steps[0].view, steps.at(-1)!.view]).toEqual([match.view, view]);
});

test('two devices at once cannot spend the same coins, or be paid twice', async () => {
  const phone = await server.player();
  const devices = [phone, server.client(phone.token!), server.client(phone.token!), server.client(phone.token!)];
  const race = async (act: (device, index: number) => Promise<unknown>) => {
    const results = await Promise.allSettled(devices.map(act));
    return results.map((result) => (result.status === 'fulfilled' ? 'accepted' : result.reason.code)).sort();
  };
  const once = (code: string) => ['accepted', code, code, code];

  expect(await race((device) => device.sendToCareer('wordplay', { type: 'claimGift' }))).toEqual(once('gift-claimed'));
  const boards = await Promise.all(
    devices.map((device, index) => device.start('wordplay', { mode: index % 2 ? 'daily' : 'regular' })),
  );
  expect(new Set(boards.map(({ id }) => id)).size).toBe(2);
  expect(await race((device, index) => device.send(boards[index], { type: 'hint' }))).toEqual(once('not-enough-coins'));
  const [word] = (await answersOf(server.designer, 1)).words;
  expect(await race((device) => device.send(boards[0], { type: 'word', word }))).toEqual(once('already-found'));
  expect((await phone.career('wordplay')).coins).toBe(51);
});

test('no response to a player or a visitor holds a word that is not found', async () => {
  const { designer, http } = server;
  const level = { letters: 'PLANET', words: ['PLANET', 'PLANT', 'LEAPT', 'PANEL'], bonusWords: ['PLEAT', 'PETAL'] };
  const chunk = { 1: [level.letters, level.words, 'Sky', 'Orbit', level.bonusWords] };
  const original = await answersOf(designer, 1);
  expect((await http('POST', '/levels/wordplay', { token: designer.token, body: chunk })).status).toBe(201);

  const player = await server.player();
  const heard: unknown[] = [await player.sendToCareer('wordplay', { type: 'claimGift' })];
  const match = await player.start('wordplay', { level: 1 });
  player.watch(match.id, { onMatch: (seen) => heard.push(seen), onStep: (step) => heard.push(step) });
  for (const command of [
    { type: 'word', word: 'panel' },
    { type: 'word', word: 'ELAN' },
    { type: 'hint' },
    { type: 'rocket' },
  ]) {
    heard.push(await player.send(match, command as any).catch((error) => error.message));
  }
  heard.push(match, await player.start('wordplay', {}));
  const paths = ['', '/replay', '/analysis'].map((rest) => `/matches/${match.id}${rest}`);
  paths.push('/matches?game=wordplay', '/me/games/wordplay', '/levels/wordplay', '/levels/wordplay/1');
  paths.push('/analytics/wordplay/levels/1/words', '/analytics/wordplay/missing-words');
  for (const path of paths)
    for (const token of [player.token, null]) heard.push((await http('GET', path, { token })).text);

  clock.advance(DAY);
  heard.push(await designer.analysis(match.id));
  const text = JSON.stringify(heard);
  expect([...level.words, ...level.bonusWords].filter((word) => text.includes(word))).toEqual(['PANEL']);
  await http('POST', '/levels/wordplay', { token: designer.token, body: original });
});

test("another player's daily puzzle is closed until its day is over everywhere", async () => {
  const [player, other] = [await server.player(), await server.player()];
  const { id } = await solveBoard(server.designer, player, { mode: 'daily' });
  const statuses = (token: string | null) =>
    Promise.all(
      ['', '/replay', '/analysis'].map(
        async (rest) => (await server.http('GET', `/matches/${id}${rest}`, { token })).status,
      ),
    );
  expect([await statuses(other.token), await statuses(null)]).toEqual(Array(2).fill([403, 403, 403]));
  expect([await statuses(player.token), await statuses(server.designer.token)]).toEqual(Array(2).fill([200, 200, 200]));
  clock.advance(2 * DAY);
  expect(await statuses(null)).toEqual([200, 200, 200]);
});

test('a refusal has a status and a code, and a player cannot import a save', async () => {
  const { token, id } = await server.player();
  const post = async (path: string, body: object) => {
    const answer = await server.http('POST', path, { token, body: { commandId: path, ...body } });
    return [answer.status, answer.body.code];
  };
  expect(await post('/matches', { game: 'wordplay', level: '2' })).toEqual([403, 'level-locked']);
  expect(await post('/matches', { game: 'wordplay', mode: 'bonus' })).toEqual([409, 'no-bonus']);
  expect(await post('/me/games/wordplay/commands', { type: 'importSave', save: { coins: 9 } })).toEqual([
    400,
    'unknown-command',
  ]);
  expect((await post(`/players/${id}/saves/wordplay`, { co: 9999 }))[0]).toBe(403);
});

async function takeTheDay(player) {
  const takes = [
    () => player.sendToCareer('wordplay', { type: 'claimGift' }),
    () => solveBoard(server.designer, player, { mode: 'daily' }),
  ];
  const outcomes = [];
  for (const take of takes)
    outcomes.push(
      await take().then(
        () => 'paid',
        ({ code }) => code,
      ),
    );
  return outcomes;
}

test('a change of time zone gives no second gift or daily', async () => {
  const player = await server.player();
  expect(await takeTheDay(player)).toEqual(['paid', 'paid']);
  for (const timeZone of ['Pacific/Kiritimati', 'Pacific/Pago_Pago']) {
    await player.call(updateMe, { body: { timeZone } });
    expect(await takeTheDay(player)).toEqual(['gift-claimed', 'daily-finished']);
  }
});

test('after a run with the clock 30 days fast, the next day pays and the streak goes on', async () => {
  const player = await server.player();
  await takeTheDay(player);
  clock.advance(30 * DAY);
  await takeTheDay(player);
  clock.advance(-30 * DAY);
  expect(await takeTheDay(player)).toEqual(['gift-claimed', 'daily-finished']);
  clock.advance(DAY);
  expect(await takeTheDay(player)).toEqual(['paid', 'paid']);
  expect((await player.career('wordplay')).streak).toBe(2);
});
