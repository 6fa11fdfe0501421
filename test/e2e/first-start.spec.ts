import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { DAY, SECOND } from '#game/time';
import { SqliteStore } from '../../apps/server/src/store/sqlite/sqlite-store';
import { removeFolder, tempFolder } from '../support/api';
import { ManualClock } from '../support/clock';
import { startDuel } from '../support/duel';
import { eventually } from '../support/eventually';
import { startTestServer } from '../support/server';

it('plays at once after a restore, shows and keeps its place in the log, and charges nobody the time between', async () => {
  const [clock, data] = [new ManualClock(), tempFolder()];
  let server = await startTestServer({ clock, data });
  const early = await startDuel(server, { options: { turnSeconds: 30 } });
  await (await startDuel(server)).move(10);
  const late = await startDuel(server, { options: { turnSeconds: 30 } });
  await server.stop();
  for (const suffix of ['', '-wal', '-shm']) rmSync(join(data, `snapshots.db${suffix}`), { force: true });
  clock.advance(DAY);

  // The log gives its first 12 appends, and then no more of the old ones until it is let go.
  const { readAll } = SqliteStore.prototype;
  const starts: (string | null)[] = [];
  let held = true;
  jest.spyOn(SqliteStore.prototype, 'readAll').mockImplementation(function (this: SqliteStore, after, limit) {
    starts.push(after);
    return held && after === '12' ? Promise.resolve([]) : readAll.call(this, after, held && !after ? 12 : limit);
  });
  const progress = async () =>
    Number(/^kibitz_schedule_progress_ratio (.+)/m.exec(await (await fetch(`${server.url}/metrics`)).text())![1]);
  const stands = (id: string) => server.visitor.match<'mineseeker'>(id);

  try {
    server = await startTestServer({ clock, data });
    expect((await fetch(`${server.url}/readyz`)).status).toBe(200);
    await eventually(async () => expect(await progress()).toBeGreaterThan(0));
    const fresh = await startDuel(server, { options: { turnSeconds: 5 } });
    clock.advance(5 * SECOND);
    await eventually(async () => expect((await stands(fresh.id)).outcome).toBe('timed-out'));
    expect(await progress()).toBeLessThan(1);
    await server.stop();

    held = false;
    starts.length = 0;
    server = await startTestServer({ clock, data });
    const turnEndsAt = new Date(clock.now() + 25 * SECOND).toISOString();
    for (const { id } of [early, late]) {
      await eventually(async () => expect(await stands(id)).toMatchObject({ status: 'playing', view: { turnEndsAt } }));
    }
    expect(await progress()).toBe(1);
    expect(starts).toContain('12');
    expect(starts).not.toContain(null);
    clock.advance(25 * SECOND);
    for (const { id } of [early, late])
      await eventually(async () => expect((await stands(id)).outcome).toBe('timed-out'));
  } finally {
    await server.stop();
    removeFolder(data);
  }
});
