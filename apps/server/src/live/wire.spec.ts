import fc from 'fast-check';
import ws from 'ws';
import { textMessages } from './wire';

/** What the client side of `ws` makes of the bytes. */
function received(bytes: Buffer) {
  const messages: string[] = [];
  const receiver = new (ws as any).Receiver({ isServer: false });
  receiver.on('message', (data: Buffer, isBinary: boolean) => messages.push(isBinary ? 'binary' : String(data)));
  receiver.write(bytes);
  return messages;
}

it.each([
  [0, 2],
  [125, 2],
  [126, 4],
  [65_535, 4],
  [65_536, 10],
])('gives %i bytes the shortest header that holds their length', (length, header) => {
  const texts = ['a'.repeat(length), 'next'];
  expect(textMessages(texts.slice(0, 1))).toHaveLength(header + length);
  expect(received(textMessages(texts))).toEqual(texts);
});

it('counts bytes, not characters', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'grapheme', maxLength: 90, size: 'max' })), (texts) => {
      expect(received(textMessages(texts))).toEqual(texts);
    }),
  );
});
