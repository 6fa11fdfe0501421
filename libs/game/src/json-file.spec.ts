import fc from 'fast-check';
import { parseJsonFile } from './json-file';

const parse = (text: string) => parseJsonFile({ name: 'a.json', text }, 'bad');

test.each([
  ['{\n  "par": 3\n  "id": 1\n}', 'is not valid JSON: at line 3, column 3, a comma is missing.'],
  [
    '\uFEFF\r\n\r\n{"a": [1,\r\n]}',
    'is not valid JSON: at line 4, column 1, a value is missing, or a comma is left over.',
  ],
  ['{\r// mine\r}', 'is not valid JSON: at line 2, column 1, comments are not allowed.'],
  ['{\n"a": True}', 'is not valid JSON: at line 2, column 6, "True" cannot stand here.'],
  ['{"a":\u00a01}', 'is not valid JSON: at line 1, column 6, "<U+00A0>1" cannot stand here.'],
  ['{"a": {\n"b": 1}', 'is not valid JSON: at line 2, column 8, a closing } is missing.'],
  [' \n', 'is not valid JSON: it is empty.'],
  [
    '{"a": [{"par": 1,\n"p\\u0061r": 2}]}',
    'has the key "par" twice: at line 1, column 9 and at line 2, column 1. Keep one.',
  ],
  ['['.repeat(500_000), 'is nested more than 100 deep at line 1, column 101.'],
  [`"${'\\n'.repeat(10_000_001)}"`, 'holds more than 10000000 backslashes. Split it into smaller files.'],
])('fault %# is named with its line', (text, detail) => {
  expect(parse(text)).toEqual({ ok: false, kind: 'invalid', code: 'bad', detail: `a.json ${detail}` });
});

test('one key may stand in several objects, and in text', () => {
  const value = { a: { a: 1 }, b: [{ a: 2 }, { a: '"a": "a":' }] };
  expect(parse(JSON.stringify(value))).toEqual({ ok: true, value });
});

test('a damaged file is refused exactly when JSON.parse refuses it', () => {
  const marks = fc.constantFrom(...'{}[]:,"\\/*-+.0eu \t\n\v\0\u00a0\u2028', '');
  fc.assert(
    fc.property(fc.json({ maxDepth: 3 }), fc.nat(), marks, fc.nat(1), (json, place, mark, cut) => {
      const at = place % json.length;
      const text = json.slice(0, at) + mark + json.slice(at + cut);
      const result = parse(text);
      if (result.ok) expect(result.value).toEqual(JSON.parse(text.trim()));
      else if (!result.detail.includes('twice')) expect(() => JSON.parse(text.trim())).toThrow();
    }),
    { numRuns: 5000 },
  );
});
