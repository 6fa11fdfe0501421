import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { markImport } from '../../apps/server/src/backup/import-mark';
import { findMismatch } from '../../apps/server/src/backup/mismatch';
import { openAccounts } from '../../apps/server/src/players/accounts-database';
import { readSettings } from '../../apps/server/src/settings/read-settings';
import { openStore } from '../../apps/server/src/store/open-store';
import { removeFolder, tempFolder } from '../support/api';
import { kibitz } from '../support/process';
import { startTestServer, type TestServer } from '../support/server';

describe('kibitz export and import', () => {
  const folder = tempFolder();
  const file = join(folder, 'backup.jsonl.gz');
  let source: TestServer;
  let played: { id: string; token: string; replay: unknown };

  beforeAll(async () => {
    source = await startTestServer();
    const [red, blue] = [await source.player('Zoë'), await source.player()];
    const match = await red.start('mineseeker');
    await blue.send(match, { type: 'join' });
    await blue.send(match, { type: 'resign' });
    played = { id: match.id, token: red.token!, replay: await red.replay(match.id) };
    const exported = await kibitz(['export', file, '--data', source.settings.data]);
    expect(exported.stderr).toMatch(/Exported \d+ events, 2 accounts and 2 sign-ins\.\n$/);
  });

  afterAll(async () => {
    await source.stop();
    removeFolder(folder);
  });

  it('moves a running server to a new folder with its replays and sign-ins', async () => {
    expect(statSync(file).mode & 0o077).toBe(0);
    const data = join(folder, 'moved');
    expect(await kibitz(['import', file, '--data', data])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Imported/),
    });
    const moved = await startTestServer({ data });
    try {
      expect(await moved.visitor.replay(played.id)).toEqual(played.replay);
      expect((await moved.http('GET', '/me', { token: played.token })).body.player.name).toBe('Zoë');
    } finally {
      await moved.stop();
    }
  });

  it('pipes from standard output to standard input', async () => {
    const { stdout } = await kibitz(['export', '--data', source.settings.data]);
    const { code, stdout: said } = await kibitz(['import', '--check'], { input: stdout, cwd: folder });
    expect([code, said]).toEqual([0, expect.stringContaining('The file is sound')]);
    expect(readdirSync(folder)).not.toContain('kibitz-data');
  });

  it('refuses a truncated file without so much as making the folder', async () => {
    const [cut, data] = [join(folder, 'cut.gz'), join(folder, 'never')];
    writeFileSync(cut, readFileSync(file).subarray(0, -100));
    const { code, stderr } = await kibitz(['import', cut, '--data', data]);
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/kibitz: The file is truncated.*Nothing was imported\.\n$/),
    ]);
    expect(existsSync(data)).toBe(false);
  });

  it('refuses a folder that a server holds, and one that has no log', async () => {
    expect((await kibitz(['import', file, '--data', source.settings.data])).stderr).toContain('is in use by');
    expect((await kibitz(['export', '--data', join(folder, 'typo')])).stderr).toContain('There is no log in');
  });

  it('keeps a server off an import that has not finished', async () => {
    const data = join(folder, 'half');
    const accounts = await openAccounts({ data });
    await markImport(accounts, 'checksum');
    await accounts.db.destroy();
    await expect(startTestServer({ data })).rejects.toThrow('An import has not finished');
  });
});

describe('a log and accounts that do not belong together', () => {
  const folder = tempFolder();
  const [earlier, whole] = [join(folder, 'earlier'), join(folder, 'whole')];
  const released = join(__dirname, '../golden/v1/data');
  afterAll(() => removeFolder(folder));

  async function addPlayer(data: string) {
    const server = await startTestServer({ data });
    await (await server.player()).start('mineseeker').finally(() => server.stop());
  }

  beforeAll(async () => {
    await addPlayer(whole);
    cpSync(whole, earlier, { recursive: true });
    await addPlayer(whole);
  });

  /** A copy of a data folder in which one file is another folder's, or is gone. */
  function mixed(base: string, file: string, from: string | null) {
    const data = mkdtempSync(join(folder, 'mixed-'));
    cpSync(base, data, { recursive: true });
    if (from) cpSync(join(from, file), join(data, file));
    else rmSync(join(data, file));
    return data;
  }
  const mismatchIn = (data: string) => findMismatch(readSettings({ data }, {}));

  it.each([
    ['deleted accounts', whole, 'accounts.db', null, 'accounts are missing'],
    ['older accounts', whole, 'accounts.db', earlier, 'older copy'],
    ['accounts from before an upgrade', whole, 'accounts.db', released, 'older copy'],
    ['another log', whole, 'log.db', released, 'another log'],
    ['a deleted log', whole, 'log.db', null, 'log is missing'],
    ['deleted accounts in released data', released, 'accounts.db', null, 'accounts are missing'],
    ['a deleted log in released data', released, 'log.db', null, 'log is missing'],
  ])('stops start-up, again and again, at %s', async (_, base, file, from, reason) => {
    const data = mixed(base, file, from);
    for (let tries = 0; tries < 2; tries++) await expect(startTestServer({ data })).rejects.toThrow(reason);
    expect(existsSync(join(data, file))).toBe(from !== null);
  });

  it('is not fooled by an empty log', async () => {
    const data = mixed(released, 'log.db', null);
    await (await openStore({ data })).close();
    expect(await mismatchIn(data)).toContain('empty');
  });

  it('passes accounts that were backed up after the log, and released data whose players have all left', async () => {
    expect(await mismatchIn(mixed(whole, 'log.db', earlier))).toBeNull();
    const data = mixed(released, 'accounts.db', released);
    new Sqlite(join(data, 'accounts.db')).exec('delete from players; delete from tokens').close();
    expect(await mismatchIn(data)).toBeNull();
  });

  it('verifies released data, whose read models the next start will rebuild', async () => {
    const { code, stdout } = await kibitz(['verify', '--data', mixed(released, 'accounts.db', released)]);
    expect([code, stdout]).toEqual([
      0,
      expect.stringMatching(/The log is sound.*\nAnother version wrote the read models/),
    ]);
  });

  it('fails verify and export, and spares the last backup, until the operator pairs them', async () => {
    const data = mixed(whole, 'accounts.db', null);
    const backup = join(folder, 'nightly.jsonl');
    writeFileSync(backup, 'good');
    const refusal = {
      code: 1,
      stderr: expect.stringMatching(/^kibitz: .*do not belong together.*Restore.*kibitz pair.*\n$/),
    };
    for (const command of [['verify'], ['export', backup]])
      expect(await kibitz([...command, '--data', data])).toMatchObject(refusal);
    expect(readFileSync(backup, 'utf8')).toBe('good');

    expect((await kibitz(['pair', '--data', data])).code).toBe(0);
    await addPlayer(data);
    expect(await mismatchIn(data)).toBeNull();
  });
});
