import { describeFact, describeMove } from './words';

it.each([
  [{ type: 'addOne' }, 'Add one'],
  [{ type: 'push', direction: 'left' }, 'Push left'],
  [{ type: 'press', cell: 4 }, 'Press cell 4'],
  [{ type: 'bid', bid: 1 / 3 }, 'Bid 0.333'],
  [
    { type: 'play', card: { suit: 'Hearts', faceUp: true }, on: [] },
    'Play: card (suit Hearts, face up yes), on (none)',
  ],
])('words the move %j', (move, words) => {
  expect(describeMove(move)).toBe(words);
});

it('names every field of a fact', () => {
  const fact = { type: 'RoundWon', suit: 'hearts' };
  expect(describeFact(fact)).toBe('Round won: suit hearts');
});
