import fc from 'fast-check';
import lights from '../../../../../test/support/games/lights';
import { inMemory, person } from '../../../../../test/support/kit';
import { SPECTATOR, type Game } from '../../game';
import { puzzle, z } from '../../index';
import { InMemoryGame } from '../../in-memory';
import { runParty } from '../../party';
import { seededRandom } from '../../random';
import { unwrap } from '../../refusal';
import { emptyStream, foldAppend, foldStep, showEvents } from '../../stream';
import { Solver } from './solver';

const ann = person('ann');

/** Walks along a line to `goal`. A pit ends the attempt, and from past the goal there is no way back. */
const walk = (changes: object = {}): Game<any> =>
  puzzle({
    id: 'walk',
    title: 'Walk',
    level: z.object({ goal: z.int(), pits: z.array(z.int()).default([]) }),
    levels: [{ goal: 6 }, { goal: 4, pits: [2] }],
    setup: ({ goal, pits }) => ({ at: 0, goal, pits }),
    moves: { step: { input: z.object({ by: z.int() }), play: (state, { by }) => ({ ...state, at: state.at + by }) } },
    legalMoves: ({ at, goal }) => (at > goal ? [] : [1, 2, 3].map((by) => ({ type: 'step', by }))),
    solved: ({ at, goal }) => at === goal,
    failed: ({ at, pits }) => pits.includes(at),
    ...changes,
  });

function attempt(game: Game<any>, level: string, commands: object[] = [], rules = {}) {
  const memory = inMemory(game, rules);
  let seen = unwrap(memory.start(ann, { level }));
  const send = (command: object) => memory.send(ann, seen.id, command);
  for (const command of commands) seen = unwrap(send(command));
  return { memory, seen, send, id: seen.id };
}
const steps = (...lengths: number[]) => lengths.map((by) => ({ type: 'step', by }));
const presses = (...cells: number[]) => cells.map((cell) => ({ type: 'press', cell }));
const UNDO = { type: 'undo' };

function replay(game: Game<any>, { memory, id }: ReturnType<typeof attempt>) {
  const folded: any[] = [];
  for (const append of JSON.parse(JSON.stringify(memory.log))) folded.push(foldStep(game, id, folded.at(-1), append));
  return folded.map(({ state, events }) => [game.view(state, SPECTATOR), showEvents(game, events, SPECTATOR)]);
}

/** The same log, with other code. */
function resumed(game: Game<any>, { memory, id }: ReturnType<typeof attempt>) {
  const next = new InMemoryGame(game, memory.published, seededRandom(1));
  const stream = memory.log.reduce((state, append) => foldAppend(game, state, append), emptyStream(game));
  (next as any).streams.set(memory.log[0]!.stream, stream);
  return (command: object) => next.send(ann, id, command);
}

describe('an attempt', () => {
  it.each([
    [[3, 3], 3],
    [[1, 1, 1, 3], 2],
    [[1, 1, 1, 1, 2], 1],
  ])('solved by %j earns %i stars against the proven par', (lengths, stars) => {
    expect(attempt(walk(), '1', steps(...lengths)).seen.view).toMatchObject({ par: 2, stars, outcome: 'solved' });
  });

  it('ends when it has failed', () => {
    expect(attempt(walk(), '2', steps(2)).seen).toMatchObject({ status: 'finished', view: { outcome: 'failed' } });
  });

  it('refuses a move that is not listed', () => {
    expect(attempt(walk(), '1').send({ type: 'step', by: 6 })).toMatchObject({ code: 'illegal-move' });
  });

  it('opens levels in order, and keeps the best result', () => {
    const [memory, bea] = [inMemory(walk()), person('bea', false)];
    expect(memory.start(bea, { level: '2' })).toMatchObject({ code: 'level-locked', detail: 'Solve Level 1 first.' });
    for (const lengths of [
      [3, 3],
      [1, 2, 3],
    ]) {
      const { id } = unwrap(memory.start(bea, { level: '1' }));
      for (const step of steps(...lengths)) unwrap(memory.send(bea, id, step));
    }
    expect(memory.career(bea)).toMatchObject({ stars: 3, levels: [{ stars: 3, bestMoves: 2 }, { open: true }] });
  });

  it('takes back a move with its facts and its points', () => {
    const property = fc.property(fc.array(fc.nat(8), { maxLength: 3 }), fc.nat(8), (cells, undone) => {
      const plain = attempt(lights, '4', presses(...cells));
      const wavering = attempt(lights, '4', [...presses(...cells, undone), UNDO]);
      expect(wavering.memory.match(wavering.id)).toEqual({ ...plain.memory.match(plain.id), undos: 1 });
    });
    fc.assert(property, { numRuns: 15 });
  });

  it('never takes back a draw at random', () => {
    const roll = { play: (state: any, _: any, { random }: any) => ({ ...state, at: -random.below(9) }) };
    const game = walk({ moves: { roll }, legalMoves: () => [{ type: 'roll' }] });
    const { seen, send } = attempt(game, '1', [{ type: 'roll' }]);
    expect([seen.view.canUndo, seen.view.par]).toEqual([false, null]);
    expect(send(UNDO)).toMatchObject({ code: 'nothing-to-undo' });
  });

  it('is left as it was by a move that changes its argument', () => {
    const played = attempt(walk(), '1');
    const send = resumed(walk({ moves: { step: { play: (state: any) => (state.pits.push(1), state) } } }), played);
    expect(() => send(steps(1)[0]!)).toThrow(/not extensible/);
    expect(played.memory.match(played.id).state.pits).toEqual([]);
  });

  it('refuses a state past the limit', () => {
    const moves = { step: { play: (state: any) => ({ ...state, notes: 'x'.repeat(140_000) }) } };
    const send = resumed(walk({ moves }), attempt(walk(), '1'));
    expect(() => send(steps(1)[0]!)).toThrow(/The state takes 140\d+ bytes as JSON. The limit is 131072/);
  });
});

describe('history', () => {
  it('is the same after every function of the game has changed', () => {
    const played = attempt(walk(), '1', [...steps(1, 3), UNDO, ...steps(2, 3)]);
    const never = () => {
      throw new Error('A replay ran the rules.');
    };
    const changed = walk({ setup: never, moves: { hop: { play: never } }, legalMoves: never, solved: never });
    expect(replay(changed, played)).toEqual(replay(walk(), played));
    expect(replay(changed, played).map(([view]) => view.state.at)).toEqual([0, 1, 4, 1, 3, 6]);
  });

  it('is lifted to a new shape, and play goes on there, undo included', () => {
    const played = attempt(walk(), '1', steps(1, 1));
    const second = walk({
      version: 2,
      migrate: ({ at, goal }: any) => ({ left: goal - at }),
      moves: { step: { play: ({ left }: any, { by }: any) => ({ left: left - by }) } },
      legalMoves: undefined,
      solved: ({ left }: any) => left === 0,
      failed: undefined,
    });
    expect(replay(second, played).map(([view]) => view.state)).toEqual([{ left: 6 }, { left: 5 }, { left: 4 }]);
    const send = resumed(second, played);
    const seen = [...steps(1), UNDO, UNDO, ...steps(5)].map((command) => unwrap(send(command)).view);
    expect(seen.map(({ state }) => state.left)).toEqual([3, 4, 5, 0]);
    expect(seen.at(-1).outcome).toBe('solved');
  });
});

describe('bonuses', () => {
  it('re-scored from facts equal the same moves played under the other rules', () => {
    const rules = fc.record({ sweepMinimum: fc.integer({ min: 1, max: 5 }), sweepPoints: fc.nat(100) });
    const property = fc.property(fc.array(fc.nat(8), { maxLength: 3 }), rules, (cells, candidate) => {
      const commands = [...presses(4), UNDO, ...presses(...cells)];
      const [old, fresh] = [attempt(lights, '4', commands), attempt(lights, '4', commands, candidate)];
      const { sweep } = lights.scoring!.bonuses;
      const facts = sweep!.facts!(old.memory.match(old.id));
      const rescored = facts.map((fact) => sweep!.points(fact, { ...lights.defaultRules, ...candidate }));
      expect(rescored.reduce((sum, points) => sum + points, 0)).toBe(fresh.seen.view.points);
    });
    fc.assert(property, { numRuns: 15 });
  });

  it('are shown with the fact that earned them', () => {
    expect(attempt(lights, '1', presses(4)).seen.events).toEqual([
      { type: 'MoveMade', seat: 0, move: { type: 'press', cell: 4 } },
      { type: 'Pressed', seat: 0, switchedOff: 5 },
      { type: 'BonusEarned', seat: 0, bonus: 'sweep', title: 'Sweep', points: 10 },
      { type: 'LevelSolved', moves: 1, stars: 3 },
    ]);
  });
});

describe('a puzzle with a view', () => {
  const hidden = walk({
    levels: [{ goal: 777 }],
    view: ({ at, goal }: any, { ended }: any) => ({ at, goal: ended ? goal : null }),
    moves: {
      step: {
        play: (state: any, { by }: any, { emit }: any) => (emit('Near', { goal: state.goal }), { ...state, at: by }),
      },
    },
    bonuses: { near: { on: 'Near', points: ({ goal }: any) => goal } },
  });

  it('shows nothing else of its state, its facts, its points or its level', () => {
    const played = attempt(hidden, '1', steps(1));
    const { published } = played.memory;
    const level = hidden.levels!.show(published.library.levels[0], published, SPECTATOR);
    expect(JSON.stringify([played.seen.events, played.seen.view, replay(hidden, played), level])).not.toContain('777');
    expect(played.seen.view.canUndo).toBe(false);
    expect(unwrap(played.send({ type: 'quit' })).view).toMatchObject({ state: { goal: 777 }, points: 777 });
  });
});

describe('the solver', () => {
  it('finds the same optimum with any lower bound as a plain search does', () => {
    const edges = fc.array(fc.array(fc.nat(11), { maxLength: 3 }), { minLength: 12, maxLength: 12 });
    const shares = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 12, maxLength: 12 });
    const property = fc.property(edges, shares, (next, share) => {
      const distance = next.map((_, node) => (node === 11 ? 0 : Infinity));
      for (let round = 0; round < 12; round++) {
        next.forEach(
          (to, node) => (distance[node] = Math.min(distance[node]!, ...to.map((each) => distance[each]! + 1))),
        );
      }
      const graph: any = {
        moves: { go: { play: (_: any, { to }: any) => ({ node: to }) } },
        legalMoves: ({ node }: any) => next[node]!.map((to) => ({ type: 'go', to })),
        solved: ({ node }: any) => node === 11,
      };
      for (const lowerBound of [undefined, ({ node }: any) => Math.floor(distance[node]! * share[node]!)]) {
        const { verdict, line } = new Solver({ ...graph, lowerBound }, { node: 0 }).search({ node: 0 }, 1000);
        expect(verdict === 'solved' ? line.length : verdict).toBe(
          distance[0] === Infinity ? 'unsolvable' : distance[0],
        );
      }
    });
    fc.assert(property, { numRuns: 300 });
  });

  it('stops at its budget', () => {
    const endless: any = {
      moves: { go: { play: (n: number) => n + 1 } },
      legalMoves: () => [{ type: 'go' }],
      solved: () => false,
    };
    expect(new Solver(endless, 0).search(0, 50)).toMatchObject({ verdict: 'over-budget', spent: 50 });
  });

  it('grades every move', () => {
    const { memory, id } = attempt(walk(), '1', [...steps(1, 3, 3), UNDO, ...steps(2)]);
    const { steps: graded, players, bestLine } = walk().analyse!(memory.steps(id));
    expect(graded.map(({ grade, value, undone }: any) => [grade, value, undone])).toEqual([
      [null, 2, false],
      ['inaccuracy', 2, false],
      ['best', 1, false],
      ['blunder', null, true],
      [null, 1, false],
      ['best', 0, false],
    ]);
    expect(graded[3].note).toBe('This made the level unsolvable. Better was “Step by 2”.');
    expect([players[0], bestLine]).toMatchObject([{ optimum: 2, wasted: 1, fatalSeq: null }, steps(3, 3)]);
  });
});

describe('after a change to the code', () => {
  const allowing = (...lengths: number[]) => walk({ legalMoves: ({ at }: any) => (at > 9 ? [] : steps(...lengths)) });
  const doubled = walk({
    moves: { step: { input: z.object({ by: z.int() }), play: (s: any, { by }: any) => ({ ...s, at: s.at + 2 * by }) } },
  });
  const files = [{ name: 'a.json', text: '{"goal": 6}' }];
  const [published] = unwrap(walk().levels!.read(files, [])).levels;
  const reread = (game: Game<any>, afresh = false) =>
    unwrap(game.levels!.read(files, [published], { afresh })).levels[0];

  it.each([
    ['a move does something else', doubled],
    ['a move that it made is no longer legal', allowing(2, 3)],
    ['there is a shorter solution', allowing(1, 2, 3, 6)],
    ['it would have ended sooner', walk({ solved: ({ at }: any) => at >= 4 })],
  ])('an old attempt is not graded anew if %s', (_, game) => {
    const { memory, id } = attempt(walk(), '1', steps(1, 3, 2));
    expect(game.analyse!(memory.steps(id))).toEqual({ steps: [], players: [], gameChanged: true });
  });

  it('an old attempt keeps its grades if the game plays alike', () => {
    const { memory, id } = attempt(walk(), '1', steps(1, 3, 2));
    const grades = (game: Game<any>) => game.analyse!(memory.steps(id)).steps.map(({ grade }: any) => grade);
    expect(grades(allowing(3, 2, 1))).toEqual([null, 'inaccuracy', 'best', 'best']);
  });

  it('a level whose solution no longer works is solved again, and begins a new sample', () => {
    const level = reread(allowing(1, 2));
    expect(walk().levels!.differences(published, level)).toEqual(['optimum from 2 to 3', 'own par from 2 to 3']);
    expect(level.fingerprint).not.toBe(published.fingerprint);
    expect(unwrap(allowing(1, 2).levels!.read(files, [level], { afresh: true })).levels).toEqual([level]);
  });

  it('a shorter solution is found when levels are solved afresh, which leaves others as they are', () => {
    expect(reread(allowing(3, 6))).toEqual(published);
    expect(reread(allowing(3, 6), true).solution).toEqual(steps(6));
    expect(reread(allowing(3, 2, 1), true)).toEqual(published);
  });

  it('a tuned par outlives the first proof of an optimum, unless that puts it out of reach', () => {
    const { levels, defaultRules } = walk();
    const library = levels!.index([{ ...published, solution: null }]);
    const parsAfter = (par: number) => {
      const rules = { ...defaultRules, par: { a: par } };
      return (unwrap(levels!.reconcile!({ rules, rulesVersion: 1, library }, [published], library)).rules ?? rules).par;
    };
    expect([parsAfter(3), parsAfter(1)]).toEqual([{ a: 3 }, {}]);
  });
});

describe('level files', () => {
  const read = (files: Record<string, unknown>, published: any[] = []) =>
    walk().levels!.read(
      Object.entries(files).map(([name, text]) => ({
        name,
        text: typeof text === 'string' ? text : JSON.stringify(text),
      })),
      published,
    );
  const order = (levels: readonly any[]) => walk().levels!.order(walk().levels!.index(levels));

  it('are played in the natural order of their names, and lists in their own', () => {
    const pack = [
      { id: 'Zed', goal: 1 },
      { id: 'abe', goal: 2 },
    ];
    const { levels } = unwrap(read({ '10.json': { goal: 3 }, '2.JSON': { goal: 9 }, 'More/pack.json': pack }));
    expect(order(levels)).toEqual(['2', '10', 'zed', 'abe']);
    expect(levels[2]).toMatchObject({ group: 'More', title: 'Level zed', solution: steps(1) });
    const [alone] = unwrap(read({ 'a-fix.json': { id: '2', goal: 8 } }, [...levels])).levels;
    expect(order([alone, ...levels.slice(1)])).toEqual(order(levels));
  });

  it('read the same however they were saved, and name a field that is ignored', () => {
    const clean = unwrap(read({ 'a.json': { goal: 4, pits: [1], par: 3 } }));
    const saved = unwrap(read({ 'a.json': '\ufeff{\r\n"pits": [1], "par": "3",\r\n"goal": 4, "gaol": 5}\r\n' }));
    expect(saved.levels).toEqual(clean.levels);
    expect(saved.report).toEqual(['a: par 3; optimum 2.', 'a.json: "gaol" is no field of a level; ignored.']);
  });

  it('can be downloaded, edited and read again, and then take the new optimum as par', () => {
    const { levels, defaultRules: rules } = walk();
    const [level] = unwrap(read({ 'a.json': { goal: 9 } })).levels;
    const published = { rules, rulesVersion: 1, library: levels!.index([level]) };
    const downloaded = levels!.show(level, published, { playerId: null, designer: true });
    expect(unwrap(read({ 'a.json': { ...downloaded, goal: 3 } })).report).toEqual(['a: par 1; optimum 1.']);
  });

  it('are refused with every fault named', () => {
    const files = {
      'a.json': { goal: 'far' },
      'b.json': { goal: 5, pits: [1, 2, 3] },
      'c.json': { goal: 0 },
      'd.json': { goal: 9, par: 2 },
      'e.json': { id: 'D', goal: 1 },
      'f.json': '{"goal": 1,\n}',
    };
    expect((read(files) as any).detail.split('\n')).toEqual([
      'a.json: goal: must be a number.',
      'b.json: it is unsolvable: no sequence of legal moves solves it.',
      'c.json: it is solved before the first move.',
      'd.json: par: 2 is below the optimum; this level takes at least 3 moves.',
      'e.json: the id d is also that of d.json.',
      expect.stringMatching(/^f.json is not valid JSON: at line 2/),
    ]);
  });
});

describe('a wrong definition', () => {
  it.each([
    [{ id: 'Lights-Out' }, 'id: must be lower-case letters and digits'],
    [{ solved: undefined }, 'solved: is missing'],
    [{ sloved: () => true }, 'it has no field called "sloved"'],
    [{ moves: { step: () => 1 } }, 'moves.step: must be { input, play }'],
    [{ moves: { undo: { play: () => 1 } } }, 'moves.undo: is a name that Kibitz uses itself'],
    [
      { moves: { step: { input: z.object({ seq: z.int() }), play: () => 1 } } },
      'moves.step.input: cannot have a field',
    ],
    [{ public: ['step'] }, 'public: needs a view'],
    [{ view: () => 1, facts: {}, public: ['stpe'] }, 'public: there is no move or fact called stpe'],
    [{ scoring: { points: z.int() } }, 'scoring.points: must be a schema that ends in .default'],
    [{ scoring: { points: z.int().max(3).default(4) } }, 'scoring.points: has a default that it does not allow'],
    [
      { scoring: { least: z.int().default(4) }, bonuses: { far: { on: 'Went', points: () => 1, threshold: 'least' } } },
      'bonuses.far.threshold: must name a z.int()',
    ],
  ])('names its field', (changes, words) => {
    expect(() => walk(changes)).toThrow(words);
  });
});

describe('simulated players', () => {
  async function firstAttempts(game: Game<any>, published: any, level: string, players: number) {
    const firsts = [];
    for (let seed = 0; seed < players; seed++) {
      const table = new InMemoryGame(game, published, seededRandom(seed));
      const seats = (clock: () => number) => [table.seat(ann, clock)];
      await runParty(game, { random: seededRandom(seed), published, level, from: 0, to: 1e9, seats });
      firsts.push(table.match(table.log[0]!.events[0]!.step!.matchId));
    }
    return firsts;
  }

  it('miss par more often on a longer level, and differ from each other', async () => {
    const { published } = inMemory(lights);
    const atPar = async (level: string) =>
      (await firstAttempts(lights, published, level, 40)).filter(({ stars }) => stars === 3).length;
    const [short, long] = [await atPar('1'), await atPar('4')];
    expect(long).toBeGreaterThan(0);
    expect(short).toBeGreaterThan(long + 10);
  });

  it("follow the lower bound through a level that is past the solver's budget", async () => {
    const game = puzzle({
      id: 'switches',
      title: 'Switches',
      level: z.object({}),
      setup: () => ({ on: Array.from({ length: 24 }, () => true) }),
      moves: {
        flip: { input: z.object({ at: z.int() }), play: ({ on }, { at }) => ({ on: on.with(at, !on[at]) }) },
      },
      legalMoves: ({ on }) => on.map((_, at) => ({ type: 'flip', at })),
      solved: ({ on }) => !on.includes(true),
      lowerBound: ({ on }) => on.filter(Boolean).length / 2,
    });
    const level = { id: 'a', title: 'A', group: 'A', place: null, fields: {}, fingerprint: 'a' };
    const library = game.levels!.index([{ ...level, par: null, solution: null }]);
    const firsts = await firstAttempts(game, { rules: game.defaultRules, rulesVersion: 1, library }, 'a', 4);
    expect(firsts.map(({ outcome }) => outcome)).toContain('solved');
  });
});
