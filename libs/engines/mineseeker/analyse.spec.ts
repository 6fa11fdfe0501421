import { unwrap } from '#game/refusal';
import { ERRATIC, PLAYERS, startMatch } from '../../../test/support/mineseeker-table';
import { analyse } from './analyse';
import { ALL_CELLS, blastCells, cellOf, COVERED, markAt, squareName, squareOf } from './board';
import { STYLES } from './bot';
import { readClues } from './clues';
import { exactOdds } from './probabilities';
import { mayBomb, minesLeft } from './view';
import { bestBombSquare, bombSquare, certainMines } from './worth';

const oddsOf = (view) => exactOdds(readClues(view.board, minesLeft(view)), { links: Infinity });

/** Plays well up to a position, makes the move, and gives its analysis. */
function reviewAt(wanted, move) {
  const match = startMatch({ seed: 3 });
  match.playOn(STYLES.hard, STYLES.hard, () => wanted(oddsOf(match.view()), match.view()));
  const odds = oddsOf(match.view());
  const { seq, view } = unwrap(match.send(move(odds)));
  unwrap(match.send({ type: 'resign' }, PLAYERS.red));
  return { odds, after: oddsOf(view), step: analyse(match.table.steps(match.id)).steps[seq] };
}

const click = (cell) => ({ type: 'reveal', ...squareOf(cell) });

test('a safe cell chosen over a certain mine is a blunder, and the note names the mine', () => {
  const { odds, step } = reviewAt(
    (now) => now.includes(1) && now.includes(0),
    (now) => click(now.indexOf(0)),
  );
  expect(step).toMatchObject({ grade: 'blunder', review: { certainMissed: certainMines(odds).length, luck: 0 } });
  expect(odds[cellOf(step.review.best)]).toBe(1);
  expect(step.note).toContain(`Better was ${squareName(step.review.best)}, which was a certain mine.`);
});

test('any of several certain mines is the best move', () => {
  const { step } = reviewAt(
    (now) => certainMines(now).length > 1,
    (now) => click(now.lastIndexOf(1)),
  );
  expect(step).toMatchObject({ grade: 'best', review: { loss: 0, luck: 0, best: step.review.chosen } });
});

test('an opening in the corner is graded down for the zero it risks, hit or miss', () => {
  const results = new Map();
  for (let seed = 0; seed < 20; seed++) {
    const match = startMatch({ seed });
    const { events } = unwrap(match.send(click(0)));
    results.set(events[0].type, analyse(match.table.steps(match.id)).steps[2]);
  }
  expect([...results.values()].map(({ grade }) => grade)).toEqual(['inaccuracy', 'inaccuracy']);
  expect(results.get('MineFound').review.luck).toBeCloseTo(1 - 51 / 256, 12);
  expect(results.get('CellsOpened').review.luck).toBeCloseTo(-51 / 256, 12);
  expect(results.get('MineFound').note).toContain('less likely to open a zero');
});

test('a bomb is judged against the richest square, and counts the mines that it hands over', () => {
  const canBomb = (odds, view) => mayBomb(view, view.turn) && !odds.includes(1) && minesLeft(view) < 35;
  const best = reviewAt(canBomb, (odds) => ({ type: 'bomb', ...bestBombSquare(odds) }));
  expect(best.step.grade).toBe('best');
  expect(best.step.review.handedOver).toBe(certainMines(best.after).length);
  const sums = ALL_CELLS.map((cell) => blastCells(squareOf(cell)).reduce((sum, hit) => sum + (best.odds[hit] || 0), 0));
  expect(best.step.review.bestBomb.expectedMines).toBeCloseTo(Math.max(...sums), 9);

  const poorest = sums.indexOf(Math.min(...sums.filter((sum) => sum > 0)));
  const poor = reviewAt(canBomb, () => ({ type: 'bomb', ...squareOf(poorest) }));
  expect(poor.step).toMatchObject({ grade: 'blunder', review: { chosen: bombSquare(poor.odds, squareOf(poorest)) } });
  expect(poor.step.note).toContain(`Better was a bomb at ${squareName(best.step.review.bestBomb)}`);
});

describe('a whole match', () => {
  const match = startMatch({ seed: 5 });
  match.playOn(STYLES.hard, ERRATIC);
  const played = match.table.steps(match.id);
  const { steps, players } = analyse(played);

  test('has a step for each of the replay, with odds for exactly the cells covered before the move', () => {
    expect(steps.map(({ seq }) => seq)).toEqual(played.map(({ seq }) => seq));
    expect(steps.slice(0, 2)).toMatchObject(Array(2).fill({ grade: null, playerId: null, probabilities: null }));
    for (const { seq, probabilities } of steps.slice(2)) {
      const { board } = played[seq - 1].state.view;
      const covered = ALL_CELLS.map((cell) => markAt(board, cell) === COVERED);
      expect(probabilities.flat().map((chance) => chance !== null)).toEqual(covered);
    }
  });

  test('sets accuracy apart from luck', () => {
    const [red, blue] = players;
    expect(red.accuracy).toBeGreaterThan(0.99);
    expect(blue.accuracy).toBeLessThan(0.8);
    const own = steps.filter(({ playerId }) => playerId === 'blue').map(({ review }) => review.chosen as any);
    const expected = own.reduce((sum, { probability, expectedMines }) => sum + (probability ?? expectedMines), 0);
    expect(blue.luck).toBeCloseTo(match.view().seats.blue.mines - expected, 9);
    expect(Object.values(blue.grades).reduce((a, b) => a + b)).toBe(blue.moves);
  });

  test('does not look at the minefield', () => {
    const blinded = played.map((step) => ({
      ...step,
      events: step.events.filter(({ type }) => type !== 'MinesLaid'),
      state: { ...step.state, field: '' },
    }));
    expect(analyse(blinded)).toEqual({ steps, players });
  });

  test('leaves moves ungraded once the budget is spent', () => {
    const starved = analyse(played, 200).steps;
    expect(starved[2].grade).toBe(steps[2].grade);
    expect(starved.findLast(({ grade }) => grade === null)).toMatchObject({ note: expect.stringContaining('tangled') });
  });
});
