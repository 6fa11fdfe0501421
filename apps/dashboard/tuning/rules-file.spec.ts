import { readRulesFile, writeRulesFile } from './rules-file';

const rules = { par: { w1_03: 5 }, twoStarSlack: 2 };
const version = { version: 2, note: '', publishedAt: '2026-01-01T00:00:00.000Z', rules, changes: {} };
const exported = writeRulesFile('collapse', version);
const read = (text: string) => readRulesFile('collapse', { name: 'rules.json', text });

it.each([
  ['an export', exported],
  ['one saved on Windows', `\uFEFF${exported.replaceAll('\n', '\r\n')}`],
  ['one whose game was retyped', exported.replace('"collapse"', '" Collapse "')],
  ["the API's answer", JSON.stringify(version)],
  ['bare rules', JSON.stringify(rules)],
])('reads %s', (_, text) => {
  expect(read(text)).toEqual(rules);
});

it.each([
  [exported.slice(0, 40), /not valid JSON/],
  ['[]', /holds no rules/],
  [writeRulesFile('wordplay', version), /rules of wordplay/],
])('refuses file %# with the reason', (text, reason) => {
  expect(() => read(text)).toThrow(reason);
});
