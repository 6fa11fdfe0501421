import { wilson } from '#analytics/index';
import { BONUS_TYPES, toTenths } from '#engines/mineseeker/scoring';
import { minesLeft } from '#engines/mineseeker/view';
import { DAY } from '#game/time';
import { Projections } from '../../apps/server/src/projections/projections';
import { DESIGNER_TOKEN } from '../support/api';
import { ManualClock } from '../support/clock';
import { beginMatch } from '../support/mineseeker';
import { startTestServer, type TestServer } from '../support/server';

const clock = new ManualClock(Date.UTC(2026, 0, 15));
let server: TestServer;
/** The finished matches between people, each with its last view and its public events. */
const history = [];

async function ask(path: string, body?: object) {
  await server.app.get(Projections).caughtUp();
  return (await server.http(body ? 'POST' : 'GET', path, { token: DESIGNER_TOKEN, body })).body;
}

async function playOne(stopAtMines = Infinity) {
  const match = await beginMatch(await server.player(), await server.player());
  await match.playOn(() => 51 - minesLeft(match.view()) >= stopAtMines);
  if (match.view().turn) await match.send({ type: 'resign' });
  const { steps } = await server.visitor.replay<'mineseeker'>(match.id);
  return { id: match.id, view: match.view(), steps, events: steps.flatMap(({ events }) => events) };
}

const sum = (values: number[]) => values.reduce((a, b) => a + toTenths(b), 0) / 10;
const pointsOf = ({ view }) => sum([view.seats.red.bonusPoints, view.seats.blue.bonusPoints]);
const earned = ({ events }, type) => sum(events.map(({ bonuses }) => bonuses?.[type] ?? 0));
const idsOf = (matches) => matches.map(({ id }) => id).sort();
const behind = async (slice: string) =>
  idsOf((await ask(`/matches?game=mineseeker&population=human&slice=${encodeURIComponent(slice)}`)).items);

/** The mines left before each click that found one. */
const minesLeftAtHits = ({ steps }) =>
  steps.flatMap(({ events, view }) =>
    events[0]?.type === 'MineFound' ? [52 - view.seats.red.mines - view.seats.blue.mines] : [],
  );

beforeAll(async () => {
  server = await startTestServer({ clock });
  history.push(...(await Promise.all([0, 6, 15].map(playOne))));
  clock.advance(DAY);
  history.push(...(await Promise.all([Infinity, Infinity, Infinity].map(playOne))));

  const loner = await server.player();
  for (const opponent of ['bot', 'invite'] as const) {
    await loner.send(await loner.start('mineseeker', { opponent }), { type: 'resign' });
  }
  await beginMatch(loner, await server.player());
});
afterAll(() => server.stop());

test('every bar of the points counts the matches that it names, and leads to them', async () => {
  const { matches, players, sections } = await ask('/analytics/mineseeker/bonuses');
  expect([matches, players]).toEqual([6, 12]);
  const charts = sections.flatMap((section) => section.charts);
  const larger = (name) => (match) => Math.max(match.view.seats.red[name], match.view.seats.blue[name]);
  const measures = {
    total: pointsOf,
    chains: larger('chainBest'),
    reveals: larger('biggestReveal'),
    ...Object.fromEntries(BONUS_TYPES.map((type) => [type, (match) => earned(match, type)])),
  };
  for (const [key, measure] of Object.entries(measures)) {
    const { bars } = charts.find((chart) => chart.key === key);
    expect(sum(bars.map(({ value }) => value))).toBe(6);
    for (const { label, value, slice } of bars) {
      const [min, max = min] = label.split('–').map(Number);
      const expected = history.filter((match) => measure(match) >= min && measure(match) <= max);
      expect([key, label, value, slice ? await behind(slice) : []]).toEqual([
        key,
        label,
        expected.length,
        idsOf(expected),
      ]);
    }
  }

  const shares = charts.find(({ key }) => key === 'shares').bars;
  BONUS_TYPES.forEach((type, index) => {
    expect(shares[index].value).toBeCloseTo(
      sum(history.map((match) => earned(match, type))) / sum(history.map(pointsOf)),
    );
  });
  expect(charts.find(({ key }) => key === 'endings').bars.map(({ value }) => value)).toEqual([0.5, 0.5, 0, 0]);
  const starters = history.filter(({ view }) => view.winner === view.first).length;
  const figure = sections.flatMap(({ figures }) => figures).find(({ key }) => key === 'starterWins');
  expect(figure).toMatchObject({ value: starters / 6, n: 6, ...wilson(starters, 6) });
});

test.each([
  ['population=simulated', 1],
  ['population=playtest', 0],
  ['to=2026-01-15', 3],
  ['from=2026-01-16', 3],
  ['rulesVersion=9', 0],
])('%s counts %i matches', async (filter, matches) => {
  expect(await ask(`/analytics/mineseeker/bonuses?${filter}`)).toMatchObject({ matches });
});

test.each([
  ['endgameThreshold', 52, (match, value) => minesLeftAtHits(match).some((left) => left <= value)],
  [
    'safeCellMinimum',
    50,
    ({ events }, value) => events.some((e) => e.type === 'CellsOpened' && e.cells.length >= value),
  ],
])('a sweep of %s re-scores history at each of its %i values', async (rule, values, pays) => {
  const { curve, recommended } = await ask(`/analytics/mineseeker/threshold?rule=${rule}&target=0.5`);
  expect(curve).toHaveLength(values);
  for (const { threshold, value } of curve) expect(value).toBe(history.filter((m) => pays(m, threshold)).length / 6);
  const { threshold, slice } = curve.find(({ value }) => value > 0 && value < 1);
  expect(await behind(slice)).toEqual(idsOf(history.filter((match) => pays(match, threshold))));
  expect(recommended).toBeNull();
});

test('a preview of the same rules changes nothing, and one of the bomb rule is refused', async () => {
  const { before, after, ...rest } = await ask('/rules/mineseeker/preview', { changes: {} });
  expect(rest).toMatchObject({ matches: 6, changedMatches: 0, changed: [] });
  expect(before.bonusPoints).toBe(sum(history.map(pointsOf)));
  expect(after).toEqual(before);
  expect(await ask('/rules/mineseeker/preview', { changes: { bombDeficit: 3 } })).toMatchObject({
    code: 'needs-simulation',
  });
});

test('a preview equals what the same moves earn once it is published, and old matches keep their points', async () => {
  const original = (await ask('/rules/mineseeker')).rules;
  const changes = {
    endgameThreshold: 30,
    endgamePoints: 0.7,
    safeCellMinimum: 1,
    safeCellPoints: 0.1,
    blindHitPoints: 9.9,
  };
  const predicted = await ask('/rules/mineseeker/preview', { changes });
  const byHand = (match) =>
    sum([
      ...minesLeftAtHits(match).map((left) => (left <= 30 ? 0.7 : 0)),
      ...match.events.map(({ type, cells }) => (type === 'CellsOpened' ? cells.length / 10 : 0)),
      ...match.events.map(({ bonuses }) => (bonuses?.blindHit ? 9.9 : 0) + (bonuses?.edgeMine ?? 0)),
    ]);
  expect(predicted.after.bonusPoints).toBe(sum(history.map(byHand)));
  expect(idsOf(predicted.changed)).toEqual(idsOf(history.slice(1)));

  await ask('/rules/mineseeker', { baseVersion: 1, changes });
  const fresh = await playOne();
  const back = await ask('/rules/mineseeker/preview?rulesVersion=2', { changes: original });
  expect(back).toMatchObject({ matches: 1, before: { bonusPoints: pointsOf(fresh) } });
  expect(pointsOf(fresh)).toBe(byHand(fresh));
  expect((await server.visitor.match(history[5].id)).view).toEqual(history[5].view);

  const [{ prediction }] = (await ask('/rules/mineseeker/history?population=human')).items;
  const { observed } = prediction.figures.find(({ key }) => key === 'pointsPerMatch');
  expect(observed).toMatchObject({ value: pointsOf(fresh), n: 1 });

  const versionsPlayed = [1, 2];
  const bonuses = (query = '') => ask(`/analytics/mineseeker/bonuses${query}`);
  expect(await bonuses()).toMatchObject({ matches: 1, rulesVersion: 2, versionsPlayed });
  expect(await bonuses('?rulesVersion=1')).toMatchObject({ matches: history.length, rulesVersion: 1 });
  expect(await bonuses('?versions=all')).toMatchObject({ matches: history.length + 1, rulesVersion: null });
});

test.each(['', '&versions=all', '&from=2026-01-16'])(
  'Bonuses and Thresholds agree on a figure under the filter "%s"',
  async (filter) => {
    const { sections } = await ask(`/analytics/mineseeker/bonuses?population=human${filter}`);
    const figure = sections[1].figures.find(({ key }) => key === 'pays:endgameMine');
    const { curve, current } = await ask(`/analytics/mineseeker/threshold?rule=endgameThreshold${filter}`);
    const { value, n, low, high } = curve.find(({ threshold }) => threshold === current);
    expect(figure).toMatchObject({ value, n, low, high });
    if (filter === '') expect([figure.n, figure.played.n]).toEqual([history.length + 1, 1]);
  },
);

test('an older version is shown as it paid, with what Thresholds gives beside it', async () => {
  const { sections } = await ask('/analytics/mineseeker/bonuses?rulesVersion=1');
  const { curve, current } = await ask('/analytics/mineseeker/threshold?rule=safeCellMinimum&rulesVersion=1');
  const figure = sections[1].figures.find(({ key }) => key === 'pays:safeCell');
  expect((figure.rescored ?? figure).value).toBe(curve.find(({ threshold }) => threshold === current).value);
  const { before } = await ask('/rules/mineseeker/preview?rulesVersion=1', { changes: {} });
  expect(sections[0].figures[0]).toMatchObject({
    value: expect.closeTo(sum(history.map(pointsOf)) / history.length),
    rescored: { value: expect.closeTo(before.bonusPoints / history.length) },
  });
});
