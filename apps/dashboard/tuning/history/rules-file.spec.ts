import { readRulesFile, writeRulesFile } from './rules-file';

const rules = { par: { w1_03: 5 }, twoStarSlack: 2 };
const version = { version: 2, note: '', publishedAt: '2026-01-01T00:00:00.000Z', rules, changes: {} };
const exported = writeRulesFile('puzzle', version);
const read = (text: string, current: object = { par: {}, twoStarSlack: 0 }) =>
  readRulesFile('puzzle', { name: 'rules.json', text }, current);

it.each([
  ['an export', exported],
  ['one saved on Windows', `\uFEFF${exported.replaceAll('\n', '\r\n')}`],
  ['one whose game was retyped', exported.replace('"puzzle"', '" Puzzle "')],
  ["the API's answer", JSON.stringify(version)],
  ['bare rules', JSON.stringify(rules)],
  ['quoted numbers', '{"par": {"w1_03": "5"}, "twoStarSlack": " 2"}'],
  ['names in another case', '{"Par": {"w1_03": 5}, "twostarslack": 2}'],
])('reads %s', (_, text) => {
  expect(read(text)).toEqual({ rules, warnings: [] });
});

const tuned = { par: { w1_01: 4 }, twoStarSlack: 3 };

it.each([
  [{ twoStarSlack: 1 }, { par: { w1_01: 4 }, twoStarSlack: 1 }],
  [
    { game: 'puzzle', rules: { par: { w1_03: 5 } } },
    { par: { w1_01: 4, w1_03: 5 }, twoStarSlack: 3 },
  ],
  [{ par: { w1_01: null } }, { par: {}, twoStarSlack: 3 }],
  [version, rules],
  [
    { ...version, rules: { par: { w1_03: 5 } } },
    { par: { w1_01: 4, w1_03: 5 }, twoStarSlack: 3 },
  ],
  [
    { ...version, rules: { twoStarSlack: 1 } },
    { par: { w1_01: 4 }, twoStarSlack: 1 },
  ],
])('%j changes only what it names', (content, expected) => {
  expect(read(JSON.stringify(content), tuned).rules).toEqual(expected);
});

it('names the keys that it ignores', () => {
  expect(read(JSON.stringify({ effectiveAt: 'noon', rules: { twoStarSlack: 1, slack: 2 } })).warnings).toEqual([
    'rules.json: "effectiveAt" is no field of the rules; ignored.',
    'rules.json: "slack" is no field of the rules; ignored.',
  ]);
});

it.each([
  [exported.slice(0, 40), /not valid JSON/],
  ['[]', /holds no rules/],
  ['{"id": "w1_03", "par": 3}', /holds no rules: its “par”/],
  ['{"speedLevels": 5}', /holds no rules of this game/],
  [writeRulesFile('duel', version), /rules of duel/],
])('refuses file %# with the reason', (text, reason) => {
  expect(() => read(text)).toThrow(reason);
});
