import fc from 'fast-check';
import { SPECTATOR } from '#game/game';
import { seededRandom } from '#game/random';
import { showEvents } from '#game/stream';
import { ERRATIC, startMatch } from '../../../test/support/mineseeker-table';
import { advance } from './advance';
import { ALL_CELLS, COVERED, markAt, neighboursOf, SIDES } from './board';
import { mineseeker } from './game';
import { drawMines } from './minefield';
import { viewSchema } from './view';

const tenths = fc.integer({ min: 0, max: 1000 }).map((count) => count / 10);
const anyRules = fc.record({
  blindHitPoints: tenths,
  edgeMinePoints: tenths,
  endgamePoints: tenths,
  safeCellPoints: tenths,
  endgameThreshold: fc.integer({ min: 0, max: 51 }),
  safeCellMinimum: fc.integer({ min: 1, max: 12 }),
  bombDeficit: fc.integer({ min: 1, max: 6 }),
});

function forAnyMatch(check: (steps, match) => void) {
  const property = fc.property(fc.nat(), anyRules, fc.constantFrom({}, { turnSeconds: 30 }), (seed, rules, options) => {
    const match = startMatch({ seed, rules, options });
    match.playOn(ERRATIC);
    check(match.table.steps(match.id), match);
  });
  fc.assert(property, { numRuns: 15 });
}

const minesOf = (steps) => steps[1].events.find(({ type }) => type === 'MinesLaid').mines;
const throughJson = (value) => JSON.parse(JSON.stringify(value));

/** The rules written out plainly on a grid of numbers, sharing no code with the engine. */
function referee(mines: number[], rules, first: string) {
  const around = (row, col, reach = 1) =>
    ALL_CELLS.filter((cell) => Math.max(Math.abs((cell >> 4) - row), Math.abs((cell & 15) - col)) <= reach);
  const board = Array(256).fill('.');
  const fresh = () => ({ mines: 0, tenths: 0, chainCurrent: 0, chainBest: 0, biggestReveal: 0 });
  const game = { board, turn: first, red: fresh(), blue: fresh() };

  function uncover(cell) {
    if (board[cell] !== '.') return 0;
    const near = around(cell >> 4, cell & 15);
    board[cell] = String(near.filter((other) => mines.includes(other)).length);
    return board[cell] === '0' ? near.reduce((sum, other) => sum + uncover(other), 1) : 1;
  }
  function claim(cell) {
    board[cell] = game.turn[0].toUpperCase();
    game[game.turn].mines += 1;
  }

  return ({ type, row, col }) => {
    const [cell, seat] = [row * 16 + col, game[game.turn]];
    const pay = (points) => (seat.tenths += Math.round(points * 10));
    if (type !== 'BombDropped' && mines.includes(cell)) {
      if (!around(row, col).some((other) => /\d/.test(board[other]))) pay(rules.blindHitPoints);
      if (row % 15 === 0 || col % 15 === 0) pay(rules.edgeMinePoints);
      if (51 - game.red.mines - game.blue.mines <= rules.endgameThreshold) pay(rules.endgamePoints);
      claim(cell);
      seat.chainBest = Math.max(seat.chainBest, ++seat.chainCurrent);
      return game;
    }
    if (type === 'BombDropped') {
      for (const hit of around(row, col, 2)) if (board[hit] === '.') (mines.includes(hit) ? claim : uncover)(hit);
    } else {
      const opened = uncover(cell);
      if (opened >= rules.safeCellMinimum) pay(opened * rules.safeCellPoints);
      seat.biggestReveal = Math.max(seat.biggestReveal, opened);
    }
    seat.chainCurrent = 0;
    game.turn = game.turn === 'red' ? 'blue' : 'red';
    return game;
  };
}

test('every step of any match agrees with an independent referee', () => {
  forAnyMatch((steps) => {
    const { rules, first } = steps[1].state.view;
    const play = referee(minesOf(steps), rules, first);
    for (const { events, state } of steps.slice(2)) {
      const expected = play(events[0]);
      const { board, seats, turn, winner } = state.view;
      expect(board.join('').replaceAll('*', '.')).toBe(expected.board.join(''));
      for (const side of SIDES) {
        const { tenths: points, ...rest } = expected[side];
        expect(seats[side]).toMatchObject({ ...rest, bonusPoints: points / 10 });
      }
      expect(winner).toBe(SIDES.find((side) => expected[side].mines >= 26) ?? null);
      expect(turn).toBe(winner ? null : expected.turn);
    }
  });
});

test('a watcher who folds the public events, and a server that folds the stored log, both get the live view', () => {
  forAnyMatch((steps, match) => {
    let watched;
    for (const { events, state } of steps) {
      watched = throughJson(showEvents(mineseeker, events, SPECTATOR)).reduce(advance, watched);
      expect(watched).toEqual(mineseeker.view(state, SPECTATOR));
    }
    expect(viewSchema.parse(watched)).toEqual(match.view());
    expect(throughJson(steps.at(-1).state)).toEqual(match.state());
    expect(watched.board.join('').replace(/[^RB*]/g, '')).toHaveLength(51);
  });
});

test('nobody can tell two running matches apart that differ only in hidden mines', () => {
  let compared = 0;
  forAnyMatch((steps, match) => {
    const played = steps.slice(0, 8);
    const { board } = played.at(-1).state.view;
    const unseen = ALL_CELLS.filter((cell) => [cell, ...neighboursOf(cell)].every((c) => markAt(board, c) === COVERED));
    const mines = minesOf(steps);
    const staying = mines.filter((cell) => !unseen.includes(cell));
    const moved = [...staying, ...match.random.shuffle(unseen).slice(0, mines.length - staying.length)];
    compared += Number(moved.some((cell) => !mines.includes(cell)));

    for (const viewer of [SPECTATOR, { playerId: 'red', designer: false }, { playerId: 'blue', designer: true }]) {
      let twin = played[0].state;
      for (const { events, state, actor, at } of played.slice(1)) {
        const [{ type, row, col }] = events;
        const command = { type: type === 'BombDropped' ? 'bomb' : 'reveal', row, col };
        const decided =
          type === 'MinesLaid'
            ? [{ type, mines: moved }, events[1]]
            : (
                mineseeker.decide(
                  { match: twin } as any,
                  command as any,
                  { actor: { id: actor }, now: at } as any,
                ) as any
              ).value;
        twin = decided.reduce((before, event) => mineseeker.evolve(before, event, at), twin);
        expect(showEvents(mineseeker, decided, viewer)).toEqual(showEvents(mineseeker, events, viewer));
        expect(mineseeker.view(twin, viewer)).toEqual(mineseeker.view(state, viewer));
      }
    }
  });
  expect(compared).toBeGreaterThan(10);
});

test('mines fall evenly on the cells, and either player may begin', () => {
  const random = seededRandom(7);
  const draws = 2000;
  const hits = ALL_CELLS.map(() => 0);
  for (let draw = 0; draw < draws; draw++) for (const cell of drawMines(random)) hits[cell] += 1;
  const [mean, variance] = [(draws * 51) / 256, draws * (51 / 256) * (205 / 256)];
  const chiSquared = hits.reduce((sum, count) => sum + (count - mean) ** 2 / variance, 0);
  // The 99.9th percentile at 255 degrees of freedom.
  expect(chiSquared).toBeLessThan(331);

  const starters = Array.from({ length: 20 }, (_, seed) => startMatch({ seed }).view().turn);
  expect(new Set(starters)).toEqual(new Set(SIDES));
});
