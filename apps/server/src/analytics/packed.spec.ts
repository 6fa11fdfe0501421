import { pack, unpack } from './packed';

it('reads rows that were joined with commas as one list', () => {
  const rows = [['a,"b"', null, [1, 2]], [3]];
  expect(unpack(rows.map(pack).join())).toEqual(rows.flat());
  expect(unpack(null)).toEqual([]);
});
