import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import { Kysely, SqliteDialect } from 'kysely';
import { appendTo } from '../../../../test/support/appends';
import { StartupError } from '../errors';
import { migrateAccounts } from '../players/accounts-database';
import { StoreUnavailable } from '../store/event-store';
import { SqliteStore } from '../store/sqlite/sqlite-store';
import { insertAccounts } from './accounts';
import { exportText } from './export';
import { lineSchema, Tally } from './format';
import { importStaged } from './import';
import { unfinishedImport } from './import-mark';
import { MAX_LINE_CHARACTERS } from './lines';
import { stageExport } from './staging';

const opened: SqliteStore[] = [];
afterAll(() => Promise.all(opened.map((store) => store.close())));

async function emptyData() {
  const database = new Sqlite(':memory:');
  const accounts = { db: new Kysely<any>({ dialect: new SqliteDialect({ database }) }), dialect: 'sqlite' as const };
  await migrateAccounts(accounts.db);
  opened.push(new SqliteStore(database));
  return { store: opened.at(-1)!, accounts, database };
}
type Data = Awaited<ReturnType<typeof emptyData>>;

async function sampleData() {
  const data = await emptyData();
  await data.store.append(appendTo('test-a', 0, 2, { word: 'Zoë 🎲\r\n\u2028' }));
  await data.store.append(appendTo('test-b', 0));
  await data.store.append(appendTo('test-a', 2, 3));
  const player = { id: 'p1', name: 'Zoë', login: 'zoë', passwordHash: 'h', timeZone: 'UTC', salt: 's', createdAt: 1 };
  await insertAccounts(data.accounts.db, [
    { kind: 'player', ...player },
    { kind: 'token', hash: 't1', playerId: 'p1', usedAt: 2 },
  ]);
  return data;
}

async function exported({ store, accounts }: Data, options = {}) {
  let text = '';
  for await (const page of exportText(store, accounts, new Tally(), options)) text += page;
  return text;
}

const withoutHeader = (text: string) => text.slice(text.indexOf('\n'));

async function importInto({ store, accounts }: Data, ...chunks: (string | Buffer)[]) {
  const staged = await stageExport(Readable.from(chunks.map((chunk) => Buffer.from(chunk))));
  await importStaged(staged, store, accounts).finally(() => staged.log.close());
}

/** What a new store exports after importing the file. */
async function roundTrip(...chunks: (string | Buffer)[]) {
  const target = await emptyData();
  await importInto(target, ...chunks);
  return withoutHeader(await exported(target));
}

let file: string;
let lines: string[];
beforeAll(async () => {
  file = await exported(await sampleData());
  lines = file.trimEnd().split('\n');
});

/** A file with these entries and a trailer that is right for them. */
function sealed(entries: string[]) {
  const tally = new Tally();
  const body = entries.map((entry) => tally.add(lineSchema.parse(JSON.parse(entry)) as any));
  return `${lines[0]}\n${body.join('')}${JSON.stringify(tally.trailer())}`;
}

describe('export', () => {
  it('writes a header, an envelope per event, the accounts and a trailer', () => {
    const parsed = lines.map((line) => JSON.parse(line));
    expect(parsed[0]).toMatchObject({ format: 'kibitz-export', version: 1 });
    expect(parsed.slice(1).map(({ kind }) => kind)).toEqual([...Array(6).fill('event'), 'player', 'token', 'end']);
    expect(parsed[2]).toEqual({
      kind: 'event',
      id: expect.any(String),
      stream: 'test-a',
      revision: 1,
      type: 'Counted',
      schemaVersion: 1,
      at: 1_700_000_000_000,
      actor: 'ada',
      commandId: parsed[1].commandId,
      digest: 'digest',
      endOfAppend: true,
      matchId: 'test-a',
      seq: 0,
      status: 'playing',
      dueAt: null,
      data: { index: 1, word: 'Zoë 🎲\r\n\u2028' },
    });
    expect(parsed.at(-1)).toMatchObject({ events: 6, players: 1, tokens: 1 });
  });

  it("carries a step's fingerprint into another store", async () => {
    const [source, target] = [await emptyData(), await emptyData()];
    const append = appendTo('test-a', 0, 2);
    Object.assign(append.events[0].step, { fingerprint: '2:1x3k9zq' });
    await source.store.append(append);
    await importInto(target, await exported(source));
    expect(await target.store.readStream('test-a', 0, 10)).toEqual([append]);
  });

  it('leaves out what is appended after it began', async () => {
    const { store, accounts } = await sampleData();
    const tally = new Tally();
    for await (const page of exportText(store, accounts, tally)) await store.append(appendTo(`test-${page.length}`, 0));
    expect(tally.counts.event).toBe(6);
  });

  it('stops at damage, or leaves out the rest of that stream when told to', async () => {
    const data = await sampleData();
    data.database.exec("UPDATE appends SET body = '' WHERE position = 1");
    await expect(exported(data)).rejects.toThrow('damaged at revision 0 of test-a');
    const salvaged = await roundTrip(await exported(data, { onDamage: () => {} }));
    expect(salvaged.match(/"stream":"[\w-]+"/g)).toEqual(['"stream":"test-b"']);
  });
});

describe('import', () => {
  const escaped = (text: string) =>
    text.replace(/[^\n -~]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);

  it.each<[string, () => string | Buffer]>([
    ['as it was written', () => file],
    ['with a BOM and CRLF', () => `\ufeff${file.replaceAll('\n', '\r\n')}`],
    ['with CR alone', () => file.replaceAll('\n', '\r')],
    ['with blank lines and stray spaces', () => `\n${file.replaceAll('\n', ' \n\n\t')}`],
    ['without the last line end', () => file.trimEnd()],
    ['with escapes for all but ASCII', () => escaped(file)],
    ['in UTF-16', () => Buffer.from(`\ufeff${file}`, 'utf16le')],
    ['compressed', () => gzipSync(file)],
  ])('reads a file %s, in whatever pieces it arrives', async (_, saved) => {
    const bytes = Buffer.from(saved());
    expect(await roundTrip(bytes)).toBe(withoutHeader(file));
    expect(await roundTrip(...[...bytes].map((byte) => Buffer.of(byte)))).toBe(withoutHeader(file));
  });

  it.each<[string, () => string | Buffer, string]>([
    ['nothing', () => '\n', 'The file is empty'],
    ['another kind of file', () => '{"levels": []}', 'not from `kibitz export`'],
    ['a later format', () => file.replace('"version":1', '"version":2'), 'in format 2'],
    ['a file cut at a line', () => lines.slice(0, -1).join('\n'), 'truncated'],
    ['a file cut in a line', () => file.slice(0, 600), 'truncated or damaged: line 3'],
    ['a compressed file cut short', () => gzipSync(file).subarray(0, -20), 'truncated'],
    ['two exports in one', () => file + file, 'line 11: there is more'],
    ['a changed value', () => file.replace('"Zoë"', '"Zoe"'), 'at line 8: it has changed'],
    ['a change after blank lines', () => file.replace('"Zoë"', '"Zoe"').replaceAll('\n', '\n\n'), 'at line 15: it has'],
    ['a changed checksum', () => file.replace('"sha256":"', '"sha256":"0'), 'line 10: the checksum itself'],
    [
      'a change in an export without line sums',
      () => file.replace('"Zoë"', '"Zoe"').replace(/,"lineSums":.*\]/, ''),
      'the checksum on line 10 differs, so one of lines 2 to 10',
    ],
    ['a missing line', () => lines.toSpliced(3, 1).join('\n'), '6 events were exported, not 5'],
    ['a wrong type', () => file.replace('"seq":0', '"seq":"0"'), 'line 2: seq: '],
    ['half an append', () => sealed([lines[1]]), 'line 3: the append at revision 0 of test-a is unfinished'],
    ['a gap in a stream', () => sealed(lines.slice(3, 7)), 'line 3: revision 2 of test-a does not follow'],
    ['an account twice', () => sealed([lines[7], lines[7]]), 'comes twice'],
    ['an endless line', () => `${lines[0]}\n${'x'.repeat(MAX_LINE_CHARACTERS + 1)}`, 'line 2 is too long'],
    ['deep nesting', () => file.replace('"index":0', `"index":${'['.repeat(1e5)}${']'.repeat(1e5)}`), 'too deeply'],
    ['a huge event', () => sealed([lines[3].replace('"index":0', `"index":"${'x'.repeat(1e6)}"`)]), 'too large'],
  ])('refuses %s, and writes nothing', async (_, saved, reason) => {
    const target = await emptyData();
    const bytes = Buffer.from(saved());
    const chunks = Array.from({ length: bytes.length / 65_536 + 1 }, (_, n) =>
      bytes.subarray(n * 65_536, (n + 1) * 65_536),
    );
    const error = await importInto(target, ...chunks).catch((error) => error);
    expect(error).toBeInstanceOf(StartupError);
    expect(error.message.toLowerCase()).toContain(reason.toLowerCase());
    expect(await target.store.head()).toBeNull();
    expect(await unfinishedImport(target.accounts)).toBeUndefined();
  });

  it('either refuses a mangled file in one line or reads exactly what was exported', async () => {
    const at = fc.nat().map((n) => n % file.length);
    const line = fc.nat(lines.length - 1);
    const mangled = fc.oneof(
      at.map((end) => file.slice(0, end)),
      fc
        .tuple(at, fc.nat(40), fc.string({ unit: 'binary', maxLength: 4 }))
        .map(([from, cut, text]) => file.slice(0, from) + text + file.slice(from + cut)),
      fc.tuple(line, line).map(([from, to]) => lines.toSpliced(to, 0, lines[from]).join('\n')),
      fc.tuple(line, line).map(([a, b]) => lines.with(a, lines[b]).with(b, lines[a]).join('\n')),
      fc.tuple(line, fc.nat(), fc.jsonValue()).map(([n, field, value]) => {
        const parsed = JSON.parse(lines[n]);
        const keys = Object.keys(parsed);
        return lines.with(n, JSON.stringify({ ...parsed, [keys[field % keys.length]]: value })).join('\n');
      }),
      fc.uint8Array().map((bytes) => Buffer.concat([Buffer.from('1f8b', 'hex'), bytes])),
    );
    const property = fc.asyncProperty(mangled, async (text) => {
      const result = await roundTrip(text).catch((error) => error);
      if (result instanceof StartupError) expect(result.message).not.toContain('\n');
      else expect(result).toBe(withoutHeader(file));
    });
    await fc.assert(property, { numRuns: 300 });
  });

  it('names the one changed line of a long file, and the stretch where several are', async () => {
    const tokens = Array.from({ length: 1000 }, (_, n) =>
      JSON.stringify({ kind: 'token', hash: `h${n}.`, playerId: 'p', usedAt: 1 }),
    );
    const long = sealed(tokens);
    const refusal = (...changed: number[]) =>
      roundTrip(changed.reduce((text, n) => text.replace(`h${n}.`, `x${n}.`), long));
    for (const n of [0, 63, 64, 517, 999]) await expect(refusal(n)).rejects.toThrow(`at line ${n + 2}:`);
    await expect(refusal(900, 40)).rejects.toThrow('at line 42:');
    await expect(refusal(33, 40)).rejects.toThrow('in lines 34 to 49:');
  });

  it('never merges', async () => {
    await expect(importInto(await sampleData(), file)).rejects.toThrow('There is data here already');
  });

  it('finishes a copy that was interrupted, given the same file and no other', async () => {
    const target = await emptyData();
    const append = target.store.append.bind(target.store);
    const failing = jest.spyOn(target.store, 'append');
    failing.mockImplementationOnce(append).mockRejectedValue(new StoreUnavailable('Gone'));
    await expect(importInto(target, file)).rejects.toThrow('Gone');
    failing.mockRestore();
    expect(await unfinishedImport(target.accounts)).toBeDefined();

    await expect(importInto(target, sealed([lines[3]]))).rejects.toThrow('another file');
    await importInto(target, file);
    expect(withoutHeader(await exported(target))).toBe(withoutHeader(file));
    expect(await unfinishedImport(target.accounts)).toBeUndefined();
  });
});
