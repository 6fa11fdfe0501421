import { SYSTEM } from '#game/game';
import { unwrap } from '#game/refusal';
import { DAY, HOUR, MINUTE, SECOND } from '#game/time';
import { actor, createMatch, PLAYERS, startMatch } from '../../../test/support/mineseeker-table';
import { opponentOf } from './board';
import { mineseeker } from './game';

const { due, extendDeadline } = mineseeker;
const timed = () => startMatch({ options: { turnSeconds: 60 } });

test('each move restarts the clock, and running out loses', () => {
  const match = timed();
  match.table.now = 50 * SECOND;
  unwrap(match.send({ type: 'reveal', row: 3, col: 3 }));
  expect(due(match.state())).toEqual({ at: 110 * SECOND, command: { type: 'expire' } });
  expect(match.view().turnEndsAt).toBe('1970-01-01T00:01:50.000Z');

  const late = match.view().turn;
  match.table.now = 110 * SECOND - 1;
  expect(match.send({ type: 'expire' }, SYSTEM)).toMatchObject({ code: 'not-due' });
  match.table.now += 1;
  unwrap(match.send({ type: 'expire' }, SYSTEM));
  expect(match.view()).toMatchObject({ outcome: 'timed-out', winner: opponentOf(late), turnEndsAt: null });
  expect(due(match.state())).toBeNull();
});

test.each([
  ['waiting', createMatch],
  ['playing', startMatch],
])('a %s match is abandoned after 7 idle days', (_, make) => {
  const match = make();
  expect(due(match.state()).at).toBe(7 * DAY);
  match.table.now = 7 * DAY;
  unwrap(match.send({ type: 'expire' }, SYSTEM));
  expect(match.view()).toMatchObject({ outcome: 'abandoned', winner: null });
});

test('an outage is given back once, and only for the time that the clock ran', () => {
  const match = timed();
  const outage = { from: 20 * SECOND, to: 500 * SECOND };
  expect(extendDeadline(match.state(), { from: 61 * SECOND, to: 500 * SECOND })).toBeNull();
  const command = extendDeadline(match.state(), outage);
  match.table.now = outage.to;
  unwrap(match.send(command, SYSTEM));
  expect(due(match.state()).at).toBe(540 * SECOND);
  expect(Date.parse(match.view().turnEndsAt)).toBe(540 * SECOND);
  expect(extendDeadline(match.state(), outage)).toBeNull();
  expect(match.send(command, SYSTEM)).toMatchObject({ code: 'not-due' });

  unwrap(match.send(extendDeadline(match.state(), { from: 490 * SECOND, to: 510 * SECOND }), SYSTEM));
  expect(due(match.state()).at).toBe(550 * SECOND);
});

test('a match with no turn limit gets time back for long outages only', () => {
  const match = startMatch();
  expect(extendDeadline(match.state(), { from: 0, to: HOUR - 1 })).toBeNull();
  unwrap(match.send(extendDeadline(match.state(), { from: DAY, to: 9 * DAY }), SYSTEM));
  expect(due(match.state()).at).toBe(15 * DAY);
  expect(match.view().turnEndsAt).toBeNull();
});

test('a rematch needs both, is named only once it exists, and the other player begins it', () => {
  const match = timed();
  unwrap(match.send({ type: 'resign' }));
  unwrap(match.send({ type: 'rematch' }, PLAYERS.blue));
  expect(match.send({ type: 'rematch' }, PLAYERS.blue)).toMatchObject({ code: 'rematch-asked' });
  expect(due(match.state())).toEqual({ at: 10 * MINUTE, command: { type: 'expire' } });
  const agreed = unwrap(match.send({ type: 'rematch' }, PLAYERS.red));

  const { start, command } = due(match.state()) as any;
  expect(JSON.stringify(agreed)).not.toContain(start.matchId);
  expect(match.table.start(PLAYERS.red, start.options, start.matchId)).toMatchObject({ code: 'scheduler-only' });
  const { view } = unwrap(match.table.start(SYSTEM, start.options, start.matchId));
  expect(view).toMatchObject({ rematchOf: match.id, turn: opponentOf(match.view().first), turnSeconds: 60 });
  expect(match.state(start.matchId).field).not.toBe(match.state().field);

  unwrap(match.send(command, SYSTEM));
  expect(match.view().rematch.matchId).toBe(start.matchId);
  expect(due(match.state())).toBeNull();
});

test('an offer that has run out is not accepted, though the scheduler has not closed it', () => {
  const match = timed();
  unwrap(match.send({ type: 'resign' }));
  unwrap(match.send({ type: 'rematch' }, PLAYERS.blue));
  match.table.now = 10 * MINUTE;
  expect(unwrap(match.send({ type: 'rematch' }, PLAYERS.red)).events).toEqual([
    { type: 'RematchClosed', side: 'blue', reason: 'lapsed' },
    { type: 'RematchAsked', side: 'red' },
  ]);
});

test('a rematch cannot be offered without end', () => {
  const match = timed();
  unwrap(match.send({ type: 'resign' }));
  for (let offers = 0; offers < 10; offers++) {
    unwrap(match.send({ type: 'rematch' }, PLAYERS.blue));
    unwrap(match.send({ type: 'declineRematch' }, PLAYERS.red));
  }
  expect(match.send({ type: 'rematch' }, PLAYERS.blue)).toMatchObject({ code: 'too-many-offers' });
});

test('a bot moves when it is due, and agrees to a rematch', () => {
  const match = createMatch({ options: { opponent: 'bot', strength: 'easy' } });
  expect(match.state().population).toBe('simulated');
  while (match.view().turn === 'red') unwrap(match.send(mineseeker.bot(match.view(), 'bot-hard', match.random)));
  expect(due(match.state())).toEqual({ at: 600, botId: 'bot-easy' });
  unwrap(match.send(mineseeker.bot(match.view(), 'bot-easy', match.random), actor('bot-easy', 'simulated')));

  unwrap(match.send({ type: 'resign' }, PLAYERS.red));
  unwrap(match.send({ type: 'rematch' }, PLAYERS.red));
  expect(due(match.state())).toMatchObject({ start: { options: { blue: 'bot-easy', population: 'simulated' } } });
});
