import { ReportedStream } from '../../apps/server/src/ingest/reported-stream';
import { Staging } from '../../apps/server/src/ingest/staging';
import { readSettings } from '../../apps/server/src/settings/read-settings';
import { openStore } from '../../apps/server/src/store/open-store';
import { project } from '../support/config';
import { kibitz } from '../support/process';
import { reportedGames } from '../support/reported';

it('remembers a withdrawal from one file to the next, though the read models catch up in between', async () => {
  const { data, folder } = project(reportedGames('tiles'));
  const [store, staging] = [await openStore({ data }), new Staging()];
  const parts = { game: 'tiles', settings: readSettings({ data }, {}), store, now: Date.now };
  const opened = async (tail: Staging) => {
    const stream = new ReportedStream(parts, tail);
    await stream.lookUp(['withdrawn-key', 'standing-key']);
    return stream;
  };
  const writer = await opened(staging);
  for (const name of ['withdrawn', 'standing']) {
    const attempt = { ingest: name, key: `${name}-key`, player: 'p_1', level: '1', won: true };
    await writer.append(name, () => [{ type: 'AttemptReported', ...attempt }]);
  }
  await writer.append('withdrawn', () => [{ type: 'IngestWithdrawn', ingest: 'withdrawn' }]);

  const held = (stream: ReportedStream) => [stream.holds('withdrawn-key'), stream.holds('standing-key')];
  expect(held(await opened(staging))).toEqual([false, true]);
  expect(await kibitz(['rebuild'], { cwd: folder })).toMatchObject({ code: 0 });
  expect(held(await opened(staging))).toEqual([false, true]);
  staging.close();
  await store.close();
});
