import fc from 'fast-check';
import { pack, unpack, unpackNumbers } from './packed';

it('reads rows that were joined with commas as one list', () => {
  const rows = [['a,"b"', null, [1, 2]], [3]];
  expect(unpack(rows.map(pack).join())).toEqual(rows.flat());
  expect(unpack(null)).toEqual([]);
});

it('reads whole numbers as `unpack` does', () => {
  fc.assert(
    fc.property(fc.array(fc.option(fc.oneof(fc.nat(9), fc.maxSafeNat()))), (values) => {
      expect([...unpackNumbers(pack(values))]).toEqual(values.map((value) => value ?? NaN));
    }),
  );
});
