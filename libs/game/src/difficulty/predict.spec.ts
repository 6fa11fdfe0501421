import { z } from 'zod';
import { puzzle } from '../kit/puzzle/puzzle';
import { seededRandom } from '../random';
import { unwrap } from '../refusal';
import { bottlenecks, traps, walkLength, wastedSearch } from './measures';
import { scoreGraph } from './predict';
import { explore } from './region';

const carryOn = () => {};

/** From `s` to `g`. Each letter lists those that it leads to. */
const drawn = (edges: Record<string, string>, bounds: Record<string, number> = {}) => ({
  start: 's',
  key: (state: string) => state,
  successors: (state: string) => [...(edges[state] ?? '')],
  solved: (state: string) => state === 'g',
  lowerBound: (state: string) => bounds[state] ?? 0,
});
const regionOf = (...drawing: Parameters<typeof drawn>) => explore(drawn(...drawing), [], 1000, carryOn);

describe('the measures', () => {
  it('count a step as less of a bottleneck, the more ways lead past it', () => {
    expect(bottlenecks(regionOf({ s: 'a', a: 'b', b: 'g' }))).toBe(3);
    expect(bottlenecks(regionOf({ s: 'ac', a: 'b', c: 'b', b: 'g' }))).toBe(2.5);
  });

  it('count as traps the moves with no way back, however long they go on', () => {
    expect(traps(regionOf({ s: 'ax', a: 'gsxy', x: 'y', y: 'x' }))).toBe(1 / 2 + 2 / 4);
    expect(traps(regionOf({ s: 'ax', a: 'gsxy', x: 'y', y: 's' }))).toBe(0);
  });

  it('do not take the edge of the region for a trap', () => {
    const graph = drawn({ s: 'ax', a: 'g', x: 'y', y: 'z', z: 'g' });
    const region = explore(graph, ['a', 'g'], 7, carryOn);
    expect(region.map(({ next }) => next !== null)).toEqual([true, true, true, true, false]);
    expect(traps(region)).toBe(0);
  });

  it('walk around dead ends, and are held up by detours', () => {
    const walk = (edges: Record<string, string>) => walkLength(regionOf(edges), seededRandom(0), carryOn);
    expect(walk({ s: 'ax', a: 'xg' })).toBeCloseTo(2);
    expect(walk({ s: 'abcdef', a: 'g', b: 's', c: 's', d: 's', e: 's', f: 's' })).toBeGreaterThan(2.2);
  });

  it('find more search wasted where the lower bound leads astray', () => {
    const edges = { s: 'ax', a: 'g', x: 'y', y: 'z' };
    const wasted = (bounds: Record<string, number>) => wastedSearch(regionOf(edges, bounds), seededRandom(0), carryOn);
    expect([wasted({ x: 9 }), wasted({ a: 9 })]).toEqual([expect.closeTo(2 / 3), expect.closeTo(5 / 3)]);
  });
});

describe('a graph without end', () => {
  const endless = (goal: number, successors = (state: number) => [2 * state, 2 * state + 1]) => ({
    start: 1,
    key: String,
    successors,
    solved: (state: number) => state === goal,
  });

  it('is scored within the budget, and as harder when no solution is in sight', () => {
    let expanded = 0;
    const counted = (state: number) => (expanded++, [2 * state, 2 * state + 1]);
    const lost = scoreGraph(endless(-1, counted), [], carryOn);
    expect(expanded).toBe(6000);
    expect(lost).toBeGreaterThan(scoreGraph(endless(8), [2, 4, 8], carryOn));
    expect(lost).toBeLessThan(Infinity);
  });

  it('is left as soon as the checkpoint throws', () => {
    const successors = jest.fn((state: number) => [state + 1]);
    const leave = () => {
      if (successors.mock.calls.length === 3) throw new Error('Nobody waits.');
    };
    expect(() => scoreGraph(endless(-1, successors), [], leave)).toThrow('Nobody waits.');
    expect(successors).toHaveBeenCalledTimes(3);
  });
});

describe("a kit's level", () => {
  const countdown = (parts: object) =>
    puzzle({
      id: 'countdown',
      title: 'Countdown',
      level: z.object({ from: z.int() }),
      setup: ({ from }) => ({ left: from }),
      moves: { take: { input: z.object({ by: z.int() }), play: ({ left }, { by }) => ({ left: left - by }) } },
      legalMoves: ({ left }) => [1, 2].filter((by) => by <= left).map((by) => ({ type: 'take' as const, by })),
      solved: ({ left }) => left === 0,
      ...parts,
    });
  const forecasts = (parts: object, solves = true) => {
    const { levels } = countdown(parts);
    const files = [{ name: 'levels.json', text: '[{"from": 2}, {"from": 9}]' }];
    return unwrap(levels.read(files, [], { solves: () => solves })).levels.map((each) => levels.predict(each, carryOn));
  };
  const roll = {
    input: z.object({ by: z.int() }),
    play: ({ left }, { by }, { random }) => ({ left: left - random.below(by + 1) }),
  };

  it.each([
    ['with an optimum', {}, [1, 5]],
    ['that is dealt at random', { setup: ({ from }, { random }) => ({ left: from + random.below(2) }) }, [null, null]],
    ['with chance in its moves', { moves: { take: roll } }, [null, null]],
    ['with a view', { view: () => ({}) }, [null, null]],
  ])('%s scores higher when it is longer, and the same each time', (_, parts, baselines) => {
    const [short, long] = forecasts(parts);
    expect(long.score).toBeGreaterThan(short.score);
    expect([short.baseline, long.baseline]).toEqual(baselines);
    expect(forecasts(parts)).toEqual([short, long]);
  });

  it('that was taken unsolved scores the same, with no baseline', () => {
    expect(forecasts({}, false)).toEqual(forecasts({}).map(({ score }) => ({ score, baseline: null })));
  });

  it('scores higher where a move can fail it', () => {
    expect(forecasts({ failed: ({ left }) => left === 4 })[1].score).toBeGreaterThan(forecasts({})[1].score);
  });

  it('has no score without legal moves', () => {
    expect(forecasts({ legalMoves: undefined })).toEqual([null, null]);
  });
});
