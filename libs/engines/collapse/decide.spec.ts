import fc from 'fast-check';
import { SPECTATOR } from '#game/game';
import { unwrap } from '#game/refusal';
import { starsFor } from '#game/stars';
import { showEvents } from '#game/stream';
import { attemptAt, PLAYER } from '../../../test/support/collapse';
import { advance } from './advance';
import { drawBoard } from './board';
import { collapse } from './game';
import { MAX_MOVES, MAX_UNDOS } from './limits';
import { legalPushes } from './push';

const BOARD = 'R...B/...../....P';

test('a merge and a cancel are events of their own, and the last move is scored', () => {
  const { play } = attemptAt(BOARD, { par: 2 });
  const merged = play('0,0 right');
  expect(merged.events).toEqual([
    { type: 'BlockSlid', blockId: 1, color: 'red', direction: 'right', from: { x: 0, y: 0 }, to: { x: 3, y: 0 } },
    { type: 'BlocksMerged', blockIds: [1, 2], blockId: 102, color: 'purple', x: 4, y: 0 },
  ]);
  expect(merged).toMatchObject({ status: 'playing', view: { moves: 1, stars: null } });
  expect(play('4,0 down')).toMatchObject({
    status: 'finished',
    events: [{ type: 'BlockSlid' }, { type: 'BlocksCancelled' }, { type: 'LevelSolved', moves: 2, stars: 3 }],
    view: { blocks: [], moves: 2, stars: 3, outcome: 'solved' },
  });
});

test.each([
  [5, 2, 3],
  [6, 2, 2],
  [7, 2, 2],
  [8, 2, 1],
  [6, 0, 1],
])('%d moves at par 5 with a slack of %d earn %d stars', (moves, twoStarSlack, stars) => {
  expect(starsFor(moves, { par: 5, twoStarSlack })).toBe(stars);
});

test('undone moves cost no stars', () => {
  const { play } = attemptAt(BOARD, { par: 2 });
  expect(play('4,0 left', 'undo', '0,0 right', '4,0 down').events.at(-1)).toMatchObject({ stars: 3, undos: 1 });
});

test.each([
  ['0,0 left', 'blocked'],
  ['1,1 left', 'no-block'],
  ['9,9 left', 'no-block'],
  ['undo', 'nothing-to-undo'],
  ['hint', 'no-hints-left'],
])('"%s" is refused as %s and stores nothing', (command, code) => {
  const { send, table } = attemptAt(BOARD);
  expect(send(command)).toMatchObject({ ok: false, code });
  expect(table.log).toHaveLength(1);
});

test("nobody else may play in a player's attempt", () => {
  const { table, started } = attemptAt(BOARD);
  expect(table.send({ ...PLAYER, id: 'other' }, started.id, { type: 'quit' })).toMatchObject({ kind: 'forbidden' });
});

test('hints come one by one, and neither the rest nor the optimum is ever shown', () => {
  const { table, started, play, send } = attemptAt(BOARD, { hints: ['first', 'second'] });
  expect(play('hint').view).toMatchObject({ hints: ['first'], hintsLeft: 1, moves: 0 });
  const shown = table
    .steps(started.id)
    .map(({ events, state }) => [showEvents(collapse, events, SPECTATOR), collapse.view(state, SPECTATOR)]);
  expect(JSON.stringify(shown)).not.toMatch(/second|optimum/);
  expect(play('hint').view.hints).toEqual(['first', 'second']);
  expect(send('hint')).toMatchObject({ code: 'no-hints-left' });
});

test('an attempt is bounded in moves and in undos, and can still be quit', () => {
  const { play, send } = attemptAt(BOARD);
  for (let move = 0; move < MAX_MOVES; move += 2) play('0,0 down', '0,2 up');
  expect(send('0,0 down')).toMatchObject({ code: 'too-many-moves' });
  for (let undo = 0; undo < MAX_UNDOS; undo++) play('undo', '0,2 up');
  expect(send('undo')).toMatchObject({ code: 'too-many-undos' });
  expect(play('quit')).toMatchObject({ status: 'finished', view: { outcome: 'quit', stars: null } });
});

test('undo restores each earlier board exactly, and public events rebuild every view', () => {
  fc.assert(
    fc.property(fc.array(fc.option(fc.nat(), { freq: 3 }), { maxLength: 25 }), (choices) => {
      const { table, started } = attemptAt('R.B.Y/.#R../YB..P/..P..');
      const earlier = [];
      let { view } = started;
      for (const choice of choices) {
        const pushes = legalPushes(view);
        if (view.outcome || (choice === null && earlier.length === 0)) continue;
        const command = choice === null ? { type: 'undo' } : { type: 'push', ...pushes[choice % pushes.length].move };
        const seen = unwrap(table.send(PLAYER, started.id, collapse.schemas.command.parse(command)));
        expect(seen.events.reduce(advance, view)).toEqual(seen.view);
        if (choice === null) expect(seen.view).toEqual({ ...earlier.pop(), undos: view.undos + 1 });
        else earlier.push(view);
        view = seen.view;
      }
      expect(collapse.schemas.view.parse(view)).toEqual(view);
      expect(drawBoard(table.steps(started.id).at(-1).state.view)).toEqual(drawBoard(view));
    }),
    { numRuns: 60 },
  );
});
