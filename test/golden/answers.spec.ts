import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { API_PREFIX } from '#protocol/route';
import { Projections } from '../../apps/server/src/projections/projections';
import { DESIGNER_TOKEN, removeFolder, tempFolder } from '../support/api';
import { ManualClock } from '../support/clock';
import { kibitz } from '../support/process';
import { startTestServer, type TestServer } from '../support/server';
import { CORRECTIONS } from './answers/corrections';

const FOLDER = join(__dirname, 'answers');

const rowsOf = (csv: string) => parse(csv, { bom: true, columns: true, cast: true });

interface Difference {
  at: string;
  now: unknown;
  was: unknown;
}

/** What `actual` says where `pinned` says anything, so that added fields pass and a failure shows only what differs. */
function differences(actual: any, pinned: any, at = ''): Difference[] {
  if (typeof pinned === 'number' && typeof actual === 'number' && Math.abs(actual - pinned) < 1e-9) return [];
  if (typeof pinned !== 'object' || !pinned || typeof actual !== 'object' || !actual) {
    return actual === pinned ? [] : [{ at, now: actual, was: pinned }];
  }
  if (Array.isArray(pinned) && actual.length !== pinned.length) {
    return [{ at: `${at}.length`, now: actual.length, was: pinned.length }];
  }
  return Object.keys(pinned).flatMap((key) => differences(actual[key], pinned[key], `${at}.${key}`));
}

const rounded = (_: string, value: unknown) => (typeof value === 'number' ? Number(value.toPrecision(8)) : value);
const digestOf = (values: unknown) =>
  createHash('sha256').update(JSON.stringify(values, rounded)).digest('hex').slice(0, 12);

describe.each(['v1', 'tuned'])('what the release answered on the %s data', (recording) => {
  const file = gunzipSync(readFileSync(join(FOLDER, `${recording}.answers.json.gz`)));
  const { source, now, playerToken, answers } = JSON.parse(file.toString());
  const data = tempFolder();
  let server: TestServer;

  beforeAll(async () => {
    expect(await kibitz(['import', join(FOLDER, source), '--data', data])).toMatchObject({ code: 0 });
    server = await startTestServer({ data, clock: new ManualClock(now), schedules: false });
    await server.app.get(Projections).caughtUp();
  });
  afterAll(async () => {
    await server?.stop();
    removeFolder(data);
  });

  it('is what is answered today, but for added fields and stated corrections', async () => {
    const found: string[] = [];
    const corrected: string[] = [];
    for (const { as, method, path, body, status, file, answer } of answers) {
      const token = { designer: DESIGNER_TOKEN, player: playerToken }[as];
      const given = await server.http(method, path.slice(API_PREFIX.length), { token, body });
      const csv = typeof answer === 'string';
      const pinned = { status, file, answer: csv ? rowsOf(answer) : answer };
      const corrections = CORRECTIONS.filter(({ request }) => status < 400 && request.test(`${method} ${path}`));
      for (const { correct } of corrections) correct?.(pinned.answer, { recording, path, body });
      const actual = {
        status: given.status,
        file: given.headers.get('content-disposition'),
        answer: csv && given.status < 400 ? rowsOf(given.text) : given.body,
      };
      const request = `${as} ${method} ${path} ${JSON.stringify(body) ?? ''}`;
      const all = differences(actual, pinned);
      const stated = all.filter(({ at }) => corrections.some(({ fields }) => fields?.test(at)));
      if (stated.length > 0) corrected.push(`${digestOf(stated)} ${request}`.trim());
      const others = all.filter((difference) => !stated.includes(difference)).slice(0, 5);
      found.push(...others.map((difference) => `${request} ${JSON.stringify(difference)}`));
    }
    expect(answers.length).toBeGreaterThan(300);
    expect(found).toEqual([]);
    // The corrected values are pinned in their turn.
    expect(corrected).toMatchSnapshot();
  });
});
