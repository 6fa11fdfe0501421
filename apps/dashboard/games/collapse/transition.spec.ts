import { boardAfter, push } from '#engines/collapse/push';
import { boardFrom } from '../../../../test/support/collapse';
import { pushMs, transitionBetween } from './transition';

const board = boardFrom('R..R/..../YB..');
const after = (move) => boardAfter(board, push(board, move));

test('either block may have made a cancel, and the mover settles which', () => {
  const cancelled = after({ x: 0, y: 0, direction: 'right' });
  expect(transitionBetween(board, cancelled, 1).events[0].direction).toBe('right');
  expect(transitionBetween(board, cancelled, 2).events[0].direction).toBe('left');
});

test('a merge takes 0.35 s, and is recognised backwards too', () => {
  const merged = after({ x: 0, y: 2, direction: 'right' });
  const { events, backwards } = transitionBetween(merged, board, undefined);
  expect({ backwards, made: events[1] }).toMatchObject({ backwards: true, made: { color: 'green' } });
  expect(pushMs(events)).toBe(350);
});

test('boards that are further apart have no transition', () => {
  expect(transitionBetween(board, { ...board, blocks: [] }, 1)).toBeNull();
});
