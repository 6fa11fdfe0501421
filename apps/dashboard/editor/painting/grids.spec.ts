import { cleared, resized } from './grids';

const grid = (text: string) => text.split('/').map((row) => [...row]);

it.each([
  ['a../..b', 4, 3, 'a.../..b./....'],
  ['a../..b', 2, 2, 'a./..'],
  ['####/#ab#/####', 5, 4, '#####/#ab.#/#...#/#####'],
  ['####/#ab#/####', 3, 3, '###/#a#/###'],
])('resizes %s to %i by %i', (before, width, height, after) => {
  expect(resized(grid(before), { width, height }, '.')).toEqual(grid(after));
});

it.each([
  ['.###/#ab#/####', '####/#..#/####'],
  ['a.#/.b./...', '.../.../...'],
])('clears %s', (before, after) => expect(cleared(grid(before), '.')).toEqual(grid(after)));
