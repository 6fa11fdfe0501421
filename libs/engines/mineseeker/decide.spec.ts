import { unwrap } from '#game/refusal';
import { actor, createMatch, PLAYERS, startMatch } from '../../../test/support/mineseeker-table';
import { ALL_CELLS, cellOf, markAt, paint } from './board';
import { decide } from './decide';
import { evolve, summary } from './evolve';
import { mineseeker } from './game';
import { layMinefield } from './minefield';
import { DEFAULT_RULES, rulesSchema } from './rules';

const at = (row: number, col: number) => cellOf({ row, col });

/** Red to move, with these mines, cells already uncovered and scores. */
function position({ mines = [], opened = [], claimed = [], score = [0, 0], red = {}, rules = {} }) {
  const match = startMatch({ rules }).state();
  const field = layMinefield(mines);
  const clues = opened.map((cell) => field[cell]).join('');
  const board = paint(paint(match.view.board, opened, clues), claimed, 'R');
  const seats = {
    red: { ...match.view.seats.red, mines: score[0], ...red },
    blue: { ...match.view.seats.blue, mines: score[1] },
  };
  return { ...match, field, view: { ...match.view, board, seats, turn: 'red' } };
}

function attempt(match, command, by = PLAYERS.red) {
  return decide({ match, matchId: 'm' } as any, command, { actor: by, now: 0 } as any);
}

function after(match, type, row, col) {
  return unwrap(attempt(match, { type, row, col })).reduce((state, event) => evolve(state, event, 0), match).view;
}

const allBut = (safe: number[]) => ALL_CELLS.filter((cell) => !safe.includes(cell));
const block = (rows: number, cols: number) => ALL_CELLS.filter((cell) => cell < rows * 16 && cell % 16 < cols);

describe('bonuses', () => {
  test.each([
    ['a first click on an inner mine', { mines: [at(7, 7)] }, [7, 7], 2],
    ['a first click on a corner mine', { mines: [0] }, [0, 0], 3],
    ['a mine beside a clue at 20 to 20', { mines: [at(7, 7)], opened: [at(6, 6)], score: [20, 20] }, [7, 7], 0],
    ['a mine beside a clue at 21 to 20', { mines: [at(7, 7)], opened: [at(6, 6)], score: [21, 20] }, [7, 7], 3],
    ['a blind edge mine at 21 to 20', { mines: [at(15, 7)], score: [21, 20] }, [15, 7], 6],
    ['a mine beside a claimed mine', { mines: [at(7, 7), at(7, 8)], claimed: [at(7, 8)], score: [1, 0] }, [7, 7], 2],
    ['a mine across the wrap of a row', { mines: [at(7, 0)], opened: [at(6, 15)] }, [7, 0], 3],
    ['the winning click', { mines: [0], score: [25, 20] }, [0, 0], 6],
    ['a click that opens 1 cell', { mines: [1] }, [0, 0], 0],
    ['a click that opens 2 cells', { mines: allBut(block(2, 2)), opened: [1, 16] }, [0, 0], 1],
    ['a click that opens 11 cells', { mines: allBut(block(3, 4)), opened: [at(2, 3)] }, [0, 0], 5.5],
  ])('%s', (_, given, [row, col], points) => {
    expect(after(position(given), 'reveal', row, col).seats.red.bonusPoints).toBe(points);
  });

  test('tenths add up exactly', () => {
    const match = position({
      mines: [0],
      red: { bonusPoints: 0.4 },
      rules: { blindHitPoints: 0.1, edgeMinePoints: 0.2 },
    });
    expect(after(match, 'reveal', 0, 0).seats.red.bonusPoints).toBe(0.7);
  });

  test('a bonus priced at 0 is still counted, and a mine without one keeps its facts', () => {
    const free = position({ mines: [at(7, 7)], rules: { blindHitPoints: 0 } });
    expect(after(free, 'reveal', 7, 7).seats.red).toMatchObject({ blindHits: 1, bonusPoints: 0 });
    const plain = position({ mines: [at(7, 7)], opened: [at(6, 6)], score: [3, 4] });
    expect(unwrap(attempt(plain, { type: 'reveal', row: 7, col: 7 }))).toEqual([
      { type: 'MineFound', side: 'red', row: 7, col: 7, blind: false, edge: false, minesLeft: 44, bonuses: {} },
    ]);
  });

  test.each([
    [{ blindHitPoints: 0.15 }, false],
    [{ blindHitPoints: 100.1 }, false],
    [{ edgeMinePoints: -0.1 }, false],
    [{ endgameThreshold: 52 }, false],
    [{ endgameThreshold: 2.5 }, false],
    [{ safeCellMinimum: 0 }, false],
    [{ bombDeficit: 26 }, false],
    [{ bombs: 2 }, false],
    [{ safeCellPoints: 0.3, endgamePoints: 99.9, endgameThreshold: 51, safeCellMinimum: 50, bombDeficit: 25 }, true],
  ])('the rules %j are legal: %s', (changes, legal) => {
    expect(rulesSchema.safeParse({ ...DEFAULT_RULES, ...changes }).success).toBe(legal);
  });
});

describe('the bomb', () => {
  const taken = [at(0, 0), at(0, 4), at(2, 2), at(4, 0)];
  const mines = [...allBut(block(5, 5)), ...taken];

  test('taking 4 mines and opening 21 cells earns nothing, resets the chain and ends the turn', () => {
    const red = { chainCurrent: 2, chainBest: 2, biggestReveal: 3 };
    const view = after(position({ mines, score: [2, 3], red }), 'bomb', 0, 1);
    expect(view.board.join('').replace(/\D/g, '')).toHaveLength(21);
    expect(taken.map((cell) => markAt(view.board, cell))).toEqual(['R', 'R', 'R', 'R']);
    expect(view.seats.red).toMatchObject({ ...red, chainCurrent: 0, mines: 6, bombs: 0, bonusPoints: 0, edgeMines: 0 });
    expect(view).toMatchObject({ turn: 'blue', lastMove: { row: 2, col: 2, bomb: true } });
  });

  test('can win, and may be aimed at an open cell', () => {
    const view = after(position({ mines, opened: [at(1, 1)], score: [23, 24] }), 'bomb', 1, 1);
    expect(view).toMatchObject({ winner: 'red', turn: null, seats: { red: { mines: 27 } } });
    expect(markAt(view.board, 0)).toBe('R');
  });

  test.each([
    ['bomb-not-behind', { score: [3, 3] }],
    ['bomb-not-behind', { score: [3, 5], rules: { bombDeficit: 3 } }],
    ['bomb-used', { score: [3, 9], red: { bombs: 0 } }],
    ['bomb-no-target', { score: [3, 9], opened: block(5, 5) }],
  ])('is refused as %s', (code, given) => {
    expect(attempt(position(given), { type: 'bomb', row: 2, col: 2 })).toMatchObject({ code });
  });
});

describe('refusals', () => {
  const match = position({ mines: [1, 2], opened: [0], claimed: [1] });
  test.each([
    ['not-your-turn', { type: 'reveal', row: 5, col: 5 }, PLAYERS.blue],
    ['not-a-player', { type: 'reveal', row: 5, col: 5 }, actor('stranger')],
    ['not-a-player', { type: 'resign' }, actor('stranger')],
    ['off-board', { type: 'reveal', row: 0, col: 16 }, PLAYERS.red],
    ['off-board', { type: 'bomb', row: -1, col: 0 }, PLAYERS.red],
    ['cell-open', { type: 'reveal', row: 0, col: 0 }, PLAYERS.red],
    ['cell-open', { type: 'reveal', row: 0, col: 1 }, PLAYERS.red],
    ['already-seated', { type: 'join' }, PLAYERS.red],
    ['match-full', { type: 'join' }, actor('stranger')],
    ['match-not-finished', { type: 'rematch' }, PLAYERS.red],
    ['scheduler-only', { type: 'expire' }, PLAYERS.red],
    ['scheduler-only', { type: 'extendDeadline', outage: { from: 0, to: 1e9 } }, PLAYERS.red],
    ['scheduler-only', { type: 'linkRematch' }, PLAYERS.red],
  ])('%s: %j', (code, command, by) => {
    expect(attempt(match, command, by)).toMatchObject({ ok: false, code });
  });

  test('nothing is played before the start or after the end', () => {
    const move = { type: 'reveal', row: 0, col: 0 };
    const waiting = createMatch();
    expect(waiting.send(move, PLAYERS.red)).toMatchObject({ code: 'match-not-started' });
    unwrap(waiting.send({ type: 'resign' }, PLAYERS.red));
    expect(waiting.view()).toMatchObject({ outcome: 'cancelled', winner: null });
    expect(waiting.send(move, PLAYERS.red)).toMatchObject({ code: 'match-finished' });
    expect(waiting.send({ type: 'join' }, PLAYERS.blue)).toMatchObject({ code: 'match-finished' });
    expect(waiting.send({ type: 'rematch' }, PLAYERS.red)).toMatchObject({ code: 'no-opponent' });
  });

  test.each([{ strength: 'hard' }, { opponent: 'anyone', turnSeconds: 30 }, { turnSeconds: 0 }, { rematchOf: 'x' }])(
    'a player cannot start %j',
    (options) => expect(mineseeker.schemas.start.safeParse(options).success).toBe(false),
  );
});

test.each([
  ['human', 'human', 'human'],
  ['human', 'playtest', 'playtest'],
  ['playtest', 'human', 'playtest'],
  ['playtest', 'simulated', 'simulated'],
  ['simulated', 'playtest', 'simulated'],
] as const)('a %s against a %s is a %s match', (red, blue, population) => {
  const match = createMatch({ creator: actor('red', red) });
  unwrap(match.send({ type: 'join' }, actor('blue', blue)));
  expect(summary(match.state()).population).toBe(population);
});
