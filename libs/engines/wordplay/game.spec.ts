import fc from 'fast-check';
import { SPECTATOR } from '#game/game';
import { emptyStream, foldAppend, showEvents } from '#game/stream';
import { HOUR } from '#game/time';
import { place, shippedLevels, sitDown, stoneLevel } from '../../../test/support/wordplay';
import { advance } from './advance';
import { careerViewSchema } from './career-view';
import { wordplay } from './game';
import { cellKey, cellsOf, gridCells, sortLetters } from './levels/level';
import { viewSchema } from './view';

const SHIPPED = shippedLevels();
/** Small packs, with and without coin words. */
const LEVELS = [
  ...SHIPPED.slice(0, 6),
  ...SHIPPED.filter(({ placements }) => placements.some((p) => p.standalone)).slice(0, 2),
];
const RULES = { startingCoins: 400, speedLevels: 2, streakDays: 2, bonusWordsPerReveal: 2, levelsPerTokens: 2 };

const MOVES = [
  'regular',
  'replay',
  'daily',
  'bonus',
  'word',
  'word',
  'solve',
  'solve',
  'extra',
  'miss',
  'hint',
  'target',
  'rocket',
  'forfeit',
  'claimGift',
  'spin',
  'wait',
] as const;
const careers = fc.tuple(
  fc.nat(),
  fc.array(fc.tuple(fc.constantFrom(...MOVES), fc.nat(999)), { minLength: 40, maxLength: 90 }),
);

/** Plays moves of every kind, whether or not they are allowed. */
function playCareer([seed, moves]: [number, [(typeof MOVES)[number], number][]]) {
  const player = sitDown({ levels: LEVELS, rules: RULES, seed });
  const { table, actor } = player;
  const ids = new Set<string>();
  let board = table.start(actor, {});
  for (const [move, pick] of moves) {
    if (!board.ok) throw new Error(board.detail);
    const { id, view } = board.value;
    ids.add(id);
    const { words, bonusWords, letters } = table.published.library.levels.get(view.level)!;
    const type = (word = '') => table.send(actor, id, { type: 'word', word });
    if (move === 'wait') table.now += (pick % 30) * HOUR;
    else if (move === 'claimGift' || move === 'spin') player.tell(move);
    else if (move === 'word') type(words[pick % words.length]);
    else if (move === 'extra') type(bonusWords[pick % bonusWords.length]);
    else if (move === 'miss') type(sortLetters(letters));
    else if (move === 'solve') words.forEach((word) => type(word));
    else if (move === 'regular' || move === 'daily' || move === 'bonus' || move === 'replay') {
      const started = table.start(actor, move === 'replay' ? { level: (pick % 4) + 1 } : { mode: move });
      if (started.ok) board = started;
    } else table.send(actor, id, { type: move, row: pick % 5, col: pick % 7 });
  }
  return { ...player, boards: [...ids].map((id) => table.steps(id)) };
}

const inAnyCareer = (check: (career: ReturnType<typeof playCareer>) => void) =>
  fc.assert(
    fc.property(careers, (plan) => check(playCareer(plan))),
    { numRuns: 30 },
  );

test('the wallet is the fold of its events, and never negative', () => {
  inAnyCareer(({ events, career, table, state }) => {
    let coins = 0;
    let gained = -RULES.startingCoins;
    for (const { amount, balance } of events('CoinsChanged')) {
      expect(balance).toBe((coins += amount));
      expect(balance).toBeGreaterThanOrEqual(0);
      gained += Math.max(0, amount);
    }
    expect(events('TokensChanged').every(({ balance }) => balance >= 0)).toBe(true);
    expect(careerViewSchema.parse(career())).toMatchObject({ coins, lifetimeCoins: gained });
    const stored = JSON.parse(JSON.stringify(table.log));
    expect(stored.reduce((stream, append) => foldAppend(wordplay, stream, append), emptyStream(wordplay))).toEqual(
      state(),
    );
  });
});

test('a bonus only moves forward, and is never overwritten', () => {
  let bonuses = 0;
  inAnyCareer(({ events }) => {
    const letters = events().map(({ type, mode, reason }) => {
      if (type === 'TriggerDropped') return { 'bonus-offered': 'o', 'bonus-active': 'a', 'no-level': 'n' }[reason];
      if (mode === 'bonus') return type === 'BoardStarted' ? 'A' : 'E';
      return { TriggerMet: 'm', BonusOffered: 'O', BonusForfeited: 'E' }[type] ?? '';
    });
    expect(letters.join('')).toMatch(/^(mn)*(mO(mo)*A(ma)*E)*(mO(mo)*(A(ma)*)?)?$/);
    bonuses += letters.filter((letter) => letter === 'E').length;
  });
  expect(bonuses).toBeGreaterThan(10);
});

test('a browser that follows the public events has the view, and its grid shows just what was found or revealed', () => {
  inAnyCareer(({ boards }) => {
    for (const steps of boards) {
      let followed: any;
      const visible = new Set<string>();
      const cells = gridCells(steps[0].state.level.placements);
      for (const { events, state } of steps) {
        followed = JSON.parse(JSON.stringify(showEvents(wordplay, events, SPECTATOR))).reduce(advance, followed);
        expect(followed).toEqual(wordplay.view(state, SPECTATOR));
        for (const event of events) if (event.type === 'CellRevealed') visible.add(cellKey(event));
        for (const word of state.level.placements) {
          if (followed.found.includes(word.word)) cellsOf(word).forEach((cell) => visible.add(cellKey(cell)));
        }
        const at = (key: string) => (visible.has(key) ? cells.get(key)!.letter : cells.has(key) ? '.' : ' ');
        expect(followed.grid).toEqual(
          followed.grid.map((line, row) => [...line].map((_, col) => at(`${row},${col}`)).join('')),
        );
      }
      expect(viewSchema.parse(followed)).toEqual(followed);
    }
  });
});

test('no view, public event or analysis names a word that is not found', () => {
  inAnyCareer(({ boards }) => {
    for (const steps of boards) {
      const { level, view } = steps.at(-1)!.state;
      const shown = steps.map(({ events, state }) => [
        showEvents(wordplay, events, SPECTATOR),
        wordplay.view(state, SPECTATOR),
      ]);
      const capitals = new Set(
        JSON.stringify([shown, wordplay.analyse!(steps)], (key, value) => (key === 'grid' ? null : value)).match(
          /[A-Z]{3,}/g,
        ),
      );
      const secret = [...level.placements.map(({ word }) => word), ...level.bonusWords];
      expect(secret.filter((word) => capitals.has(word)).sort()).toEqual([...view.found, ...view.bonusFound].sort());
    }
  });
});

test('two boards that differ only in their hidden words look alike', () => {
  const viewOf = (placements, bonusWords) => {
    const { view } = sitDown({ levels: [stoneLevel(1, { placements, bonusWords })] }).open();
    return { ...view, letters: sortLetters(view.letters) };
  };
  expect(viewOf([place('STONE', 0, 0, 'across'), place('SET', 0, 0, 'down')], ['TEN'])).toEqual(
    viewOf([place('NOT', 0, 0, 'down'), place('NOTES', 0, 0, 'across')], []),
  );
});

test("no shipped level's wheel goes out spelling a grid word", () => {
  const player = sitDown({ levels: SHIPPED, skipsLocks: true });
  for (const { number, letters, words } of SHIPPED) {
    const wheel = player.open({ level: number }).view.letters;
    expect(sortLetters(wheel)).toBe(sortLetters(letters));
    expect(words.filter((word) => wheel.includes(word))).toEqual([]);
  }
});

test('no schema lets a player import a save', () => {
  expect(wordplay.career!.schemas.command.safeParse({ type: 'importSave', save: {} }).success).toBe(false);
});
