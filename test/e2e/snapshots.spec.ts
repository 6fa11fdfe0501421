import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { EventStore } from '../../apps/server/src/store/event-store';
import { removeFolder, tempFolder } from '../support/api';
import { startTestServer } from '../support/server';

const data = tempFolder();
let token: string;
let career: object;
afterAll(() => removeFolder(data));

/** Loads the career on a new server, and tells how many of its events that took. */
async function loadCold() {
  const server = await startTestServer({ data, logLevel: 'silent' });
  const reads = jest.spyOn(server.app.get(EventStore), 'readStream');
  const loaded = await server.client(token).career('collapse');
  const appends = (await Promise.all(reads.mock.results.map(({ value }) => value))).flat();
  await server.stop();
  return { loaded, appendsRead: appends.filter(({ stream }) => stream.startsWith('collapse-')).length };
}

beforeAll(async () => {
  const server = await startTestServer({ data });
  const player = await server.player();
  for (let attempt = 0; attempt < 230; attempt++) await player.start('collapse', { level: 'w1_01' });
  token = player.token!;
  career = await player.career('collapse');
  await server.stop();
});

it('loads a long career from its snapshot and the few commands since', async () => {
  const { loaded, appendsRead } = await loadCold();
  expect(loaded).toEqual(career);
  expect(appendsRead).toBeLessThan(40);
});

it('ignores a snapshot whose content was changed', async () => {
  const db = new Sqlite(join(data, 'snapshots.db'));
  const { changes } = db
    .prepare(`update snapshots set body = replace(body, '"seq":0', '"seq":7') where key like 'collapse-%'`)
    .run();
  db.close();
  expect([changes, await loadCold()]).toEqual([1, { loaded: career, appendsRead: 230 }]);
});

it('starts afresh when the whole file is damaged', async () => {
  writeFileSync(join(data, 'snapshots.db'), 'not a database '.repeat(500));
  expect(await loadCold()).toEqual({ loaded: career, appendsRead: 230 });
});
