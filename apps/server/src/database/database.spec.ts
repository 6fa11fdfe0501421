import Sqlite from 'better-sqlite3';
import { removeFolder, tempFolder } from '../../../../test/support/api';
import { exclusively, openDatabase, sqliteFile } from './database';

it('lets no other connection write between the reading and the writing of an exclusive transaction', async () => {
  const where = { data: tempFolder() };
  const database = await openDatabase<{ notes: { text: string } }>(where, 'accounts');
  const ingest = new Sqlite(sqliteFile(where, 'accounts'), { timeout: 0 }).exec('create table notes (text text)');
  const note = (text: string, fails = false) =>
    exclusively(database, 'notes', async (db) => {
      await db.selectFrom('notes').selectAll().execute();
      expect(() => ingest.exec("insert into notes values ('between')")).toThrow('locked');
      await db.insertInto('notes').values({ text }).execute();
      if (fails) throw new Error('Refused.');
    });
  try {
    await expect(note('undone', true)).rejects.toThrow('Refused.');
    await note('kept');
    expect(ingest.prepare('select text from notes').pluck().all()).toEqual(['kept']);
  } finally {
    ingest.close();
    await database.db.destroy();
    removeFolder(where.data);
  }
});
