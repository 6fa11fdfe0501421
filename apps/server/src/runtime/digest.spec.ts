import { digestOf } from './digest';

it('differs for every cell, command type and match', () => {
  const digests = ['one', 'two'].flatMap((match) =>
    ['reveal', 'bomb'].flatMap((type) =>
      Array.from({ length: 256 }, (_, cell) => digestOf(match, { type, row: cell >> 4, col: cell & 15 })),
    ),
  );
  expect(new Set(digests).size).toBe(1024);
});

it('stays what stored appends hold', () => {
  expect(digestOf('career', { type: 'claimGift' })).toBe('728164907844868675');
});
