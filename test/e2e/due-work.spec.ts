import { advance } from '#engines/mineseeker/advance';
import { SECOND } from '#game/time';
import { Play } from '../../apps/server/src/play/play';
import { EventStore, StoreFull } from '../../apps/server/src/store/event-store';
import { Workers } from '../../apps/server/src/workers/workers';
import { ManualClock } from '../support/clock';
import { startDuel } from '../support/duel';
import { eventually } from '../support/eventually';
import { startTestServer, type TestServer } from '../support/server';
import { openSocket } from '../support/socket';

let clock: ManualClock;
let server: TestServer;
beforeEach(async () => {
  clock = new ManualClock();
  server = await startTestServer({ clock });
});
afterEach(() => server.stop());

/** Keeps the method's next call waiting until `release`. Later calls go straight through. */
function holdNextCall(service: any, method: string) {
  const real = service[method].bind(service);
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const spy = jest.spyOn(service, method).mockImplementationOnce((...args) => released.then(() => real(...args)));
  return { spy, release, reached: () => eventually(() => expect(spy).toHaveBeenCalled()) };
}

it.each([
  ['move', 'accepted', expect.stringMatching(/^(MineFound|CellsOpened)$/)],
  ['deadline', 'match-finished', 'MatchFinished'],
])('stores only the %s when it is being written as the other comes', async (first, answered, stored) => {
  const duel = await startDuel(server, { options: { turnSeconds: 30 } });
  clock.advance(29 * SECOND);
  const sent = jest.spyOn(server.app.get(Play), 'send');
  const write = holdNextCall(server.app.get(EventStore), 'append');
  let answer;
  const move = () =>
    (answer = duel.move().then(
      () => 'accepted',
      ({ code }) => code,
    ));
  const deadline = () => clock.advance(SECOND);

  (first === 'move' ? move : deadline)();
  await write.reached();
  (first === 'move' ? deadline : move)();
  await eventually(() => expect(sent).toHaveBeenCalledTimes(2));
  write.release();

  const rulings = await Promise.all(sent.mock.results.map(({ value }) => value));
  expect([await answer, ...rulings.map(({ ok }) => ok)]).toEqual([answered, true, false]);
  const { steps } = await server.visitor.replay(duel.id);
  expect(steps.slice(2).map(({ events }) => events.map(({ type }) => type))).toEqual([[stored]]);
});

it('ends a match that everyone has left, and brings a returning player to the fold of the log', async () => {
  const duel = await startDuel(server, { options: { turnSeconds: 30 } });
  const { seq, view } = await duel.move(2);
  const before = await openSocket(server.url, duel.red.token);
  await before.ask('watch', { matchId: duel.id });
  before.close();
  const presence = async () => (await server.http('GET', `/matches/${duel.id}/presence`)).body.connected;
  await eventually(async () => expect(await presence()).toEqual([]));

  const written = jest.spyOn(server.app.get(EventStore), 'append');
  clock.advance(30 * SECOND);
  await eventually(() => expect(written).toHaveBeenCalled());

  const after = await openSocket(server.url, duel.red.token);
  await after.ask('watch', { matchId: duel.id, after: seq });
  const missed = await after.stepsUpTo(seq + 1);
  after.close();
  const resumed = missed.flatMap(({ events }) => events).reduce(advance, view);
  expect(resumed.outcome).toBe('timed-out');
  expect((await duel.red.match(duel.id)).view).toEqual(resumed);
  expect((await duel.red.replay(duel.id)).steps.at(-1)!.view).toEqual(resumed);
});

it('gives a turn back the time in which the log refused its move', async () => {
  const duel = await startDuel(server, { options: { turnSeconds: 30 } });
  const turnEndsAt = new Date(clock.now() + (30 + 50) * SECOND).toISOString();
  const append = jest.spyOn(server.app.get(EventStore), 'append').mockRejectedValue(new StoreFull());
  clock.advance(10 * SECOND);
  await expect(duel.move()).rejects.toMatchObject({ code: 'store-full' });
  append.mockRestore();

  clock.advance(50 * SECOND);
  await eventually(async () => expect((await duel.refresh()).seq).toBe(2));
  expect(duel.latest().view).toMatchObject({ outcome: null, turnEndsAt });
  expect((await duel.move()).seq).toBe(3);
});

it("hands a bot its seat's view and moves alone, and plays other matches while it thinks", async () => {
  const player = await server.player();
  let match;
  do match = await player.start('mineseeker', { opponent: 'bot' });
  while (match.view.turn !== 'blue');
  const thinking = holdNextCall(server.app.get(Workers), 'run');
  clock.advance(SECOND);
  await thinking.reached();
  const moves = Array.from({ length: 256 }, (_, cell) => ({ type: 'reveal', row: cell >> 4, col: cell % 16 }));
  expect(thinking.spy.mock.calls[0]![1]).toEqual({ game: 'mineseeker', botId: 'bot-medium', view: match.view, moves });

  const other = await startDuel(server);
  expect([(await other.move(3)).seq, (await player.match(match.id)).seq]).toEqual([4, 0]);
  thinking.release();
  await eventually(async () => expect((await player.match(match.id)).seq).toBe(1));
});
