import fc from 'fast-check';
import { applyChange, changeBetween, deepFreeze, NotJson } from './change';

const stored = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));
const bytes = (before: unknown, after: unknown) => JSON.stringify(changeBetween(before, after)).length;
const range = (length: number) => Array.from({ length }, (_, index) => index);

function expectRoundTrip(before: unknown, after: unknown) {
  const change = stored(changeBetween(deepFreeze(before), after));
  expect(stored(applyChange(before, change))).toEqual(after);
}

describe('a stored change', () => {
  it('turns any state into any other, and leaves the first as it was', () => {
    fc.assert(fc.property(fc.jsonValue(), fc.jsonValue(), (one, other) => expectRoundTrip(stored(one), stored(other))));
  });

  it('does so for lists and texts that are alike', () => {
    const edits = fc.array(fc.tuple(fc.nat(120), fc.nat(2), fc.array(fc.nat(9), { maxLength: 2 })), { maxLength: 8 });
    const property = fc.property(fc.array(fc.nat(9), { minLength: 100, maxLength: 120 }), edits, (list, splices) => {
      const edited = splices.reduce((each, [at, removed, added]) => each.toSpliced(at, removed, ...added), list);
      expectRoundTrip({ list }, { list: edited });
      expectRoundTrip(list.join(''), edited.join(''));
      expectRoundTrip(
        list.map((value) => ({ value })),
        edited.map((value) => ({ value })),
      );
    });
    fc.assert(property);
  });

  it('takes any name for a field', () => {
    const odd = JSON.parse('{"__proto__": {"a": 1}, "constructor": 2}');
    expect(JSON.stringify(applyChange({}, changeBetween({}, odd)))).toBe('{"__proto__":{"a":1},"constructor":2}');
    expect(applyChange(odd, changeBetween(odd, {}))).toEqual({});
  });

  it.each<[string, (list: number[]) => unknown]>([
    ['one cell', (list) => list.with(list.length / 2, -1)],
    ['a card off the top', (list) => list.slice(1)],
    ['a card from the middle', (list) => list.toSpliced(list.length / 2, 1)],
    ['a queue that moves up', (list) => [...list.slice(1), -1]],
  ])('is small for %s, however long the list', (_, edit) => {
    const list = range(10_000);
    expect(bytes({ list }, { list: edit(list) })).toBeLessThan(60);
  });

  it('is small for a state that was copied whole, and for a long text', () => {
    const grid = range(100).map(() => range(100).map((value) => ({ value })));
    const copy = stored(grid);
    copy[50]![50]!.value = -1;
    expect(changeBetween({ grid }, { grid: copy })).toEqual([[['grid', 50, 50, 'value'], -1]]);
    const text = '.'.repeat(10_000);
    expect(bytes(text, `.x${text.slice(4)}y.`)).toBeLessThan(40);
  });

  it.each([
    [{ seen: new Set() }, 'state.seen is a Set'],
    [{ list: [1, NaN] }, 'state.list.1 is NaN'],
    [{ list: [1, undefined] }, 'state.list.1 is undefined'],
    [{ at: { when: new Date(0) } }, 'state.at.when is a Date'],
    [{ next: () => 1 }, 'state.next is a function'],
  ])('names what is not JSON', (after, words) => {
    expect(() => changeBetween({ list: [1, 2] }, after)).toThrow(new NotJson(`${words}, which is not JSON.`));
  });

  it('takes an undefined field for an absent one', () => {
    expect(changeBetween({ a: 1 }, { a: undefined, b: undefined })).toEqual([[['a']]]);
  });
});
