import fc from 'fast-check';
import { applyPatch, patchBetween } from './merge-patch';

it.each([
  [{ a: 1, b: 2 }, { a: 3 }, { a: 3, b: 2 }],
  [{ par: { one: 4, two: 5 } }, { par: { one: null, three: 6 } }, { par: { two: 5, three: 6 } }],
  [{ list: [1, 2] }, { list: [3] }, { list: [3] }],
  [{ a: 1 }, { a: { b: null, c: 2 } }, { a: { c: 2 } }],
])('patches %j with %j', (target, patch, patched) => {
  expect(applyPatch(target, patch)).toEqual(patched);
});

it('treats __proto__ as an ordinary key', () => {
  const patched = applyPatch({}, JSON.parse('{"__proto__": {"polluted": 1}}'));
  expect([Object.keys(patched), patched.polluted]).toEqual([['__proto__'], undefined]);
});

it('finds the patch between any two sets of rules', () => {
  const key = fc.constantFrom('a', 'b', 'c');
  const rules = fc.dictionary(key, fc.oneof(fc.nat(3), fc.array(fc.nat(2)), fc.dictionary(key, fc.nat(3))));
  fc.assert(
    fc.property(rules, rules, (before, after) => {
      expect(applyPatch(before, patchBetween(before, after))).toEqual(after);
      expect(patchBetween(after, after)).toEqual({});
    }),
  );
});
