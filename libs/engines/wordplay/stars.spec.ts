import fc from 'fast-check';
import { COIN_WORD, place, shippedLevels, sitDown, STONE, stoneLevel } from '../../../test/support/wordplay';
import { covers, isHidden } from './grid';
import { cellKey, cellsOf, gridCells, type Level } from './levels/level';
import { placeStars, starHash } from './stars';

const SHIPPED = shippedLevels();
const anyLevel = fc.constantFrom(...SHIPPED);

function bonusOn(level: Level, seed = 1) {
  const player = sitDown({ levels: [level], seed, rules: { startingCoins: 100_000 } });
  player.solveLevels(1);
  return { player, board: player.open({ mode: 'bonus' }) };
}

const stateAt = (board, key: string) => board.view.stars.find((star) => cellKey(star) === key).state;

describe('where stars go', () => {
  test.each([
    ['1:CAT', 47046893],
    ['', 0],
    // Java's hash of this one is the least 32-bit integer.
    ['polygenelubricants', 2 ** 31],
  ])('H(%j) is %i', (text, hash) => expect(starHash(text)).toBe(hash));

  test('level 7 of STONE', () => {
    expect(placeStars(7, STONE).map(cellKey).join(' ')).toBe('0,0 2,4 0,1 0,2 1,3 2,0 2,3 0,3 3,3');
  });

  test('every shipped level gets nine, none on its coin word', () => {
    for (const { number, placements } of SHIPPED) {
      const stars = placeStars(number, placements);
      expect(new Set(stars.map(cellKey)).size).toBe(9);
      expect(stars.every((star) => placements.some((word) => !word.standalone && covers(word, star)))).toBe(true);
    }
  });
});

describe('a bonus board', () => {
  test('pays each star at once, and fills a slot with every third', () => {
    const { board } = bonusOn(stoneLevel(7));
    expect(board.view).toMatchObject({ mode: 'bonus', level: 7, trigger: 'pack', found: [], slots: 0 });
    expect(board.type('STONE').view).toMatchObject({ slots: 1, payout: { star: 40, word: 1 } });
    expect(board.solve().view).toMatchObject({
      slots: 3,
      coinsEarned: 594,
      payout: { star: 90, word: 4, grandPrize: 500 },
    });
  });

  test('a hinted word that is then typed keeps its stars', () => {
    const { board } = bonusOn(stoneLevel(7));
    board.target(2, 4);
    expect(stateAt(board, '2,4')).toBe('waiting');
    board.type('TEN');
    expect(stateAt(board, '2,4')).toBe('collected');
  });

  test('a star on a crossing is lost only with both of its words', () => {
    const { board } = bonusOn(stoneLevel(7));
    for (const col of [3, 4, 5]) board.target(2, col);
    expect([stateAt(board, '2,4'), stateAt(board, '2,3')]).toEqual(['lost', 'waiting']);
    expect(board.solve().view).toMatchObject({ slots: 2, payout: { star: 80, grandPrize: 0 } });
  });

  test("a bonus word's free cell is no help", () => {
    const level = stoneLevel(7);
    const player = sitDown({ levels: [level], rules: { bonusWordsPerReveal: 1 } });
    player.solveLevels(1);
    const board = player.open({ mode: 'bonus' });
    expect(board.type(...level.bonusWords).view).toMatchObject({
      outcome: 'solved',
      payout: { word: 0, grandPrize: 500 },
    });
  });

  test('random cells go to plain cells, then stars, then the coin word', () => {
    const { board, player } = bonusOn(stoneLevel(7, { placements: [...STONE, COIN_WORD] }));
    while (!board.view.outcome) board.send({ type: 'rocket' });
    const starred = board.view.stars.map(cellKey);
    const kinds = player
      .events('CellRevealed')
      .map((cell) => (cell.row === 5 ? 'c' : starred.includes(cellKey(cell)) ? '*' : '.'));
    expect(kinds.join('')).toBe('...*********cccc');
  });

  test('a level of under nine cells outside its coin word is never offered', () => {
    const player = sitDown({
      levels: [stoneLevel(1, { placements: [STONE[0], place('NOTE', 0, 3, 'down'), COIN_WORD] })],
    });
    player.solveLevels(1);
    expect(player.events('TriggerDropped')).toEqual([{ type: 'TriggerDropped', trigger: 'pack', reason: 'no-level' }]);
  });

  test('solved by typing, in any order, it always wins the prize', () => {
    const typed = anyLevel.chain((level) =>
      fc.tuple(fc.constant(level), fc.shuffledSubarray([...level.words, ...level.bonusWords]), fc.nat()),
    );
    fc.assert(
      fc.property(typed, ([level, words, seed]) => {
        const { board } = bonusOn(level, seed);
        for (const word of words) if (!board.view.outcome && !board.view.found.includes(word)) board.type(word);
        expect(board.solve().view.payout).toMatchObject({ star: 90, grandPrize: 500 });
      }),
    );
  });

  test('solved by hints alone, it loses every star and the prize', () => {
    fc.assert(
      fc.property(anyLevel, fc.nat(), (level, seed) => {
        const { board } = bonusOn(level, seed);
        while (!board.view.outcome) board.send({ type: 'rocket' });
        expect(board.view.stars.map(({ state }) => state)).toEqual(Array(9).fill('lost'));
        expect(board.view.coinsEarned).toBe(0);
      }),
      { numRuns: 40 },
    );
  });

  test('however it is played, a star pays exactly once, and exactly when a word through it was typed or unhelped', () => {
    const moves = fc.array(fc.tuple(fc.constantFrom('word', 'hint', 'target', 'rocket'), fc.nat()), {
      maxLength: 20,
      size: 'max',
    });
    fc.assert(
      fc.property(anyLevel, moves, (level, plan) => {
        const { board, player } = bonusOn(level);
        const typed = new Set<string>();
        const type = (word: string) => typed.add(word) && board.type(word);
        const unfound = () => level.words.filter((word) => !board.view.found.includes(word));
        for (const [move, pick] of plan) {
          if (board.view.outcome) break;
          const hidden = [...gridCells(level.placements).values()].filter((cell) => isHidden(board.view.grid, cell));
          if (move === 'word') type(unfound()[pick % unfound().length]);
          else board.send({ ...hidden[pick % hidden.length], type: move } as any);
        }
        while (!board.view.outcome) type(unfound()[0]);

        const hinted = new Set(player.events('CellRevealed').map(cellKey));
        const collecting = level.placements.filter(
          (p) => typed.has(p.word) || !cellsOf(p).some((cell) => hinted.has(cellKey(cell))),
        );
        const earned = board.view.stars.filter((star) => collecting.some((word) => covers(word, star))).map(cellKey);
        expect(player.events('StarCollected').map(cellKey).sort()).toEqual(earned.sort());
        expect(player.events('StarLost')).toHaveLength(9 - earned.length);
        expect(board.view.payout).toMatchObject({
          star: 10 * earned.length,
          grandPrize: earned.length === 9 ? 500 : 0,
        });
      }),
    );
  });
});
