import 'reflect-metadata';
import { readLevels } from '../catalog/read-levels.task';
import { readSettings } from '../settings/read-settings';
import { Workers } from './workers';

it('refuses work past a full queue as busy, and does the rest', async () => {
  const workers = new Workers(readSettings({}, {}));
  const job = { game: 'collapse', upload: '{}', published: [] };
  const answers = await Promise.all(
    Array.from({ length: 300 }, () => workers.run(readLevels, job).catch((error) => error)),
  );
  await workers.onApplicationShutdown();
  const codes = answers.map(({ code }) => code);
  expect(new Set(codes.slice(0, 200))).toEqual(new Set(['invalid-level']));
  expect(codes.at(-1)).toBe('busy');
});
