import { parse } from 'csv-parse/sync';
import { wilson } from '#analytics/index';
import { DAY, MINUTE } from '#game/time';
import * as routes from '#protocol/routes';
import { EventStore } from '../../apps/server/src/store/event-store';
import { DESIGNER_TOKEN, type TestPlayer } from '../support/api';
import { ManualClock } from '../support/clock';
import { drawnLevel, PAIRS, quit, solvePairs } from '../support/collapse-play';
import { startTestServer, type TestServer } from '../support/server';

/** Twenty first attempts, of which six quit. Played twice over, to pass the sample floor. */
const MOVES = [6, 6, 6, 7, 7, 7, 8, 8, 8, 8, 9, 9, 12, 12, null, null, null, null, null, null];
const LEVEL = 'w1_01';
const collapse = { game: 'collapse' };

/** The designer's loop through the real API, on known play. Each test goes on from the one before. */
export function analyticsContract(newDatabase: () => Promise<string | undefined>) {
  const clock = new ManualClock();
  const played: { player: TestPlayer; moves: number | null; id: string }[] = [];
  let server: TestServer;

  /** The answer, held to the route's schema. */
  async function ask(route: any, request: object = {}): Promise<any> {
    return route.response.parse(await server.designer.call(route, request));
  }
  const publishLevel = (body: string) => ask(routes.publishLevels, { params: collapse, body });
  const preview = (changes: object, more = {}) =>
    ask(routes.previewRules, { params: collapse, body: { changes, ...more } });
  const firstLevel = async (query = {}) => (await ask(routes.getDifficulty, { params: collapse, query })).items[0];
  const behind = async (slice: string) =>
    (await ask(routes.listMatches, { query: { ...collapse, slice, population: 'human', limit: 200 } })).items;
  async function publish(changes: object) {
    const { version } = await ask(routes.getRules, { params: collapse });
    return ask(routes.publishRules, { params: collapse, body: { baseVersion: version, changes, note: '' } });
  }

  beforeAll(async () => {
    server = await startTestServer({ clock, databaseUrl: await newDatabase() });
    await publishLevel(drawnLevel(LEVEL, 6, PAIRS, { title: '=SUM(A1), "pairs"' }));
    await Promise.all(
      [...MOVES, ...MOVES].map(async (moves, index) => {
        const player = await server.player();
        const help = { undo: index === 0, hint: index === 1 };
        const { id } = moves === null ? await quit(player, LEVEL) : await solvePairs(player, LEVEL, moves, help);
        played[index] = { player, moves, id };
      }),
    );
    // Neither a second attempt nor the designer's own play may move a first-attempt figure.
    await solvePairs(played[19]!.player, LEVEL, 6);
    await solvePairs(server.designer, LEVEL, 6);
  });

  afterAll(() => server.stop());

  it('counts quitting, undo and hints against the first attempt', async () => {
    const answer = await ask(routes.getDifficulty, { params: collapse });
    expect(answer).toMatchObject({ population: 'human', behind: false, asOf: new Date(clock.now()).toISOString() });
    expect(answer.items[0]).toMatchObject({
      ...{ level: LEVEL, players: 40, pending: 0, difficulty: 14 / 40, ...wilson(14, 40), confidence: 'provisional' },
      ...{
        reached: 40,
        cleared: 29,
        left: 11,
        attemptsPerSolve: 41 / 29,
        movesOverOptimum: 58 / 28,
        hintsPerAttempt: 1 / 40,
      },
    });
    expect(answer.items[1]).toMatchObject({
      players: 0,
      difficulty: null,
      confidence: 'too-few-players',
      spike: false,
    });
  });

  it('keeps populations, dates and versions apart', async () => {
    expect(await ask(routes.getAudience, { params: collapse })).toEqual({ human: 40, simulated: 0, playtest: 1 });
    const filters = [
      [{ population: 'playtest' }, 1],
      [{ population: 'simulated' }, 0],
      [{ from: '2026-01-15', to: '2026-01-15' }, 40],
      [{ from: '2026-01-16' }, 0],
      [{ to: '2026-01-15T12:59:59+01:00' }, 0],
      [{ rulesVersion: 1 }, 40],
      [{ rulesVersion: 2 }, 0],
    ] as const;
    for (const [query, players] of filters)
      expect([query, (await firstLevel(query)).players]).toEqual([query, players]);
  });

  it.each([
    [0.15, { verdict: 'keep', par: 6, achieved: 0.15 }],
    [0.3, { verdict: 'change', par: 7, achieved: 0.3 }],
    [0.6, { verdict: 'change', par: 9, achieved: 0.6 }],
    [0.8, { verdict: 'unreachable', par: null }],
  ])('recommends the par for a three-star rate of %p', async (target, advice) => {
    const expected = { ...advice, level: LEVEL, players: 40, optimum: 6, currentPar: 6 };
    expect(await ask(routes.getPar, { query: { level: LEVEL, target } })).toMatchObject(expected);
    expect((await ask(routes.listPars, { query: { target } })).items[0]).toMatchObject(expected);
  });

  it('recommends nothing on too few players, and lists the par that is off', async () => {
    const few = await ask(routes.getPar, { query: { level: LEVEL, population: 'playtest' } });
    expect(few).toMatchObject({ verdict: 'too-few-players', par: null, players: 1 });
    const { items } = await ask(routes.getAttention, { params: collapse });
    expect(items).toMatchObject([{ kind: 'par', level: LEVEL, value: 0.15, expected: 0.5, currentPar: 6, par: 8 }]);
  });

  it("leads from each of a level's numbers to exactly its matches", async () => {
    const { charts, figures } = await ask(routes.getLevelAnalytics, { params: { ...collapse, id: LEVEL } });
    const heights = Object.fromEntries(charts[0].bars.map(({ label, value }: any) => [label, value]));
    expect(heights).toEqual({ 6: 6, 7: 6, 8: 8, 9: 4, 10: 0, 11: 0, 12: 4, 'Did not solve': 12 });
    for (const { label, value, slice } of charts.flatMap((chart: any) => chart.bars)) {
      expect([label, (await behind(slice)).length]).toEqual([label, value]);
    }
    for (const { key, value, n, slice } of figures.filter(({ unit }: any) => unit === 'share')) {
      expect([key, (await behind(slice)).length]).toEqual([key, Math.round(value * n)]);
    }
    const sevens = (await behind(charts[0].bars[1].slice)).map(({ id }: any) => id);
    expect(sevens.sort()).toEqual(played.flatMap(({ moves, id }) => (moves === 7 ? id : [])).sort());
  });

  it('exports a table that a spreadsheet will not run', async () => {
    const { text, headers } = await server.http('GET', '/analytics/collapse/difficulty?format=csv', {
      token: DESIGNER_TOKEN,
    });
    expect(headers.get('content-type')).toBe('text/csv; charset=utf-8');
    const [header, first] = text.split('\r\n');
    expect(header).toMatch(/^level,title,group,players,.*,population,asOf,from,to,rulesVersion$/);
    expect(first).toMatch(/^w1_01,"'=SUM\(A1\), ""pairs""",[^,]+,40,0,0\.35,/);
  });

  it('previews without writing: nothing for the same rules, and never fewer stars for a higher par', async () => {
    const head = await server.app.get(EventStore).head();
    const same = await preview({});
    expect(same).toMatchObject({ matches: 41, players: 40, changedMatches: 0, changed: [], after: same.before });
    expect(same.before).toEqual({ threeStars: 7, twoStars: 14, oneStar: 8, stars: 57 });
    const stars = [];
    for (let par = 6; par <= 13; par++) stars.push((await preview({ par: { [LEVEL]: par } })).after.stars);
    expect(stars).toEqual([57, 67, 75, 79, 83, 83, 87, 87]);
    expect(await server.app.get(EventStore).head()).toBe(head);
  });

  it('shows what a par and a gate do to the players held before World 2', async () => {
    const { figures } = await preview({ unlockStars: { 2: 3 }, par: { [LEVEL]: 8 } });
    expect(figures.slice(0, 2)).toMatchObject([
      {
        key: `three-stars:${LEVEL}`,
        exact: true,
        before: { value: 0.15, n: 40 },
        after: { value: 0.5, ...wilson(20, 40) },
      },
      { key: 'gate:2', exact: false, before: { value: 1, n: 40 }, after: { value: 19 / 40 } },
    ]);
  });

  it('predicts what the same moves earn once published, and then sets the observed beside it', async () => {
    const changes = { par: { [LEVEL]: 8 } };
    const { changed, changedMatches } = await preview(changes);
    expect([changedMatches, changed.length]).toEqual([18, 18]);
    await publish(changes);
    clock.advance(DAY);
    for (const moves of [7, 9, 12]) {
      const old = played.find((attempt) => attempt.moves === moves)!;
      const { stars } = (await server.designer.match<'collapse'>(old.id)).view;
      const predicted = changed.find(({ id }: any) => id === old.id) ?? { before: stars, after: stars };
      const again = await solvePairs(await server.player(), LEVEL, moves);
      expect([stars, again.view.stars]).toEqual([predicted.before, predicted.after]);
    }

    const { items, next } = await ask(routes.getRulesHistory, { params: collapse, query: { limit: 1 } });
    expect(items).toMatchObject([{ version: 2, changes, prediction: { population: 'human' } }]);
    expect(items[0].prediction.figures[0]).toMatchObject({
      after: { value: 0.5, n: 40 },
      observed: { value: 1 / 3, n: 3 },
    });
    const rest = await ask(routes.getRulesHistory, { params: collapse, query: { cursor: next } });
    expect(rest).toMatchObject({ items: [{ version: 1, prediction: null }], next: null });
    expect((await firstLevel()).players).toBe(43);
  });

  it('exports a preview and the history', async () => {
    const token = DESIGNER_TOKEN;
    const body = { changes: { par: { [LEVEL]: 6 } }, rulesVersion: 1 };
    const previewed = (await server.http('POST', '/rules/collapse/preview?format=csv', { token, body })).text.split(
      '\r\n',
    );
    expect(previewed[0]).toBe(
      'section,label,unit,of,exact,before,beforeLow,beforeHigh,beforeN,after,afterLow,afterHigh,afterN,baseVersion,population,asOf,from,to,rulesVersion',
    );
    expect(previewed[1]).toMatch(/,true,0\.5,[\d.]+,[\d.]+,40,0\.15,[\d.]+,[\d.]+,40,2,human,/);
    expect(previewed).toContainEqual(expect.stringMatching(/^Totals,stars,,,,75,,,,57,/));

    const history = (await server.http('GET', '/rules/collapse/history?format=csv', { token })).text
      .trim()
      .split('\r\n');
    expect(history[0]).toMatch(
      /^version,publishedAt,note,changes,.*,predicted,.*,observedN,predictedOn,observedOn,asOf,predictedFrom,predictedTo,predictedOnVersion,author$/,
    );
    expect(history[1]).toMatch(/^2,[^,]+,,"{""par"":{""w1_01"":8}}",.*,40,0\.5,.*,40,0\.3333+,.*,3,human,human,/);
    expect(history.at(-1)).toMatch(/^1,/);
    expect((await ask(routes.getRulesHistory, { params: collapse })).defaults.par[LEVEL]).toBe(6);
  });

  it('keeps what was observed when the level is downloaded and uploaded again', async () => {
    const observed = async () =>
      (await ask(routes.getRulesHistory, { params: collapse })).items[0].prediction.figures[0].observed;
    const before = await observed();
    const { body } = await server.http('GET', `/levels/collapse/${LEVEL}`, { token: DESIGNER_TOKEN });
    expect((await server.http('POST', '/levels/collapse', { token: DESIGNER_TOKEN, body })).status).toBe(201);
    expect([await observed(), before.n]).toEqual([before, 3]);
  });

  it('leads from an achievement to the match that earned it for each player', async () => {
    const { sections } = await ask(routes.getAchievementAnalytics);
    const [solved, merged] = sections.find(({ key }: any) => key === 'collapse').charts[0].bars;
    const earners = (await behind(solved.slice)).map(({ players }: any) => players[0].id);
    expect([earners.length, new Set(earners).size, solved.value]).toEqual([32, 32, 32 / 43]);
    expect(merged.slice).toBeUndefined();
  });

  it('splits stars by rules version', async () => {
    const { matches, players, sections } = await ask(routes.getBonuses, { params: collapse });
    expect([matches, players]).toEqual([44, 43]);
    expect(sections[0].figures).toMatchObject([
      { value: 1 / 3, n: 3 },
      { value: 7 / 41, n: 41, players: 40 },
    ]);
    for (const { value, slice } of sections[0].charts.flatMap((chart: any) => chart.bars.slice(0, 4))) {
      expect(await behind(slice)).toHaveLength(value);
    }
  });

  it('holds an open attempt as pending, fails it once idle, and judges it again when it ends', async () => {
    const player = await server.player();
    const match = await player.start('collapse', { level: LEVEL });
    const failures = async () =>
      firstLevel().then(({ players, pending, left, difficulty }) => ({
        players,
        pending,
        left,
        failed: Math.round(difficulty * players),
      }));
    clock.advance(30 * MINUTE - 1);
    expect(await failures()).toEqual({ players: 43, pending: 1, left: 11, failed: 14 });
    clock.advance(1);
    expect(await failures()).toEqual({ players: 44, pending: 0, left: 12, failed: 15 });
    for (const y of PAIRS.keys()) await player.send(match, { type: 'push', x: 0, y, direction: 'right' });
    expect(await failures()).toEqual({ players: 44, pending: 0, left: 11, failed: 14 });
  });

  it('shows openings, the push that loses a level, merges and gates, each with its matches', async () => {
    await publishLevel(drawnLevel('w2_01', 3, ['R...B', '.....', 'Y.Y.P']));
    await publish({ unlockStars: { 2: 3 } });
    const lines = [
      [[0, 0, 'down']],
      [[0, 0, 'down']],
      [
        [0, 0, 'right'],
        [4, 0, 'down'],
        [0, 2, 'right'],
      ],
    ] as const;
    for (const [index, line] of lines.entries()) {
      const { player } = played[index]!;
      const match = await player.start('collapse', { level: 'w2_01' });
      for (const [x, y, direction] of line) await player.send(match, { type: 'push', x, y, direction });
      if (line.length === 1) await player.send(match, { type: 'quit' });
    }

    const { attempts, openings, fatalMoves } = await ask(routes.getCommonMoves, { params: { id: 'w2_01' } });
    const losing = { push: { x: 0, y: 0, direction: 'down' }, attempts: 2, solved: 0 };
    expect(attempts).toBe(3);
    expect(openings).toMatchObject([losing, { push: { direction: 'right' }, attempts: 1, solved: 1 }]);
    expect(fatalMoves).toMatchObject([losing]);
    for (const move of [...openings, ...fatalMoves]) expect(await behind(move.slice)).toHaveLength(move.attempts);

    const [, merges, gates] = (await ask(routes.getBonuses, { params: collapse })).sections;
    expect(merges.figures.map(({ value }: any) => value)).toEqual([1, 2, 0]);
    expect(await behind(merges.figures[1].slice)).toHaveLength(2);
    expect(gates.figures[0]).toMatchObject({ key: 'gate:2', value: 35 / 44, n: 44 });
    expect(gates.charts[0].bars.map(({ value }: any) => value)).toEqual([9, 24, 11]);
    for (const { value, slice } of gates.charts[0].bars) {
      expect(new Set((await behind(slice)).map(({ players }: any) => players[0].id)).size).toBe(value);
    }
  });

  it('flags a spike among easy neighbours', async () => {
    for (const id of ['w1_02', 'w1_03'])
      await publishLevel(drawnLevel(id, 2, ['RR.', '...', id === 'w1_02' ? '...' : 'B.B']));
    const newcomers = await Promise.all([1, 2].map(() => server.player()));
    await Promise.all(newcomers.map((player) => solvePairs(player, LEVEL, 6)));
    await Promise.all(
      [...newcomers, ...played.flatMap(({ player, moves }) => (moves === null ? [] : player))].map(async (player) => {
        await player.send(await player.start('collapse', { level: 'w1_02' }), {
          type: 'push',
          x: 0,
          y: 0,
          direction: 'right',
        });
        await quit(player, 'w1_03');
      }),
    );
    const { items } = await ask(routes.getDifficulty, { params: collapse });
    expect(items.flatMap(({ level, spike }: any) => (spike ? level : []))).toEqual(['w1_03']);
    expect((await ask(routes.getLevelAnalytics, { params: { ...collapse, id: 'w1_03' } })).summary).toEqual(items[2]);
    expect((await ask(routes.getAttention, { params: collapse })).items[0]).toMatchObject({
      kind: 'spike',
      level: 'w1_03',
    });
  });

  it('says in a table what it was filtered by', async () => {
    const filter = { from: '2026-01-01', to: '2026-02-01', rulesVersion: '1', target: '0.4', level: LEVEL };
    const path = `/analytics/collapse/par?format=csv&${new URLSearchParams(filter)}`;
    const { text } = await server.http('GET', path, { token: DESIGNER_TOKEN });
    expect(parse(text, { bom: true, columns: true })[0]).toMatchObject({ ...filter, population: 'human' });
  });

  it('gives every average an interval', async () => {
    const level = await ask(routes.getLevelAnalytics, { params: { ...collapse, id: LEVEL } });
    const stars = (await preview({ twoStarSlack: 0 })).figures.find(({ key }: any) => key === 'mean-stars');
    const { items } = await ask(routes.getRulesHistory, { params: collapse });
    const { observed } = items[0].prediction.figures.find(({ key }: any) => key === 'mean-stars');
    for (const { value, low, high } of [...level.figures, stars.before, stars.after, observed]) {
      expect([low <= value, value <= high]).toEqual([true, true]);
    }
    expect(stars.after.high - stars.after.low).toBeGreaterThan(0.1);
  });

  it.each([
    { cursor: Buffer.from('[1,"a\\u0000"]').toString('base64url') },
    { ...collapse, slice: 'first:level=a%00&board=b&group=counted' },
    { level: 'a\0' },
  ])('refuses a NUL in %j', async (query) => {
    await expect(ask(routes.listMatches, { query })).rejects.toMatchObject({ status: 400 });
  });

  it('starts a new sample for a new board, and keeps the funnel', async () => {
    const { reached, cleared, left } = await firstLevel();
    await publishLevel(drawnLevel(LEVEL, 6, PAIRS, { title: 'The same board' }));
    expect((await firstLevel()).players).toBe(46);
    await publishLevel(drawnLevel(LEVEL, 1, ['R.R', '...', '...']));
    expect(await firstLevel()).toMatchObject({ players: 0, pending: 0, reached, cleared, left });
    expect((await preview({ par: { [LEVEL]: 20 } })).changedMatches).toBe(0);

    // One who cleared the old board has not left by quitting the new one, and one who had left now clears it.
    await quit(played[0]!.player, LEVEL);
    const { player } = played[38]!;
    await player.send(await player.start('collapse', { level: LEVEL }), {
      type: 'push',
      x: 0,
      y: 0,
      direction: 'right',
    });
    expect(await firstLevel()).toMatchObject({ players: 2, reached, cleared: cleared + 1, left: left - 1 });
    const { figures } = await ask(routes.getLevelAnalytics, { params: { ...collapse, id: LEVEL } });
    expect([(await behind(figures[1].slice)).length, (await behind(figures[2].slice)).length]).toEqual([
      cleared + 1,
      left - 1,
    ]);
  });

  return { server: () => server };
}
