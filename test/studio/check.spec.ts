import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { given } from 'kibitz/testing';
import { configOf, project, testGame } from '../support/config';
import unlucky from '../support/games/unlucky';
import { kibitz, spawnServer } from '../support/process';

const example = (name: string) => join(__dirname, '../../examples', name, 'game.ts');
const check = (cwd: string, ...flags: string[]) => kibitz(['check', '--games', '200', ...flags], { cwd });

/** One part to a line, so that `// here` marks the line that the check must name. */
const kitGame = (kit: string, parts: Record<string, string>) =>
  `import { ${kit}, z } from 'kibitz/game';\nexport default ${kit}({\n  id: 'ID', title: 'ID',\n` +
  Object.entries(parts)
    .map(([name, code]) => `  ${name}: ${code.replace(/( \/\/ here)?$/, ',$1')}\n`)
    .join('') +
  '});\n';

/** A counter goes up by 1 or 2, or stays, until it is at the goal. */
const adding = (body = '') =>
  `{ add: { input: z.object({ by: z.int() }), play(state, { by }, { refuse }) { ${body}; return { ...state, at: state.at + by, turns: state.turns + 1 }; } } }` +
  (body && ' // here');
const upTo = `({ at, goal }) => [0, 1, 2].filter((by) => at + by <= goal).map((by) => ({ type: 'add', by }))`;

const race = (parts: Record<string, string>) =>
  kitGame('turnBased', {
    seats: '2',
    setup: '() => ({ at: 0, goal: 12, turns: 0, list: [] })',
    moves: adding(),
    legalMoves: upTo,
    turn: '({ turns }) => turns % 2',
    result: '({ at, goal, turns }) => (at === goal ? { winners: [turns % 2] } : null)',
    ...parts,
  });

const climb = (parts: Record<string, string>) =>
  kitGame('puzzle', {
    level: 'z.object({ goal: z.int() })',
    levels: '[{ goal: 3 }, { goal: 8 }]',
    setup: '({ goal }) => ({ at: 0, goal, turns: 0 })',
    moves: adding(),
    legalMoves: upTo,
    solved: '({ at, goal }) => at === goal',
    ...parts,
  });

const GUESS = readFileSync(join(__dirname, '../../docs/examples/guess.ts'), 'utf8');
function guess(from: string, to: string) {
  if (!GUESS.includes(from)) throw new Error(`guess.ts has no ${from}`);
  return GUESS.replace(from, to).replace("id: 'guess'", "id: 'ID'").replace('Guess the Number', 'ID');
}
const EVOLVE = '{ ...match, hints: [...match.hints, event.hint] } : match,';

const at4 = (code: string) => race({ moves: adding(`if (state.at === 4) ${code}`) });
const TWO_AND_TWO = /after 3 moves\n +1\. seat 0: {"type":"add","by":2}\n +2\. seat 1: {"type":"add","by":2}\n +3\. /;

/** By game id: its source, and what the one fault's report holds. */
const FAULTS: Record<string, [source: string, ...expected: (string | RegExp)[]]> = {
  throws: [at4('state.nothing.there'), 'throws TypeError: Cannot read properties of undefined', TWO_AND_TWO],
  throwstext: [race({ result: "({ at }) => { if (at > 3) throw 'oops'; }" }), 'The game throws oops'],
  mutates: [at4('state.list.push(1)'), 'changes its argument', TWO_AND_TWO],
  random: [at4('Math.random()'), 'calls Math.random()', TWO_AND_TWO],
  now: [at4('Date.now()'), 'calls Date.now()', TWO_AND_TWO],
  date: [at4('new Date().getDay()'), 'calls new Date()', TWO_AND_TWO],
  atload: [race({ version: '1 + Math.floor(Math.random()) // here' }), 'calls Math.random()', 'as the game loads'],
  set: [
    race({ moves: adding('if (state.at === 4) return { ...state, list: [new Set()] }').replace(' // here', '') }),
    'state.list.0 is a Set, which is not JSON',
    TWO_AND_TWO,
  ],
  refuses: [
    at4("refuse('Not on four.')").replace(' // here', ''),
    'A legal move is refused: Not on four.',
    TWO_AND_TWO,
  ],
  badinput: [
    race({ legalMoves: "() => [{ type: 'add', by: 0.5 }]" }),
    /A legal move is refused: by: .*after 1 move\n/s,
  ],
  stuck: [
    race({ legalMoves: "({ at }) => (at < 2 ? [{ type: 'add', by: 1 }] : [])" }),
    "cannot end: it is seat 0's turn, and it has no legal move",
    'after 2 moves',
  ],
  endless: [
    race({ setup: '() => ({ at: 0, goal: 1e9, turns: 0 })' }),
    'cannot end: none of 5 games',
    /and 4,940 more, then\n/,
  ],
  trapped: [
    race({ legalMoves: "({ at }) => (at > 12 ? [0] : [1, 2]).map((by) => ({ type: 'add', by }))" }),
    'cannot end: from here on',
    /after [7-9] moves/,
  ],
  loops: [
    at4('for (;;);'),
    'cannot end: its code was still running after it had used 5 seconds',
    '1. seat 0: {"type":"add"',
  ],
  grows: [at4('for (const all = []; ; ) all.push(1)'), 'after it had used 200 megabytes', '1. seat 0: '],
  exits: [at4('process.exit(0)').replace(' // here', ''), 'ends its own thread'],
  view: [
    race({ view: '({ list }, { seat }) => list[seat === null ? 0 : "length"].toFixed() // here' }),
    'throws TypeError',
    /Where: 2 seats, seed 1\n/,
  ],
  bot: [
    race({ view: '({ at }) => at', bot: '() => { throw new Error("No idea."); } // here' }),
    'throws Error: No idea.',
    'seat 1: a bot thinks about its move',
  ],
  unsolvable: [
    climb({
      setup: '({ goal }) => ({ at: 0, goal })',
      moves: '{ add: { play: (state) => ({ ...state, at: state.at + 2 }) } }',
      legalMoves: "({ at, goal }) => (at < goal ? [{ type: 'add' }] : [])",
    }),
    'level 1: it is unsolvable',
  ],
  nolevels: [climb({ levels: "'./missing'" }), 'The game has no levels.'],
  // Only the solver gets this far.
  deep: [
    climb({
      levels: '[{ goal: 60 }]',
      moves: adding('if (state.at === 50 && state.turns === 25) throw new Error("Deep.")'),
    }),
    'throws Error: Deep.',
    'solving level 1, after 26 moves',
    '25. {"type":"add","by":2}',
  ],
  baremutates: [
    guess(EVOLVE, '(match.hints.push(event.hint), match) : match, // here'),
    'changes its argument',
    'after 1 move\n',
  ],
  barerandom: [
    guess('1 + random.below(rules.highest);', 'Math.ceil(Math.random() * 9); // here'),
    'calls Math.random()',
  ],
  barejson: [
    guess(EVOLVE, '{ ...match, mean: 0 / 0 } : match,'),
    'match.mean is NaN, which is not JSON',
    'after 1 move\n',
  ],
};

describe('of games with one fault each', () => {
  let reports: string[];

  beforeAll(async () => {
    const files = Object.entries(FAULTS).map(([id, [source]]) => [`./${id}.ts`, source.replaceAll("'ID'", `'${id}'`)]);
    const { folder } = project(
      files.map(([name]) => name),
      Object.fromEntries(files),
    );
    const { code, stdout, stderr } = await check(folder);
    expect({ code, stderr }).toEqual({ code: 1, stderr: '' });
    reports = stdout.split(/^(?=\w)/m);
  });

  it.each(Object.entries(FAULTS))('names that of %s', (id, [source, ...expected]) => {
    const report = reports.find((each) => each.startsWith(`${id} (`));
    const line = source.split('\n').findIndex((each) => each.endsWith('// here')) + 1;
    for (const part of expected) expect(report).toMatch(part);
    expect(report?.match(/Fault( at \S+)?: /g)).toEqual([line ? `Fault at ${id}.ts:${line}: ` : 'Fault: ']);
  });

  it('counts them', () => expect(reports.at(-1)).toBe(`Found ${Object.keys(FAULTS).length} faults.\n`));
});

it('passes the bundled games, the templates, and games on both kits and on the bare contract', async () => {
  const own = [
    ...['puzzle', 'duel', 'cards'].map(example),
    ...['lights', 'nim', 'highcard', 'guess'].map((name) => testGame(`${name}.ts`)),
  ];
  const { folder } = project(['mineseeker', 'collapse', 'wordplay', ...own, './dated.ts'], {
    'dated.ts': race({ moves: adding('new Date(0).getUTCDay()') }).replaceAll("'ID'", "'dated'"),
  });
  const { code, stdout } = await check(folder, '--games', '60');
  expect(stdout).toMatch(/\nFound no fault\.\n$/);
  expect(stdout.match(/Played \d+ games with .*, [1-9][\d,]* moves in all/g)).toHaveLength(11);
  expect(stdout).toContain('Read 4 levels, 4 with a proven optimum.');
  expect(code).toBe(0);
  expect(existsSync(join(folder, 'kibitz-data'))).toBe(false);
});

it('warns of a field of a level that is ignored, and of a bonus whose fact never comes', async () => {
  const source = climb({ levels: '[{ goal: 3, Par: 2 }]', bonuses: "{ far: { on: 'Wnet', points: () => 1 } }" });
  const { code, stdout } = await check(project(['./a.ts'], { 'a.ts': source.replaceAll("'ID'", "'a'") }).folder);
  expect(stdout).toContain('Warning: levels: "0.Par" is no field of a level');
  expect(stdout).toContain('Warning: none of them had a fact for the bonus "Far".');
  expect(code).toBe(0);
});

it('plays the same games from the same seed, and others from another', async () => {
  const config = configOf('collapse', testGame('nim.ts'));
  const played = async (seed: string) => (await check('.', '--config', config, '--game', 'nim', '--seed', seed)).stdout;
  const [first, again, other] = await Promise.all(['1', '1', '5000'].map(played));
  expect(first).toMatch(/^Nim \(nim\)\n {2}Played 200 games/);
  expect(again).toBe(first);
  expect(other).not.toBe(first);
});

it('gives a seed and moves that `given` follows to the same fault', async () => {
  const { folder } = project([testGame('unlucky.ts')]);
  const { stdout } = await check(folder);
  const seed = Number(/Where: 2 seats, seed (\d+)/.exec(stdout)?.[1]);
  const moves = stdout.match(/{"type".*}/g)!.map((move) => JSON.parse(move));
  expect(() => given(unlucky, { seed, moves })).toThrow('Three sixes.');
});

it.each([
  [['--game', 'chess'], 'There is no such game. Choose nim.'],
  [['--data', 'nowhere'], /There is no Kibitz data in .*nowhere\./],
  [['--games', 'many'], 'Expected a whole number.'],
])('refuses %j', async (flags, words) => {
  const { code, stderr } = await check(project([testGame('nim.ts')]).folder, ...flags);
  expect(stderr).toMatch(words);
  expect(code).toBe(1);
});

describe('with --data', () => {
  const named = (id: string, source: string) => source.replaceAll("'ID'", `'${id}'`);
  const [bare, kit] = [named('bare', guess('', '')), named('kit', race({ view: '({ at }) => ({ at })' }))];
  const studio = project(['./bare.ts', './kit.ts'], { 'bare.ts': bare, 'kit.ts': kit });
  const ids = { short: '', long: '', kit: '' };

  const checkWith = (bareSource: string, kitSource: string) => {
    studio.write('bare.ts', bareSource);
    studio.write('kit.ts', kitSource);
    return check(studio.folder, '--games', '1', '--data', studio.data);
  };

  beforeAll(async () => {
    const server = await spawnServer({ config: studio.config, data: studio.data });
    try {
      const [one, other]: any[] = [await server.player(), await server.player()];
      for (const [name, guesses] of [
        ['short', 1],
        ['long', 4],
      ] as const) {
        const match = await one.start('bare');
        ids[name] = match.id;
        for (let made = 0; made < guesses; made++) await one.send(match, { type: 'guess', number: 0 });
      }
      const match = await one.start('kit');
      ids.kit = match.id;
      await other.send(match, { type: 'join' });
      for (const player of [one, other]) await player.send(match, { type: 'add', by: 2 });
    } finally {
      await server.stop();
    }
  });

  const forgetful = bare.replace('[...match.hints, event.hint]', '[...match.hints.slice(-1), event.hint]');

  it("passes unchanged code, and a change to a kit's move", async () => {
    const { code, stdout } = await checkWith(bare, kit.replace('turns: state.turns + 1', 'turns: state.turns + 3'));
    expect(stdout).toContain('Replayed 2 stored matches, and compared 7 of 7 steps');
    expect(stdout).toContain('Replayed 1 stored match, and compared 4 of 4 steps');
    expect(code).toBe(0);
  });

  it('names the match and the step where a fold or a view has changed', async () => {
    const { code, stdout } = await checkWith(
      forgetful,
      kit.replace('({ at }) => ({ at })', '({ at }) => ({ at: at % 4 })'),
    );
    expect(stdout).toContain(`${ids.long}, from step 3\n`);
    expect(stdout).toContain(`${ids.kit}, from step 3\n`);
    expect(stdout).not.toContain(ids.short);
    expect(code).toBe(1);
  });

  it('takes a new version for consent, but not to a replay that throws', async () => {
    const reshaped = kit
      .replace('seats: 2', 'version: 2, seats: 2')
      .replace('list: []', 'list: [], pile: []')
      .replace('({ at }) => ({ at })', '({ pile }) => pile.length');
    const { code, stdout } = await checkWith(forgetful.replace('version: 1', 'version: 2'), reshaped);
    expect(stdout).toContain('Replayed 2 stored matches, and compared 0 of 7 steps');
    expect(stdout).toMatch(/Fault at kit\.ts:\d+: A stored match no longer replays\./);
    expect(stdout).toContain(`stored match ${ids.kit}, step 1\n\nFound 1 fault.`);
    expect(code).toBe(1);
  });
});
