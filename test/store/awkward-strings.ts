import fc from 'fast-check';
import { appendTo, newStream } from '../support/appends';

/** What JSON escapes, and text that only looks like an escape. */
const PIECES = [
  '\\',
  '\\\\',
  '"',
  'u',
  '\\u',
  '0000',
  'd8',
  'dc00',
  'D83D',
  '005c',
  'x',
  '\0',
  '\n',
  '\ud83d',
  '\ude00',
  'é',
];

const awkward = fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1 });

/** Appends that hold an awkward string as their `commandId` and in their data. */
export function awkwardAppends() {
  return ['C:\\ud8x', '\\u0000', '\\\0', ...fc.sample(awkward, 500)].map((text) => ({
    text,
    append: { ...appendTo(newStream(), 0, 1, { text, keyed: { [text]: 1 } }), commandId: text },
  }));
}
