import { asTable } from '../http/csv';
import { readPars } from './read-pars';

const read = (file) => readPars(Buffer.from(file));

it.each([
  'Our pars\n\nPAR; Level ;note\r\n12,0;007;\r\n;2;\r\n9;7;\r\n9;7;again\r\n',
  '{"level":2}\n{"level":"007","par":12}\n{"par":"9","level":7}',
])('reads pars, and leaves out the empty ones (%#)', async (file) => {
  expect(await read(file)).toEqual({ '007': 12, 7: 9 });
});

it('reads our own download', async () => {
  const levels = ['=1+1', '-1', '+x', '@home', '＝x', "'Tis", 'a;b', '"a", b', '"a"', 'level'];
  const rows = levels.map((level, at) => ({ level, title: level, par: at + 1, recommended: 50 }));
  const reply: any = { type: () => reply, header: () => reply };
  const file = asTable({ reply, query: { format: 'csv' } }, 'pars', { asOf: '2026-03-04', population: 'human' }, rows);
  expect(await read(file)).toEqual(Object.fromEntries(rows.map(({ level, par }) => [level, par])));
});

it.each([
  ['level,best\n1,2\n', 'missing-column', /no column for par.*"best"/],
  ['level,par\n1,2\n1,3\n', 'invalid-file', /^Line 3 gives "1" a par of 3, but an earlier line gives it 2/],
  ['level,par\n1,0\n', 'invalid-file', /^Line 2, column "par": "0" is not a whole number from 1 to 100000/],
  ['level,par\n1,2.5\n', 'invalid-file', /"2.5" is not a whole number/],
  ['level,par\n1,2,5\n', 'invalid-file', /^Line 2: It has 3 cells/],
  ['level,par\n__proto__,2\n', 'invalid-file', /^Line 2, column "level".*reserved/],
  ['level;par\n1;1.250\n', 'ambiguous-number', /^Line 2.*digits alone/],
  [`level,par\n${'1,2\n'.repeat(10_001)}`, 'invalid-file', /more than 10000 rows/],
])('refuses a file (%#)', async (file, code, message) => {
  await expect(read(file)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});
