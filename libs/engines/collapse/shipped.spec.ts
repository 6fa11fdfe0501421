import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unwrap } from '#game/refusal';
import { bestLine, breadthFirst, CONTENT, SHIPPED } from '../../../test/support/collapse';
import { isSecondary, SECONDARIES } from './board';
import { boardAfter, push } from './push';
import { readLevels } from './read-levels';

const fusion = SHIPPED.filter(({ world }) => world.id === 2);
const firstWith = (test: (color) => boolean) =>
  SHIPPED.find(({ board }) => board.blocks.some(({ color }) => test(color)));

test('the stored optima are what the solver proves, and no par is below one', () => {
  const folder = CONTENT;
  const files = (readdirSync(folder, { recursive: true }) as string[])
    .filter((name) => name.endsWith('.json'))
    .map((name) => ({ name, text: readFileSync(join(folder, name), 'utf8') }));
  const { levels, report } = unwrap(readLevels(files, []));
  expect(levels).toEqual(SHIPPED);
  expect(report).toHaveLength(22);
});

test('the worlds bring in their colours in order', () => {
  expect(SHIPPED.length - fusion.length).toBe(10);
  expect(fusion.map(({ title }) => title).join(', ')).toBe(
    'First Contact, Bound Together, The Third Color, Sun Stone, Color Theory, Triad, Inheritance, Reflection, ' +
      'Cascade, Chain Reaction, The Long Way, Prism',
  );
  expect(firstWith((color) => color === 'yellow').id).toBe('w2_03');
  expect(firstWith(isSecondary)).toBe(firstWith((color) => color === 'purple'));
  expect(firstWith(isSecondary).id).toBe('w2_07');
  expect(SHIPPED.filter(({ starsRequired }) => starsRequired !== null)).toMatchObject([
    { id: 'w2_12', starsRequired: 15 },
  ]);
});

test.each(SHIPPED)('$id has a hint and few enough blocks', ({ id, hints, board }) => {
  expect(hints.length).toBeGreaterThan(0);
  expect(board.blocks.length).toBeLessThanOrEqual(id === 'w2_12' ? 10 : 8);
});

test.each(fusion)('$id cannot be cleared without a merge', ({ board }) => {
  // Without merges blocks leave only in pairs of one colour, so an odd colour settles it. Otherwise, try every line.
  const oddColor = board.blocks.some(({ color }) => board.blocks.filter((block) => block.color === color).length % 2);
  expect(oddColor || breadthFirst(board, { mayMerge: false }) === null).toBe(true);
});

test('the finale needs all three merges', () => {
  let { board } = SHIPPED.at(-1);
  const made = new Set();
  for (const move of bestLine(board)) {
    const events = push(board, move);
    if (events[1]?.type === 'BlocksMerged') made.add(events[1].color);
    board = boardAfter(board, events);
  }
  expect(made).toEqual(new Set(SECONDARIES));
});
