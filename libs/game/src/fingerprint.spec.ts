import fc from 'fast-check';
import { fingerprintOf, versionIn } from './fingerprint';

const showingAll: any = { version: 3, view: (match) => match, show: (event) => event };
const of = (view: object, events = []) => fingerprintOf(showingAll, view, events);

test('is the same in every release, since it is stored', () => {
  expect(of({ rows: ['#.é', ''], at: [1, -2, 0.5], won: false, next: null }, [{ type: 'Moved' }])).toBe('3:9w7ox4');
});

test("names the game's version", () => {
  expect(versionIn(fingerprintOf({ ...showingAll, version: 12 }, {}, []))).toBe(12);
});

test('is the same for a view that has been through JSON, or has its keys in another order', () => {
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.anything()), (view) => {
      expect(of(JSON.parse(JSON.stringify(view)))).toBe(of(view));
      expect(of(Object.fromEntries(Object.entries(view).reverse()))).toBe(of(view));
    }),
  );
});

test('tells apart views that are nearly alike', () => {
  const values = [0, 1, -1, 0.1, 2 ** 32, '', '0', '1', 'null', null, true, false, [], {}, [0], [0, 0], [[]], [[0], 1]];
  const views = values.flatMap((a) => values.flatMap((b) => [{ a, b }, { a, c: b }, { list: [a, b] }]));
  expect(new Set(views.map((view) => of(view))).size).toBe(views.length);
});

test("takes in the events shown, but of a game with shapes only the view's state", () => {
  expect(of({}, [{ type: 'Moved' }])).not.toBe(of({}, [{ type: 'Passed' }]));
  const shaped = (view: object) => fingerprintOf({ ...showingAll, shapes: 'table' }, view, []);
  expect(shaped({ state: 1, added: true })).toBe(shaped({ state: 1 }));
  expect(shaped({ state: 2 })).not.toBe(shaped({ state: 1 }));
});
