import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { markImport } from '../../apps/server/src/backup/import-mark';
import { openAccounts } from '../../apps/server/src/players/accounts-database';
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
