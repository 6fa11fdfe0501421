import { join } from 'node:path';
import { DESIGNER_TOKEN } from '../support/api';
import { drawnLevel } from '../support/collapse-play';
import { project } from '../support/config';
import { designing } from '../support/experiments';
import { TOO_LARGE } from '../support/large-sokoban';
import { startTestServer, type TestServer } from '../support/server';
import { countdown } from '../support/studio-games';

const { config } = project(
  ['collapse', 'wordplay', 'mineseeker', join(__dirname, '../../examples/puzzle/game.ts'), './countdown.ts'],
  { 'countdown.ts': countdown(), 'levels/a.json': '{"from": 4}', 'levels/b.json': '{"from": 5}' },
);
let server: TestServer;
const { get, post, send, publish } = designing(() => server);

beforeAll(async () => (server = await startTestServer({ config })));
afterAll(() => server.stop());

const open = (game: string, id: string, copy = false) => get(`/editor/${game}/levels/${id}?copy=${copy}`);
const examine = (game: string, draft: object) => post(`/editor/${game}/examine`, { draft });
const orderOf = async (game: string) => (await get(`/levels/${game}`)).items.map(({ id }) => id);
const drawn = (rows: string[]) => {
  const { grid, blocks } = JSON.parse(drawnLevel('w1_01', 1, rows));
  return { grid, blocks, walls: [] };
};

describe.each([
  {
    game: 'collapse',
    from: 'w1_02',
    id: 'w1_11',
    good: drawn(['R..', '...', '..R']),
    optimum: 2,
    unsolvable: drawn(['R..', '...', '..B']),
    invalid: [{ blocks: [] }, 'blocks: there are no blocks'],
  },
  {
    game: 'sokoban',
    from: '01',
    id: '13',
    good: { rows: ['######', '#@$ .#', '######'] },
    optimum: 2,
    unsolvable: { rows: ['######', '#$@ .#', '######'] },
    invalid: [{ rows: ['#####', '# $.#', '#####'] }, 'rows: A level needs one player'],
  },
  {
    game: 'wordplay',
    from: '1',
    id: expect.any(Number),
    good: { letters: 'TACS', words: ['CAT', 'CAST', 'ACT'], bonusWords: ['SAT'], coinWord: null, placements: null },
    optimum: null,
    unsolvable: { letters: 'TACS', words: ['CAT', 'DOG'], placements: null },
    invalid: [{ letters: 'TACS', words: [], bonusWords: [], placements: null }, 'words: a level has 2 to 20'],
  },
])('a draft of $game', ({ game, from, id, good, optimum, unsolvable, invalid }) => {
  let draft: any;

  it('starts from a level, with an id of its own', async () => {
    const copy = await open(game, from, true);
    expect(copy).toMatchObject({ draft: { id }, baseVersion: null });
    expect(await orderOf(game)).not.toContain(String(copy.draft.id));
    expect(await examine(game, copy.draft)).toMatchObject({ verdict: 'solvable', fault: null, version: null });
    draft = { ...copy.draft, ...good };
  });

  it('is told that it is invalid or unsolvable, and is then neither played nor published', async () => {
    const half = await examine(game, { ...draft, ...(invalid[0] as object) });
    expect(half).toMatchObject({ verdict: 'invalid', fault: expect.stringMatching(`^${invalid[1]}`), completed: null });
    const body = { draft: { ...draft, ...unsolvable } };
    expect(await examine(game, body.draft)).toMatchObject({ verdict: 'unsolvable', completed: null });
    expect((await post(`/editor/${game}/playtest`, body)).code).toBe('level-unsolvable');
    expect((await post(`/editor/${game}/publish`, { ...body, baseVersion: null })).code).toBe('level-unsolvable');
  });

  it('is playtested to its end while nobody else can see it', async () => {
    const examined = await post(`/editor/${game}/examine`, { draft, predict: true });
    expect(examined).toMatchObject({ verdict: 'solvable', optimum, forecast: { score: expect.any(Number) } });
    const match = await post(`/editor/${game}/playtest`, { draft });
    expect(match).toMatchObject({ population: 'playtest', level: String(draft.id) });
    const moves =
      examined.line?.map(({ move }) => move) ?? examined.completed.words.map((word) => ({ type: 'word', word }));
    let last: any = match;
    for (const move of moves) if (last.status !== 'finished') last = await server.designer.send(match, move);
    expect(last.status).toBe('finished');
    expect((await get(`/matches/${match.id}/replay`)).steps.length).toBeGreaterThan(2);
    expect((await get(`/levels/${game}/${draft.id}`)).code).toBe('level-not-found');
  });

  it('is published once into History, and then cannot be overwritten unseen', async () => {
    const save = (changes: object, baseVersion: number | null) =>
      post(`/editor/${game}/publish`, { draft: { ...draft, ...changes }, baseVersion });
    const [first, repeat] = [await save({}, null), await save({}, null)];
    expect([first.version, repeat.version]).toEqual([1, 1]);
    expect((await get(`/level-changes/${game}`)).items).toMatchObject([
      { kind: 'edit', levels: [{ change: 'added' }] },
    ]);
    expect(await open(game, draft.id)).toMatchObject({ baseVersion: 1 });

    const named = (name: string) => (game === 'wordplay' ? { pack: name } : { title: name });
    expect(await save(named('Mine'), null)).toMatchObject({
      code: 'level-changed',
      detail: expect.stringContaining('already'),
    });
    const both = await Promise.all([save(named('Mine'), 1), save(named('Yours'), 1)]);
    expect(both.map(({ code, version }) => code ?? version).sort()).toEqual([2, 'level-changed']);
    await send('DELETE', `/levels/${game}/${draft.id}`);
    expect((await save(named('Late'), 2)).detail).toContain('has been withdrawn since');
    expect((await open(game, from, true)).draft.id).not.toBe(draft.id);
  });
});

it('names the first moves that lose, and no others', async () => {
  const { draft } = await open('sokoban', '01', true);
  const { firstMoves } = await examine('sokoban', {
    ...draft,
    rows: ['#######', '#  .  #', '# @$  #', '#     #', '#######'],
  });
  expect(firstMoves).toMatchObject({ count: 4, losing: [], unknown: 0 });
  const risky = await examine('sokoban', {
    ...draft,
    rows: ['#######', '#     #', '#  .  #', '#  @  #', '#  $  #', '#     #', '#######'],
  });
  expect(risky.firstMoves).toMatchObject({
    count: 4,
    losing: [{ move: { type: 'step', direction: 'down' } }],
    unknown: 0,
  });

  // The purple needs the red and the blue, so each of the four pushes that merges one with a yellow loses.
  const base = (await open('collapse', 'w2_01', true)).draft;
  const merging = await examine('collapse', { ...base, ...drawn(['RY.', 'B.Y', 'P..']) });
  const losing = merging.firstMoves.losing.map(({ move }) => `${move.x},${move.y} ${move.direction}`);
  expect(losing.sort()).toEqual(['0,0 right', '0,1 right', '1,0 left', '2,1 left']);
});

it("suggests a par as generous as the game's own, and refuses one below the optimum", async () => {
  const draft = { ...(await open('countdown', 'a', true)).draft, from: 20 };
  expect(await examine('countdown', draft)).toMatchObject({ optimum: 10, suggestedPar: 10 });
  await publish('countdown', { par: { a: 3, b: 6 } });
  expect(await examine('countdown', draft)).toMatchObject({ suggestedPar: 18, completed: { par: 18 } });
  const tight = await examine('countdown', { ...draft, par: 9 });
  expect(tight).toMatchObject({
    verdict: 'solvable',
    optimum: 10,
    fault: expect.stringContaining('below the optimum'),
  });
});

it('keeps a tuned par through an edit that leaves the par alone, and drops it for one that sets another', async () => {
  const edit = async (changes: object) => {
    const { draft, baseVersion } = await open('countdown', 'a');
    await post('/editor/countdown/publish', { draft: { ...draft, ...changes }, baseVersion });
    return (await get('/levels/countdown/a')).par;
  };
  expect([await edit({ title: 'First' }), await edit({ par: 4 })]).toEqual([3, 4]);
});

describe('a search that is too large', () => {
  const rows = TOO_LARGE;

  it('says that it ran out of budget, and finds no fault with the level', async () => {
    const draft = { ...(await open('sokoban', '01', true)).draft, rows };
    expect(await examine('sokoban', draft)).toMatchObject({ verdict: 'over-budget', optimum: null, fault: null });
  });

  it('ends when its client leaves, so that newer edits do not wait for it', async () => {
    const { draft } = await open('sokoban', '01', true);
    const order: string[] = [];
    const leaving = new AbortController();
    const headers = { authorization: `Bearer ${DESIGNER_TOKEN}`, 'content-type': 'application/json' };
    const slow = (signal?: AbortSignal) =>
      fetch(`${server.url}/api/v1/editor/sokoban/examine`, {
        method: 'POST',
        headers,
        signal,
        body: JSON.stringify({ draft: { ...draft, rows } }),
      });
    // One thread keeps its search, as a measure of how long a search takes. The other's is abandoned.
    const kept = slow().then(() => order.push('kept'));
    await examine('sokoban', draft);
    const left = [1, 2, 3].map(() => slow(leaving.signal).catch(() => 'It left.'));
    await get('/levels/sokoban');
    leaving.abort();
    await examine('sokoban', draft).then(() => order.push('newer'));
    await Promise.all([kept, ...left]);
    expect(order).toEqual(['newer', 'kept']);
  });
});

describe('the order of play', () => {
  it.each([
    ['collapse', ['w1_02', 'w1_03', 'w1_04']],
    ['sokoban', ['02', '03', '04']],
  ])('changes in %s with no id or progress changed, and rolls back', async (game, before) => {
    const [first, after] = [await orderOf(game), [before[2], before[1], before[0]]];
    const player = await server.player();
    const match = await player.start(game, { level: first[0] });
    for (const { move } of (await examine(game, (await open(game, first[0])).draft)).line)
      await player.send(match, move);

    expect((await post(`/editor/${game}/order`, { before, after })).levels.sort()).toEqual([before[0], before[2]]);
    expect(await orderOf(game)).toEqual(first.toSpliced(1, 3, ...after));
    const { levels } = (await player.career(game)) as any;
    expect(levels.slice(0, 4).map(({ open, stars }) => [open, stars])).toEqual([
      [true, 3],
      [true, 0],
      [false, 0],
      [false, 0],
    ]);
    expect((await post(`/editor/${game}/order`, { before, after })).levels).toEqual([]);
    expect((await post(`/editor/${game}/order`, { before, after: [before[1], before[0], before[2]] })).code).toBe(
      'level-changed',
    );
    await post(`/level-changes/${game}/${(await get(`/level-changes/${game}`)).items[0].number}/rollback`);
    expect(await orderOf(game)).toEqual(first);
  });

  it("leaves a kit's draft of a level that has only moved free to be published", async () => {
    const { draft, baseVersion } = await open('sokoban', '08');
    await post('/editor/sokoban/order', { before: ['07', '08'], after: ['08', '07'] });
    expect(
      (await post('/editor/sokoban/publish', { draft: { ...draft, title: 'Moved' }, baseVersion })).levels,
    ).toEqual(['08']);
    expect((await orderOf('sokoban')).slice(6, 8)).toEqual(['08', '07']);
  });

  it('takes in new levels, which have no place of their own yet', async () => {
    for (const from of [6, 7])
      await post('/editor/countdown/publish', { draft: { id: `n${from}`, from }, baseVersion: null });
    for (const after of [
      ['a', 'n6', 'b', 'n7'],
      ['n7', 'a', 'n6', 'b'],
      ['b', 'n6', 'a', 'n7'],
    ]) {
      await post('/editor/countdown/order', { before: await orderOf('countdown'), after });
      expect(await orderOf('countdown')).toEqual(after);
    }
  });

  it.each([
    ['collapse', ['w1_10', 'w2_01'], 'only within World'],
    ['wordplay', ['1', '2'], "what players' progress refers to"],
  ])('is refused in %s for %j', async (game, before, words) => {
    const answer = await post(`/editor/${game}/order`, { before, after: before.toReversed() });
    expect(answer).toMatchObject({ code: 'invalid-order', detail: expect.stringContaining(words) });
  });
});

it.each([
  ['collapse', 'w1_08'],
  ['sokoban', '06'],
])('suggests easier one-step edits of a level of %s, each of them solvable', async (game, id) => {
  const { score, items, baseVersion } = await get(`/editor/${game}/levels/${id}/fixes`);
  expect(items.length).toBeGreaterThan(1);
  const scores = items.map((fix) => fix.score);
  expect([...scores, score]).toEqual([...scores, score].sort((one, other) => one - other));
  for (const { draft, optimum, score } of items) {
    expect(await post(`/editor/${game}/examine`, { draft, predict: true })).toMatchObject({
      verdict: 'solvable',
      optimum,
      forecast: { score },
    });
  }
  expect((await post(`/editor/${game}/publish`, { draft: items[0].draft, baseVersion })).levels).toEqual([id]);
});

it("finds a wheel's words, and says what each game's editor can do", async () => {
  const { items } = await get('/editor/wordplay/words?letters=tacs');
  expect(items.map(({ word }) => word)).toEqual(expect.arrayContaining(['CAST', 'CATS', 'ACT', 'SAT']));
  expect(items.find(({ word }) => word === 'CATS')).toMatchObject({ plural: true, decency: 'clean' });
  const editors = Object.fromEntries((await get('/server')).games.map(({ id, editor }) => [id, editor]));
  expect(editors).toMatchObject({
    mineseeker: null,
    wordplay: { paints: false, reorders: false },
    sokoban: { paints: true, fields: { properties: { rows: { type: 'array' } } } },
    countdown: { paints: false, reorders: true },
  });
  expect((await open('mineseeker', '1')).code).toBe('no-editor');
  expect((await get('/editor/countdown/levels/a/fixes')).code).toBe('no-painting');
});
