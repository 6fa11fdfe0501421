import { DAY, HOUR, MINUTE, SECOND } from '#game/time';
import { Uptime } from '../../apps/server/src/play/uptime';
import { gameNamed } from '../../apps/server/src/runtime/games';
import { removeFolder, tempFolder } from '../support/api';
import { ManualClock } from '../support/clock';
import { firstCovered, startDuel } from '../support/duel';
import { eventually } from '../support/eventually';
import { startTestServer, type TestServer } from '../support/server';

const game = 'mineseeker' as const;
let clock: ManualClock;
let data: string;
let server: TestServer;
beforeEach(async () => {
  clock = new ManualClock();
  data = tempFolder();
  server = await startTestServer({ clock, data });
});
afterEach(async () => {
  await server.stop();
  removeFolder(data);
});

async function restart(jumpMs: number) {
  await server.stop();
  clock.advance(jumpMs);
  server = await startTestServer({ clock, data });
}

const stands = (id: string) => server.visitor.match<'mineseeker'>(id);
const again = ({ token }: { token: string | null }) => server.client(token);
const becomes = (id: string, wanted: object) =>
  eventually(async () => expect(await stands(id)).toMatchObject(wanted), 20_000);
const endsIn = (ms: number) => ({ view: { turnEndsAt: new Date(clock.now() + ms).toISOString() } });

async function botToMove() {
  const player = await server.player();
  let match;
  do match = await player.start(game, { opponent: 'bot' });
  while (match.view.turn !== 'blue');
  return match.id;
}

it.each([
  ['while the server runs', async () => clock.advance(-HOUR)],
  ['across a restart', () => restart(-HOUR)],
])('goes on with turns, bots and rematches when the clock is set back an hour %s', async (_, setBack) => {
  const [idle, played, over] = [
    await startDuel(server, { options: { turnSeconds: 5 } }),
    await startDuel(server, { options: { turnSeconds: 5 } }),
    await startDuel(server),
  ];
  await over.red.send(over, { type: 'resign' });
  await over.red.send(over, { type: 'rematch' });
  const withBot = await botToMove();
  await setBack();

  for (const { id } of [idle, played]) await becomes(id, endsIn(5 * SECOND));
  await becomes(over.id, { view: { rematch: { askedBy: [] } } });
  for (const player of [over.red, over.blue]) await again(player).send(over, { type: 'rematch' });
  await becomes(over.id, { view: { rematch: { matchId: expect.any(String) } } });
  await becomes(withBot, { seq: 1 });

  clock.advance(3 * SECOND);
  await again(played.mover()).send(played, played.nextMove());
  clock.advance(2 * SECOND);
  await becomes(idle.id, { outcome: 'timed-out' });
  expect(await stands(played.id)).toMatchObject({ seq: 3, ...endsIn(3 * SECOND) });
  clock.advance(3 * SECOND);
  await becomes(played.id, { outcome: 'timed-out', seq: 4 });

  const times = (await server.visitor.replay(played.id)).steps.map(({ at }) => at);
  expect(times).toEqual([...times].sort());
});

it.each([30, 365])('is none the worse for one run with a clock %i days fast', async (days) => {
  const running = await startDuel(server, { options: { turnSeconds: 30 } });
  const host = await server.player();
  const older = await host.start(game);
  await restart(days * DAY);
  await becomes(running.id, endsIn(30 * SECOND));
  const [guest, queuer] = [await server.player(), await server.player()];
  const newer = await guest.start(game);
  const queued = await queuer.start(game, { opponent: 'anyone' });
  const withBot = await guest.start(game, { opponent: 'bot' });
  await restart(-days * DAY + MINUTE);

  await becomes(running.id, endsIn(30 * SECOND));
  await becomes(older.id, { status: 'waiting', seq: 2 });
  await becomes(newer.id, { status: 'waiting', seq: 1 });
  const stranger = await (await server.player()).start(game, { opponent: 'anyone' });
  expect(stranger.id).not.toBe(queued.id);

  // The bot answers each of the player's turns, however far ahead its match is dated.
  await eventually(async () => {
    clock.advance(SECOND);
    const { view } = await stands(withBot.id);
    if (view.turn === 'red') await again(guest).send(withBot, { type: 'reveal', ...firstCovered(view.board) });
    const { steps } = await server.visitor.replay(withBot.id);
    expect(steps.filter(({ playerId }) => playerId === 'bot-medium').length).toBeGreaterThan(1);
  });

  // The jump looked like an outage. Nobody is given that time, now or when it really comes.
  for (const wait of [0, 7 * DAY]) {
    clock.advance(wait);
    const fresh = await startDuel(server, { options: { turnSeconds: 5 } });
    clock.advance(5 * SECOND);
    await becomes(fresh.id, { outcome: 'timed-out', seq: 2 });
  }
  for (const { id } of [older, newer]) await becomes(id, { outcome: 'abandoned' });
  clock.advance(days * DAY);
  const outages = await server.app.get(Uptime).outages(gameNamed(game));
  expect(outages.map(({ from, to }) => to - from)).toEqual([MINUTE]);
});
