import { DAY, HOUR, isoTime } from '#game/time';
import { ManualClock } from '../support/clock';
import { drawnLevel, PAIRS } from '../support/collapse-play';
import { project } from '../support/config';
import { eventually } from '../support/eventually';
import { designing } from '../support/experiments';
import { startTestServer, type TestServer } from '../support/server';

const { data } = project([]);
const clock = new ManualClock();
let server: TestServer;
const { get, send, version, publish } = designing(() => server);

const boot = async () => (server = await startTestServer({ data, clock }));
const inHours = (hours: number) => isoTime(clock.now() + hours * HOUR);
const between = (from: number, to?: number) => ({ startsAt: inHours(from), endsAt: to && inHours(to) });
const rules = async (game = 'mineseeker') => (await get(`/rules/${game}`)).rules;
const statusOf = async ({ schedule }: any, game = 'mineseeker') =>
  (await get(`/schedules/${game}`)).items.find(({ id }) => id === schedule.id);
const becomes = (answer: any, status: string, game?: string) =>
  eventually(async () => expect((await statusOf(answer, game)).status).toBe(status), 15_000);

beforeAll(boot);
afterAll(() => server.stop());

it('starts once across a restart, and at its end puts back only what is still its own', async () => {
  const change = { ...between(1, 49), note: 'Double points', commandId: 'weekend' };
  const doubled = { blindHitPoints: 4, edgeMinePoints: 2 };
  const answer = await publish('mineseeker', doubled, change);
  expect(answer).toMatchObject({
    version: 1,
    rules: { blindHitPoints: 2 },
    schedule: { status: 'upcoming', changes: doubled },
  });
  expect(await publish('mineseeker', doubled, change)).toEqual(answer);
  const author = { id: 'playtest', name: 'Designer token' };
  expect((await get('/rules/mineseeker/history')).upcoming).toEqual([{ ...answer.schedule, author }]);
  await publish('mineseeker', { endgamePoints: 5 });

  await server.stop();
  clock.advance(2 * HOUR);
  await boot();
  await becomes(answer, 'active');
  expect(await get('/rules/mineseeker')).toMatchObject({
    version: 3,
    note: 'Double points',
    rules: { ...doubled, endgamePoints: 5 },
  });
  const player = await server.player();
  expect((await player.start('mineseeker')).rulesVersion).toBe(3);
  const { warnings } = await publish('mineseeker', { blindHitPoints: 4, edgeMinePoints: 7, safeCellPoints: 1 });
  expect(warnings).toEqual([
    expect.stringMatching(/^blindHitPoints has this value by a schedule, and still goes back/),
  ]);

  clock.advance(2 * DAY);
  await becomes(answer, 'done');
  expect(await rules()).toMatchObject({ blindHitPoints: 2, edgeMinePoints: 7, safeCellPoints: 1, endgamePoints: 5 });
  expect(await statusOf(answer)).toMatchObject({ startVersion: 3, endVersion: 5 });
  const { items } = await get('/rules/mineseeker/history');
  expect(items.map(({ scheduled }) => scheduled?.edge)).toEqual(['end', undefined, 'start', undefined, undefined]);
  expect((await send('DELETE', `/schedules/mineseeker/${answer.schedule.id}`)).code).toBe('schedule-over');
});

it('takes a tuned par away again, where the level had only its own', async () => {
  const answer = await publish('collapse', { par: { w1_03: 9 } }, { endsAt: inHours(1) });
  expect(answer).toMatchObject({ version: 2, rules: { par: { w1_03: 9 } }, schedule: { status: 'active' } });
  await publish('collapse', { par: { w1_04: 9 } });
  clock.advance(HOUR);
  await becomes(answer, 'done', 'collapse');
  expect((await rules('collapse')).par).toEqual({ w1_04: 9 });
});

it('can be cancelled before it starts, or ended early', async () => {
  const before = await get('/rules/mineseeker');
  const later = await publish('mineseeker', { endgamePoints: 9 }, between(1));
  const now = await publish('mineseeker', { bombDeficit: 9 }, between(-1, 5));
  expect(now.rules.bombDeficit).toBe(9);
  expect((await get('/schedules/mineseeker?open=true')).items).toHaveLength(2);
  for (const { schedule } of [later, now, now]) {
    expect((await send('DELETE', `/schedules/mineseeker/${schedule.id}`)).status).toBe('cancelled');
  }
  const witness = await publish('wordplay', { giftCoins: 1 }, between(6));
  clock.advance(6 * HOUR);
  await becomes(witness, 'done', 'wordplay');
  expect(await get('/rules/mineseeker')).toMatchObject({ version: before.version + 2, rules: before.rules });
});

it('refuses two changes of one value at one time, and lets one follow another', async () => {
  const first = await publish('mineseeker', { blindHitPoints: 10 }, between(1, 3));
  for (const times of [between(2, 4), between(0.5, 2), between(2), between(1)]) {
    expect(await publish('mineseeker', { blindHitPoints: 20 }, times)).toMatchObject({
      code: 'schedule-overlap',
      detail: expect.stringContaining('blindHitPoints is already scheduled'),
    });
  }
  const second = await publish('mineseeker', { blindHitPoints: 20 }, between(3, 5));
  for (const [hours, answer, status, points] of [
    [1, first, 'active', 10],
    [2, second, 'active', 20],
    [2, second, 'done', 2],
  ] as const) {
    clock.advance(hours * HOUR);
    await becomes(answer, status);
    expect((await rules()).blindHitPoints).toBe(points);
  }
});

it('publishes nothing for a time that passed whole, or a par whose level has been replaced', async () => {
  const missed = await publish('collapse', { twoStarSlack: 5 }, between(1, 2));
  const invalid = await publish('collapse', { par: { w2_11: 30 } }, between(3));
  const { report } = await send('POST', '/levels/collapse', drawnLevel('w2_11', 6, PAIRS));
  expect(report).toContainEqual(expect.stringContaining('A par is scheduled for the old w2_11'));
  const before = await version('collapse');
  clock.advance(4 * HOUR);
  await becomes(invalid, 'failed', 'collapse');
  expect((await statusOf(invalid, 'collapse')).reason).toBe(
    'Level w2_11 has been replaced or withdrawn since its par was scheduled.',
  );
  expect([(await statusOf(missed, 'collapse')).status, await version('collapse')]).toEqual(['missed', before]);
});

it.each([
  ['invalid-schedule', 'must be later than startsAt', () => between(2, 1)],
  ['invalid-schedule', 'has passed', () => between(-2, -1)],
  ['invalid-body', 'with its zone', () => ({ startsAt: '2100-01-01T10:00' })],
])('refuses times as %s: %s', async (code, words, times) => {
  expect(await publish('mineseeker', { endgamePoints: 1 }, times())).toMatchObject({
    code,
    detail: expect.stringContaining(words),
  });
});
