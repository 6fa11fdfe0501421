import { advance } from '#engines/mineseeker/advance';
import { opponentOf } from '#engines/mineseeker/board';
import { chooseMove, STYLES } from '#engines/mineseeker/bot';
import { minesLeft } from '#engines/mineseeker/view';
import { seededRandom } from '#game/random';
import { DAY, HOUR, SECOND } from '#game/time';
import { removeFolder, tempFolder } from '../support/api';
import { ManualClock } from '../support/clock';
import { eventually } from '../support/eventually';
import { beginMatch } from '../support/mineseeker';
import { startTestServer, type TestServer } from '../support/server';

const clock = new ManualClock();
const data = tempFolder();
let server: TestServer;

beforeAll(async () => {
  server = await startTestServer({ clock, data });
});
afterAll(async () => {
  await server.stop();
  removeFolder(data);
});

const stands = (id: string) => server.visitor.match<'mineseeker'>(id);
const begin = async (options = {}) => beginMatch(await server.player(), await server.player(), options);

/** Lets the scheduler's time pass, a little at a go, until the match is as wanted. */
function until(id: string, wanted: (match: Awaited<ReturnType<typeof stands>>) => unknown) {
  return eventually(async () => {
    clock.advance(SECOND);
    const match = await stands(id);
    expect(wanted(match)).toBeTruthy();
    return match;
  });
}

test('a spectator follows a whole match from its public events, and then gets its replay and analysis', async () => {
  const match = await begin();
  let watched;
  server.client().watch<'mineseeker'>(match.id, {
    onMatch: ({ view }) => (watched = view),
    onStep: ({ events }) => (watched = events.reduce(advance, watched)),
  });
  await eventually(() => expect(watched).toBeDefined());
  await match.playOn();
  await eventually(() => expect(watched).toEqual(match.view()));

  const { steps } = await server.visitor.replay<'mineseeker'>(match.id);
  expect(steps.at(-1).view).toEqual(match.view());
  expect(JSON.stringify(steps.slice(0, -1))).not.toMatch(/\*|MinesLaid|unclaimed/);

  const analysis = await server.visitor.analysis<'mineseeker'>(match.id);
  expect(analysis.steps).toHaveLength(steps.length);
  for (const { seq, probabilities } of analysis.steps.slice(2)) {
    expect(probabilities.flat().reduce((sum, chance) => sum + chance)).toBeCloseTo(minesLeft(steps[seq - 1].view), 8);
  }
});

test('bad commands get a coded error and change nothing', async () => {
  const match = await begin();
  const before = await stands(match.id);
  const [mover, other] = [match.seats[before.view.turn], match.seats[opponentOf(before.view.turn)]];
  const cases = [
    [other, { type: 'reveal', row: 0, col: 0 }, 409, 'not-your-turn'],
    [await server.player(), { type: 'reveal', row: 0, col: 0 }, 403, 'not-a-player'],
    [mover, { type: 'bomb', row: 5, col: 5 }, 409, 'bomb-not-behind'],
    [mover, { type: 'reveal', row: 16, col: 0 }, 400, 'invalid-command'],
    [mover, { type: 'reveal', row: '1', col: 0.5 }, 400, 'invalid-command'],
    [other, { type: 'expire' }, 400, 'unknown-command'],
  ] as const;
  for (const [{ token }, command, status, code] of cases) {
    const body = { commandId: JSON.stringify(command), ...command };
    const answer = await server.http('POST', `/matches/${match.id}/commands`, { token, body });
    expect([command, answer.status, answer.body.code]).toEqual([command, status, code]);
  }
  expect(await stands(match.id)).toEqual(before);
});

test.each(['easy', 'medium', 'hard'] as const)(
  'the %s bot takes a seat, finds mines and plays again',
  async (strength) => {
    const player = await server.player();
    const random = seededRandom(1);
    let match = await player.start('mineseeker', { opponent: 'bot', strength });
    expect(match).toMatchObject({ status: 'playing', population: 'simulated' });
    expect(match.players[1].name.toLowerCase()).toBe(`${strength} bot`);

    while (match.view.seats.blue.mines === 0) {
      if (match.view.turn === 'red')
        await player.send(match, chooseMove(match.view, { ...STYLES.easy, lapse: 1 }, random));
      match = await until(match.id, ({ view }) => view.turn === 'red' || view.seats.blue.mines > 0);
    }
    await player.send(match, { type: 'resign' });
    await player.send(match, { type: 'rematch' });
    const { view } = await until(match.id, (now) => now.view.rematch.matchId);
    const rematch = await stands(view.rematch.matchId);
    expect(rematch.players.map(({ id }) => id)).toEqual([player.id, `bot-${strength}`]);
    await player.send(rematch, { type: 'resign' });
  },
);

test('a rematch starts when both ask, and the other player begins', async () => {
  const match = await begin();
  await match.send({ type: 'resign' });
  for (const player of Object.values(match.seats)) await match.send({ type: 'rematch' }, player);
  const { view } = await until(match.id, (now) => now.view.rematch.matchId);
  expect(await stands(view.rematch.matchId)).toMatchObject({
    status: 'playing',
    population: 'human',
    view: { rematchOf: match.id, turn: opponentOf(view.first) },
  });
});

test('a quick match has 60 s turns, and running out loses it', async () => {
  const [first, second] = [await server.player(), await server.player()];
  const { id } = await first.start('mineseeker', { opponent: 'anyone' });
  const { view } = await second.start('mineseeker', { opponent: 'anyone' });
  expect(Date.parse(view.turnEndsAt) - clock.now()).toBe(60 * SECOND);
  clock.advance(55 * SECOND);
  const ended = await until(id, ({ status }) => status === 'finished');
  expect(ended.view).toMatchObject({ outcome: 'timed-out', winner: opponentOf(view.turn) });
  expect(Date.parse(ended.updatedAt)).toBeGreaterThanOrEqual(Date.parse(view.turnEndsAt));
});

test('a deadline survives a restart, and the downtime is not charged', async () => {
  const match = await begin({ turnSeconds: 30 });
  const deadline = Date.parse(match.view().turnEndsAt);
  await server.stop();
  clock.advance(HOUR);
  server = await startTestServer({ clock, data });

  await eventually(async () => expect(Date.parse((await stands(match.id)).view.turnEndsAt)).toBe(deadline + HOUR));
  clock.advance(30 * SECOND);
  expect((await until(match.id, ({ status }) => status === 'finished')).outcome).toBe('timed-out');
});

test('a match idle for 7 days is abandoned, with no winner', async () => {
  const { id } = await begin();
  clock.advance(7 * DAY);
  expect(await until(id, ({ status }) => status === 'finished')).toMatchObject({
    outcome: 'abandoned',
    winnerId: null,
  });
});
