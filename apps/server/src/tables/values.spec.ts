import { Ambiguity } from './convention';
import { BadValue } from './faults';
import { readPlayerId, readPosted } from './posted';
import { valueReaders } from './values';

const read = (field, cell, options = {}, delimiter = ';') => valueReaders(options, delimiter)[field](cell);
const TEN = Date.parse('2026-03-04T10:00:00Z');

it('reads wins and losses', () => {
  const wins = [true, 1, 'TRUE', ' t ', '1', '1.0', 'Yes', 'win', 'won', 'success', 'WAHR'];
  const losses = [false, 0, 'False', 'f', '0', '0,0', 'no', 'loss', 'lost', 'failed', 'FAUX'];
  expect(wins.filter((cell) => read('won', cell) !== true)).toEqual([]);
  expect(losses.filter((cell) => read('won', cell) !== false)).toEqual([]);
});

it.each([
  ['2026-03-04T10:00:00Z', TEN],
  ['2026-03-04 10:00:00 UTC', TEN],
  ['2026-03-04 10:00', TEN],
  ['2026/3/4 10:00:00.1239', TEN + 123],
  ['2026-03-04 11:00:00,5+01', TEN + 500],
  ['2026-03-04T06:30:00-03:30', TEN],
  ['2026-03-04 10:00:00 +0000 UTC', TEN],
  ['2026-03-04 02:00:00 PST', TEN],
  ['2026-03-04 05:00:00.000 America/New_York', TEN],
  ['2026-03-04T11:00:00+01:00[Europe/Paris]', TEN],
  ['2026-03-29 03:30 Europe/Berlin', Date.parse('2026-03-29T01:30Z')],
  ['2025-10-26 02:30 Europe/Berlin', Date.parse('2025-10-26T00:30Z')],
  ['20260304T100000Z', TEN],
  [20260304, Date.parse('2026-03-04')],
  ['2024-02-29', Date.parse('2024-02-29')],
  ['Wed, 04 Mar 2026 10:00:00 GMT', TEN],
  ['Wed Mar 04 2026 11:00:00 GMT+0100 (Central European Standard Time)', TEN],
  ['March 4, 2026 at 10:00\u202fAM', TEN],
  ['04-Mar-26 10:00', TEN],
  ['25.03.2026 12:05 am', Date.parse('2026-03-25T00:05Z')],
  ['3/25/26 12:05 PM', Date.parse('2026-03-25T12:05Z')],
  ['03/03/2026', Date.parse('2026-03-03')],
  [1772618400, TEN],
  ['1772618400.123', TEN + 123],
  ['1772618400,123', TEN + 123],
  ['1,772,618,400', TEN],
  ['1772618400123.0', TEN + 123],
  ['1772618400123999', TEN + 123],
  ['1772618400123456789', TEN + 123],
  ['1.7e9', 1.7e12],
  ['1,772E+12', 1.772e12],
])('reads the time %j', (cell, time) => {
  expect(read('time', cell)).toBe(time);
});

it.each([
  ['time', '03/04/2026 10:00', { dateOrder: 'mdy' }, TEN],
  ['time', '04/03/2026 10:00', { dateOrder: 'dmy' }, TEN],
  ['time', '25/03/26', { dateOrder: 'dmy' }, Date.parse('2026-03-25')],
  ['moves', '1,250', { decimal: 'point' }, 1250],
  ['moves', '1.250', { decimal: 'comma' }, 1250],
  ['seconds', '1,250', { decimal: 'comma' }, 1.25],
  ['seconds', '1.250', { decimal: 'point' }, 1.25],
])('needs an option for the %s %j', (field, cell, options, value) => {
  expect(() => read(field, cell)).toThrow(Ambiguity);
  expect(read(field, cell, options)).toBe(value);
});

it('takes 1.234 seconds at its word between commas, unless the file has a decimal comma', () => {
  expect(read('seconds', '1.234', {}, ',')).toBe(1.234);
  expect(() => read('seconds', '1,234', {}, ',')).toThrow(Ambiguity);
  expect(() => read('moves', '1.000', {}, ',')).toThrow(Ambiguity);
  expect(() => ['1.234', '1,5'].map(valueReaders({}, ',').seconds)).toThrow(Ambiguity);
  expect(() => ['1,5', '1.234'].map(valueReaders({}, ',').seconds)).toThrow(Ambiguity);
});

it.each([
  ['moves', '12.0', 12],
  ['moves', '-0', 0],
  ['moves', '1\u202f250', 1250],
  ['moves', '1.250E+03', 1250],
  ['moves', 100_000, 100_000],
  ['seconds', '0,125', 0.125],
  ['seconds', '.5', 0.5],
  ['seconds', '1.834,5', 1834.5],
  ['seconds', '1,834.5', 1834.5],
  ['seconds', '01:02:03.25', 3723.25],
  ['player', ' 007 ', '007'],
  ['player', 'NA', 'NA'],
  ['player', '101.0', '101'],
  ['level', '1.0', '1'],
  ['level', '1.10', '1.10'],
  ['level', "'Tis", "'Tis"],
  ['id', 0, '0'],
])('reads the %s %j', (field, cell, value) => {
  expect(read(field, cell)).toBe(value);
});

it.each(['time', 'moves', 'seconds', 'id'])('takes the usual words for no %s', (field) => {
  const cells = [undefined, null, '', ' ', 'NULL', '\\N', 'NA', 'n/a', '#N/A', 'NaN', 'NaT', 'None', '-'];
  expect(cells.filter((cell) => read(field, cell) !== null)).toEqual([]);
});

it.each([
  ['won', ['', null, 2, -1, 'draw', 'NULL', [true]]],
  ['time', ['2026-02-29', '2026-13-01', '31/04/2026', '2026-03-04 24:00', '2026-03-04 10:60', '4 Mars 2026', 'soon']],
  ['time', ['2026-03-04 10:00 IST', '2026-03-04 10:00+25', '2026-03-04 10:00 No/Where', '2026-03-04 13:00 PM']],
  ['time', ['2026-03-29 02:30 Europe/Berlin', '1989-12-31', '0095-01-01', '9999-12-31', 0, -1, '46085.4', 9e10, true]],
  ['moves', [-1, '1.5', 100_001, '0x10', '1e999', '12 moves', '1,2,3', true, [1]]],
  ['seconds', ['-0.5', 2_592_001, 'Infinity', '1:23']],
  [
    'player',
    [
      '',
      ' ',
      null,
      'NULL',
      '\\N',
      'NaN',
      '#N/A',
      'undefined',
      'x'.repeat(201),
      'a\0',
      'a\nb',
      '\ud800',
      2 ** 53,
      '1.23457E+17',
      true,
    ],
  ],
  ['level', ['__proto__', 'constructor', '.', '..']],
])('refuses a bad %s (%#)', (field, cells) => {
  expect(cells.filter((cell) => !(read(field, cell) instanceof BadValue))).toEqual([]);
});

it('shows a value short, and without escape codes', () => {
  expect(read('won', `\x1b[2J${'x'.repeat(99)}`).detail).toMatch(/^"\uFFFD\[2Jx{56}…" is neither/);
});

describe('a post', () => {
  const good = { player: 7, level: 1, won: true };

  it.each([
    [{ won: 'maybe' }, /^results\[1\]\.won: "maybe"/],
    [{ player: 2 ** 60 }, /^results\[1\]\.player: .*as a string/],
    [{ time: '03/04/2026' }, /^results\[1\]\.time: .*ISO 8601/],
    [{ moves: '1,250' }, /^results\[1\]\.moves: .*JSON number/],
  ])('names the fault of %j', (fault, message) => {
    const expected = expect.objectContaining({ code: 'invalid-body', message: expect.stringMatching(message) });
    expect(() => readPosted([good, { ...good, ...fault }])).toThrow(expected);
  });

  it('spells a player as a file does', () => {
    expect([7, ' 007 '].map(readPlayerId)).toEqual(['7', '007']);
    expect(() => readPlayerId(' ')).toThrow('empty');
  });
});
