import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { LIMITS } from '../settings/limits';
import { readPosted } from './posted';
import { previewFile } from './preview';
import { readResults } from './read-results';

const SAMPLE = readFileSync(join(__dirname, '../../../../test/support/attempts.csv'), 'utf8');
const ROWS = SAMPLE.slice(SAMPLE.indexOf('\n') + 1);
const NONE = { time: null, moves: null, seconds: null, id: null };

async function* chunks(file, size = Infinity) {
  const bytes = Buffer.from(file);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

async function read(file, options = {}, size?) {
  const batches = [];
  for await (const batch of readResults(chunks(file, size), options)) batches.push(batch);
  return { results: batches.flatMap((batch) => batch.results), badRows: batches.flatMap((batch) => batch.badRows) };
}

const refusal = (code, message) => ({ kind: 'invalid', code, message: expect.stringMatching(message) });
const delimited = (delimiter) => SAMPLE.replace(/"[^"]*"|,/g, (match) => (match === ',' ? delimiter : match));
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

describe('the sample', () => {
  let expected;
  beforeAll(async () => (expected = await read(SAMPLE)));

  it('gives its values', () => {
    const { results, badRows } = expected;
    expect(badRows).toEqual([]);
    expect(results).toHaveLength(40);
    expect(new Set(results.map(({ player }) => player)).size).toBe(8);
    expect(results[4]).toEqual({
      player: '007',
      level: 'Café, at night',
      won: true,
      time: Date.parse('2026-03-06T13:57:38Z'),
      moves: 14,
      seconds: 88.3,
      id: 'a005',
    });
    expect(results[17]).toMatchObject({ won: false, seconds: null });
  });

  it.each([
    ['semicolons and decimal commas', delimited(';').replaceAll('.', ',')],
    ['pipes', delimited('|')],
    ['padded cells', delimited(' , ')],
    ["Excel's Unicode text", utf16(delimited('\t').replaceAll('\n', '\r\n'))],
    ['UTF-16, big-endian', utf16(SAMPLE).swap16()],
    [
      'a line that names the delimiter',
      `\uFEFFsep=:\n${SAMPLE.replace(/"[^"]*"|[\d-]+T[\d:]+Z|,/g, (m) => (m === ',' ? ':' : m[0] === '"' ? m : `"${m}"`))}`,
    ],
    ['carriage returns', SAMPLE.replaceAll('\n', '\r')],
    ['no last line end', SAMPLE.trimEnd()],
    ['titles', `"Boxes" by player, level, and day\nExported,2026-03-18,,,,,\n\n${SAMPLE}`],
    ['empty rows', SAMPLE.replaceAll('\n', '\n\n,,,,,,\n  \n')],
    ['headers in other cases', `" Player ",LEVEL , Won,Time,Moves,Seconds,ID\n${ROWS}`],
    ['a delimiter after each row', `player,level,won,time,moves,seconds,id\n${ROWS.replaceAll('\n', ',\n')}`],
    ['a second header', SAMPLE.replace('\n7,1,', '\n\uFEFFPlayer,level,won,time,moves,seconds,id\n7,1,')],
    ['decomposed accents and hard spaces', SAMPLE.normalize('NFD').replaceAll(' ', '\u00a0')],
    ['gzip in two members', Buffer.concat([gzipSync(SAMPLE.slice(0, 999)), gzipSync(SAMPLE.slice(999))])],
  ])('is the same with %s', async (_, file) => {
    expect(await read(file, {}, 333)).toEqual(expected);
  });

  it.each([SAMPLE.replaceAll('\n', '\r\n'), utf16(SAMPLE), gzipSync(SAMPLE)])(
    'is the same byte by byte (%#)',
    async (file) => {
      expect(await read(file, {}, 1)).toEqual(expected);
    },
  );
});

describe('columns', () => {
  it('takes those asked for, and gives such a column to no other field', async () => {
    const options = { player: 'ID', level: 'stage', won: 'ok', time: '-' };
    const { results } = await read('id,level,Stage,ok,time\nu1,9,2,1,12.5\n', options);
    expect(results).toEqual([{ ...NONE, player: 'u1', level: '2', won: true }]);
  });

  it('names what is missing, with flags to try', async () => {
    await expect(read('User ID,level,ok,n_moves\nu1,1,1,9\n')).rejects.toMatchObject({
      code: 'missing-column',
      message:
        'There is no column for player, won. The headers are "User ID", "level", "ok", "n_moves". ' +
        'Try --column player="User ID" --column won=HEADER --column moves=n_moves',
    });
  });

  it.each([SAMPLE, '{"player":1,"level":1,"won":true}'])(
    'refuses an optional one that was asked for (%#)',
    async (file) => {
      await expect(read(file, { moves: 'steps' })).rejects.toMatchObject(
        refusal('missing-column', /moves \("steps"\)/),
      );
    },
  );

  it('follows the header of an appended file, and takes no row for one', async () => {
    const { results } = await read('player,level,won\nplayer,1,won\nlevel,player,won,moves\n2,u2,lost,5\n');
    expect(results).toEqual([
      { ...NONE, player: 'player', level: '1', won: true },
      { ...NONE, player: 'u2', level: '2', won: false, moves: 5 },
    ]);
  });
});

describe('bad rows', () => {
  it.each(['\n', '\r\n', '\r'])('have their true lines, ended by %j', async (end) => {
    const lines = ['Title', '', 'player,level,won,"a', 'note"', 'u1,1,1,"two', '', 'more"', '', 'u2,1,maybe,"x', 'y"'];
    const file = [...lines, ',,,', 'u3,1', 'u4,1,0,a,b', 'u5,1,0', 'u6,1,1,"5" disk', 'u7,1,0'].join(end);
    const { results, badRows } = await read(file, {}, 7);
    expect(results.map(({ player }) => player)).toEqual(['u1', 'u5', 'u6']);
    expect(badRows).toEqual([
      { line: 9, column: 'won', detail: expect.stringContaining('"maybe"') },
      { line: 12, column: 'won', detail: expect.stringContaining('empty') },
      { line: 13, column: null, detail: expect.stringContaining('5 cells, and the header has 4') },
      { line: 16, column: null, detail: expect.stringContaining('cut off') },
    ]);
  });

  it('have them far into a file, which comes in small batches from one chunk', async () => {
    const batches = [];
    for await (const batch of readResults(
      chunks(gzipSync(`player,level,won\n${'a,1,1\n\n'.repeat(15_000)}a,1,2\n`)),
      {},
    )) {
      batches.push(batch);
    }
    expect(Math.max(...batches.map(({ results }) => results.length))).toBe(2000);
    expect(batches.flatMap(({ badRows }) => badRows)).toMatchObject([{ line: 30_002 }]);
  });
});

describe('JSON Lines', () => {
  it('keeps long ids, and takes keys in any order or none', async () => {
    const { results, badRows } = await read(
      [
        '{"player": 1,',
        '{"Player": 9007199254740993, "level": "9007199254740993 NaN", "won": 1, "seconds": NaN}',
        '',
        '{"won": false, "level": 2, "Player": 7, "id": -18446744073709551615, "seconds": 0.12345678901234568}',
        '{"Player": {"id": 7}, "level": 2, "won": true}',
        '{"Player": 7, "won": true}',
        '[]',
      ].join('\n'),
    );
    expect(results).toEqual([
      { ...NONE, player: '9007199254740993', level: '9007199254740993 NaN', won: true },
      { ...NONE, player: '7', level: '2', won: false, id: '-18446744073709551615', seconds: 0.12345678901234568 },
    ]);
    expect(badRows).toEqual([
      { line: 1, column: null, detail: 'It is not one JSON object.' },
      { line: 5, column: 'Player', detail: '"{…}" is neither text nor a number.' },
      { line: 6, column: null, detail: 'It has no level.' },
      { line: 7, column: null, detail: 'It is not one JSON object.' },
    ]);
  });

  it('finds a key that only the last line has', async () => {
    const file = `${'{"player":1,"level":1,"won":0}\n'.repeat(2000)}{"player":1,"level":1,"won":1,"steps":8}`;
    expect((await read(file, { moves: 'steps' })).results.at(-1).moves).toBe(8);
  });
});

describe('a whole file', () => {
  const HEADER = 'player,level,won\n';
  const damaged = gzipSync(SAMPLE).fill(0xff, 20, 40);

  it.each([
    ['', /empty/],
    ['\uFEFF \n\n', /empty/],
    [ROWS, /no header/],
    ['just some words\n', /no header/],
    ['player,level,won,Level\n', /Two columns could hold level: "level" \(column 2\) and "Level" \(column 4\)/],
    [gzipSync(SAMPLE).subarray(0, -3), /broken or cut off/],
    [damaged, /broken or cut off/],
    ['PK\x03\x04\x14\0', /spreadsheet or a zip/],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), /spreadsheet/],
    ['[\n{"player":1}\n]', /not JSON Lines/],
    [`${HEADER}a,1,1\n\nb,"1,1\nc,1,1\n`, /Line 4 opens a quote/],
    [`${HEADER}b,"1,1\nc,1,1\nd,"x",1\n`, /Line 2 opens a quote/],
  ])('is refused (%#)', async (file, message) => {
    await expect(read(file)).rejects.toMatchObject(refusal('invalid-file', message));
  });

  it('may not have a row beyond the limit, on one line or many', async () => {
    const limit = jest.replaceProperty(LIMITS, 'rowLength', 5000 as any);
    const above = `${HEADER}${`${'a'.repeat(195)},1,1\n`.repeat(170)}`;
    try {
      const wide = `${above}${','.repeat(5001)}\n`;
      await expect(read(wide, {}, 999)).rejects.toMatchObject(refusal('invalid-file', /Line 172 is longer than 5000/));
      const tall = `${above}b,"${'x\n'.repeat(6000)}",1\n`;
      await expect(read(tall, {}, 999)).rejects.toMatchObject(refusal('invalid-file', /Line 172 opens a quote/));
    } finally {
      limit.restore();
    }
  });

  it.each([Buffer.from(SAMPLE, 'latin1'), Buffer.from(HEADER, 'utf16le'), Buffer.from(`${HEADER}é`).subarray(0, -1)])(
    'must be UTF-8 (%#)',
    async (file) => {
      await expect(read(file)).rejects.toMatchObject(refusal('invalid-encoding', /UTF-8/));
    },
  );

  it.each([
    ['time', ['25/03/2026', '03/04/2026'], {}, 'date', /^Line 3, column "time": "03\/04\/2026" could .*--date-order/],
    ['time', ['25/03/2026', '03/25/2026'], {}, 'date', /^Line 3.*month first, but "25\/03\/2026", before it/],
    ['time', ['03/25/2026'], { dateOrder: 'dmy' }, 'date', /^Line 2.*was said to have the day first/],
    ['seconds', ['1.234'], {}, 'number', /^Line 2, column "seconds": "1.234" could .*--decimal/],
    ['seconds', ['1,5', '1.5'], {}, 'number', /^Line 3.*"1,5", before it/],
    ['seconds', ['1.5'], { decimal: 'comma' }, 'number', /^Line 2.*was said to have a decimal comma/],
  ])('stops at an ambiguous %s, %j', async (field, values, options, topic, message) => {
    const file = `player;level;won;${field}\n${values.map((value) => `a;1;1;${value}\n`).join('')}`;
    await expect(read(file, options)).rejects.toMatchObject(refusal(`ambiguous-${topic}`, message));
  });

  it.each([(text) => Buffer.from(text), gzipSync])('is closed when it is refused early (%#)', async (pack) => {
    const chunk = pack('a,b,c\n'.repeat(10_000));
    const endless = new Readable({ read: () => endless.push(chunk) });
    await expect(readResults(endless, {}).next()).rejects.toMatchObject({ code: 'missing-column' });
    expect(endless.destroyed).toBe(true);
  });

  it("passes on its source's failure, also through gzip", async () => {
    async function* failing() {
      yield gzipSync(SAMPLE).subarray(0, 99);
      throw new Error('The disk failed.');
    }
    await expect(readResults(failing(), {}).next()).rejects.toThrow('The disk failed.');
  });
});

it('reads any attempts the same from CSV, JSON Lines and a post', async () => {
  const name = fc.string({ unit: fc.constantFrom(...'07x,;|"\\{ é𝄞'), maxLength: 6 }).map((text) => `${text}q`.trim());
  const attempt = fc.record({
    player: name,
    level: name,
    won: fc.boolean(),
    time: fc.option(fc.integer({ min: Date.UTC(1990, 0), max: Date.UTC(2026, 0) })),
    moves: fc.option(fc.nat(100_000)),
    seconds: fc.option(fc.nat(999_999).map((hundredths) => hundredths / 100)),
    id: fc.option(name),
  });
  const layout = fc.record({
    columns: fc.shuffledSubarray(['player', 'level', 'won', 'time', 'moves', 'seconds', 'id', 'note'], {
      minLength: 8,
    }),
    delimiter: fc.constantFrom(',', ';', '\t'),
    record_delimiter: fc.constantFrom('\n', '\r\n', '\r'),
    quoted: fc.boolean(),
  });
  const timeAs = fc.constantFrom(
    (time) => new Date(time).toISOString(),
    (time) => new Date(time + 5.5 * 3_600_000).toISOString().replace('T', ' ').replace('Z', ' +0530'),
    (time) => time / 1000,
    (time) => time * 1000 + 999,
    (time) => `${time}000000`,
  );
  const pack = fc.constantFrom((text) => Buffer.from(text), utf16, gzipSync);
  const attempts = fc.array(attempt, { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(
      attempts,
      layout,
      timeAs,
      pack,
      fc.integer({ min: 20, max: 500 }),
      async (results, layout, timeAs, pack, size) => {
        const rows = results.map((result) => ({ ...result, time: result.time && timeAs(result.time) }));
        const noted = rows.map((row) => ({ ...row, note: 'two\nlines' }));
        const csv = pack(
          `A title\n${stringify(noted, { ...layout, header: true, quoted_match: /\n/, cast: { boolean: String } })}`,
        );
        const json = pack(rows.map((row) => JSON.stringify(row, (_, value) => value ?? undefined)).join('\n'));
        expect(readPosted(rows)).toEqual(results);
        expect(await read(json, {}, size)).toEqual({ results, badRows: [] });
        expect(await read(csv, {}, size)).toEqual({ results, badRows: [] });
        expect((await previewFile(csv)).headers).toEqual(layout.columns);
      },
    ),
    { numRuns: 25 },
  );
});
