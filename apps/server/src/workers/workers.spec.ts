import 'reflect-metadata';
import { readLevels } from '../catalog/read-levels';
import { readSettings } from '../settings/read-settings';
import { computations } from '../threads/compute';
import { Workers } from './workers';

it('refuses work past a full queue as busy, and does the rest', async () => {
  const workers = new Workers(readSettings({}, {}), {
    bots: [],
    queries: [],
    analytics: [],
    editor: [],
    compute: computations,
  });
  const job = { game: 'collapse', upload: '{}', published: [] };
  const answers = await Promise.all(
    Array.from({ length: 300 }, () => workers.run(readLevels, job).catch((error) => error)),
  );
  await workers.onApplicationShutdown();
  const codes = answers.map(({ code }) => code);
  expect(new Set(codes.slice(0, 200))).toEqual(new Set(['invalid-level']));
  expect(codes.at(-1)).toBe('busy');
});

it('tells running and waiting work alike that the server is stopping', async () => {
  const workers = new Workers(readSettings({}, {}), {
    bots: [],
    queries: [],
    analytics: [],
    editor: [],
    compute: computations,
  });
  const job = { game: 'collapse', upload: '{}', published: [] };
  const codes = Array.from({ length: 10 }, () => workers.run(readLevels, job).catch(({ code }) => code));
  await workers.onApplicationShutdown();
  expect(new Set(await Promise.all(codes))).toEqual(new Set(['shutting-down']));
});
