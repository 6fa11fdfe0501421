import { DAY } from '#game/time';
import { COIN_WORD, sitDown, STONE, stoneLevel, stoneLevels } from '../../../test/support/wordplay';
import { countHidden } from './grid';
import { MAX_MISSES } from './words';

const RICH = { startingCoins: 10_000 };
const withCoinWord = [stoneLevel(1, { placements: [...STONE, COIN_WORD] })];

describe('words', () => {
  test('a grid word pays 1, whatever its case and the spaces around it', () => {
    const player = sitDown();
    expect(player.career()).toMatchObject({ coins: 50, highestLevel: 1, streak: 0, bonus: null });
    const board = player.open();
    expect(board.view.grid).toEqual(['..... ', '.  .  ', '.  ...', '   .  ']);
    expect(board.type('  sToNe\n').events).toEqual([
      { type: 'WordFound', word: 'STONE', row: 0, col: 0, direction: 'across', coinWord: false, how: 'typed' },
      { type: 'CoinsChanged', amount: 1, reason: 'word', balance: 51 },
    ]);
    expect(board.view).toMatchObject({
      grid: ['STONE ', '.  .  ', '.  ...', '   .  '],
      found: ['STONE'],
      coinsEarned: 1,
    });
  });

  test('the coin word pays 100 and is needed to finish', () => {
    const board = sitDown({ levels: withCoinWord }).open();
    expect(board.type('STONE', 'SET', 'NOTE', 'TEN').status).toBe('playing');
    expect(board.type('NEST')).toMatchObject({
      status: 'finished',
      view: { payout: { word: 4, coinWord: 100, level: 1 } },
    });
  });

  test('a miss is stored and pays nothing', () => {
    const board = sitDown().open();
    expect(board.type('tens').events).toEqual([{ type: 'WordMissed', word: 'TENS' }]);
    expect(board.view).toMatchObject({ misses: 1, coinsEarned: 0 });
  });

  test.each([
    ['', 'word-too-short'],
    [' ON ', 'word-too-short'],
    ['CAT', 'not-spellable'],
    ['TEST', 'not-spellable'],
    ['S ET', 'not-spellable'],
    ['__proto__', 'not-spellable'],
    ['stone', 'already-found'],
    ['net', 'already-found'],
  ])('%j is refused as %s, and nothing is stored', (word, code) => {
    const player = sitDown();
    const board = player.open();
    board.type('STONE', 'NET');
    const stored = player.table.log.length;
    expect(board.attempt({ type: 'word', word })).toMatchObject({ ok: false, code });
    expect(player.table.log).toHaveLength(stored);
  });

  test('past its limit of misses, a board refuses more and can still be solved', () => {
    const board = sitDown().open();
    board.type(...Array(MAX_MISSES).fill('TENS'));
    expect(board.attempt({ type: 'word', word: 'TENS' })).toMatchObject({ code: 'too-many-misses' });
    expect(board.solve().status).toBe('finished');
  });

  test('a bonus word pays 5, and every tenth, counted across boards, shows a free cell', () => {
    const player = sitDown();
    const first = player.open();
    first.type('ONSET', 'NOSE', 'TONE', 'TOES', 'NET', 'NOT');
    first.solve();
    const second = player.open();
    second.type('NET', 'NOT', 'ONE');
    expect(countHidden(second.view.grid)).toBe(12);
    second.type('SON');
    expect(countHidden(second.view.grid)).toBe(11);
    expect(second.view).toMatchObject({ coinsEarned: 20, hintsUsed: 0, helpedCells: [] });
    expect(player.career().progress.freeCell.count).toBe(0);
  });

  test('a word whose cells all show completes by itself and pays nothing', () => {
    const board = sitDown({ rules: RICH }).open();
    board.type('STONE');
    board.target(1, 0);
    expect(board.target(2, 0).events.at(-1)).toMatchObject({ type: 'WordFound', word: 'SET', how: 'helped' });
    expect(board.view).toMatchObject({ found: ['STONE', 'SET'], coinsEarned: 1, coinsSpent: 400 });
  });

  test('a solved level pays nothing when replayed', () => {
    const player = sitDown({ levels: withCoinWord });
    player.solveLevels(1);
    const before = player.career();
    const again = player.open({ level: 1 });
    again.type('NET');
    expect(again.solve().view).toMatchObject({ replay: true, coinsEarned: 0, outcome: 'solved' });
    expect(player.career()).toEqual(before);
  });

  test('a board pays by the rules and the level that it started under', () => {
    const player = sitDown();
    const board = player.open();
    player.publish({ wordCoins: 7, levelCoins: 9 }, [stoneLevel(1, { placements: STONE.slice(0, 2) }), stoneLevel(2)]);
    expect(board.type('STONE', 'SET', 'NOTE', 'TEN').view.coinsEarned).toBe(5);
    expect(player.open().solve().view.coinsEarned).toBe(37);
  });

  test("another player cannot play on a player's board", () => {
    const { table, actor, open } = sitDown();
    expect(table.send({ ...actor, id: 'bob' }, open().id, { type: 'hint' })).toMatchObject({ kind: 'forbidden' });
  });
});

describe('hints', () => {
  test.each([
    [{ type: 'hint' }, 100, 1],
    [{ type: 'target', row: 2, col: 5 }, 200, 1],
    [{ type: 'rocket' }, 300, 5],
  ] as const)('%j costs %i and shows %i', (command, price, cells) => {
    const poor = sitDown({ rules: { startingCoins: price - 1 } });
    expect(poor.open().attempt(command)).toMatchObject({ code: 'not-enough-coins' });
    expect(poor.career().coins).toBe(price - 1);

    const player = sitDown({ rules: { startingCoins: price } });
    expect(countHidden(player.open().send(command).view.grid)).toBe(12 - cells);
    expect(player.career()).toMatchObject({ coins: 0, lifetimeCoins: 0 });
  });

  test.each([
    [0, 0],
    [1, 1],
    [-1, 0],
    [0, 99],
  ])('a target at %i,%i has nothing to show and costs nothing', (row, col) => {
    const player = sitDown({ rules: RICH });
    const board = player.open();
    board.type('STONE');
    expect(board.attempt({ type: 'target', row, col })).toMatchObject({ code: 'nothing-to-reveal' });
    expect(player.career().coins).toBe(10_001);
  });

  test('every tenth frontier level gives a token of each hint, which is spent before coins', () => {
    const player = sitDown({ rules: RICH });
    player.solveLevels(9);
    expect(player.career().tokens).toEqual({ hint: 0, target: 0, rocket: 0 });
    player.solveLevels(1);
    const board = player.open();
    board.send({ type: 'hint' });
    expect(player.career()).toMatchObject({ coins: 10_050, tokens: { hint: 0, target: 1, rocket: 1 } });
    board.send({ type: 'hint' });
    expect(player.career().coins).toBe(9950);
  });

  test('random cells leave the coin word for last', () => {
    const board = sitDown({ levels: withCoinWord, rules: RICH }).open();
    for (let used = 0; used < 12; used++) board.send({ type: 'hint' });
    expect(board.view.grid).toEqual(['STONE ', 'E  O  ', 'T  TEN', '   E  ', '      ', '....  ']);
    expect(board.send({ type: 'rocket' }).view).toMatchObject({ outcome: 'solved', payout: { coinWord: 0, level: 1 } });
  });
});

describe('the gift and the spin', () => {
  test("the gift is 100, once in each of the player's days", () => {
    const player = sitDown({ timeZone: 'Asia/Tokyo', now: Date.UTC(2026, 0, 15, 14, 59, 59) });
    expect(player.tell('claimGift')).toMatchObject({
      value: { coins: 150, lifetimeCoins: 100, gift: { available: false } },
    });
    expect(player.tell('claimGift')).toMatchObject({ code: 'gift-claimed' });
    player.table.now += 1000;
    expect(player.tell('claimGift')).toMatchObject({ value: { coins: 250, today: '2026-01-16' } });
  });

  test('the spin needs the gift taken, under 100 coins and no tokens', () => {
    const player = sitDown({ rules: { startingCoins: 0, levelsPerTokens: 1 } });
    expect(player.tell('spin')).toMatchObject({ code: 'gift-unclaimed' });
    player.tell('claimGift');
    expect(player.tell('spin')).toMatchObject({ code: 'spin-not-needed' });
    const board = player.open();
    board.send({ type: 'hint' });
    expect(player.career().spin).toMatchObject({ available: true, left: 3 });
    board.solve();
    expect(player.tell('spin')).toMatchObject({ code: 'spin-not-needed', detail: expect.stringMatching(/tokens/) });
  });

  test('there are three spins a day, on eight equal slices', () => {
    const rules = { startingCoins: 0, giftCoins: 0, spinBelowCoins: 100_000 };
    const player = sitDown({ levels: stoneLevels(1), rules });
    for (let day = 0; day < 400; day++, player.table.now += DAY) {
      player.tell('claimGift');
      for (let spin = 0; spin < 3; spin++) {
        expect(player.tell('spin').ok).toBe(true);
        const [type] = Object.entries(player.career().tokens).find(([, count]) => count > 0) ?? [];
        if (!type) continue;
        const board = player.open({ level: 1 });
        board.send({ type, row: 0, col: 0 } as any);
        board.solve();
      }
      expect(player.tell('spin')).toMatchObject({ code: 'no-spins-left' });
    }
    const prizes = player.events('WheelSpun').map(({ prize, amount }) => (prize === 'coins' ? amount : prize));
    for (const [prize, slices] of [
      ['hint', 2],
      ['target', 2],
      ['rocket', 2],
      [50, 1],
      [100, 1],
    ] as const) {
      expect(prizes.filter((won) => won === prize).length / 1200).toBeCloseTo(slices / 8, 1);
    }
  });
});
