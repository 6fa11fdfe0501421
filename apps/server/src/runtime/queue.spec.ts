import { KeyedQueue } from './queue';

it('refuses work past 1,000 waiting on one key, and takes other keys meanwhile', async () => {
  const queue = new KeyedQueue();
  let release = () => {};
  const first = queue.run('key', () => new Promise<void>((resolve) => (release = resolve)));
  const waiting = Array.from({ length: 1000 }, (_, place) => queue.run('key', async () => place));
  await expect(queue.run('key', async () => 0)).rejects.toMatchObject({ code: 'too-many-waiting' });
  expect(await queue.run('other', async () => 'done')).toBe('done');
  release();
  await first;
  expect(await Promise.all(waiting)).toEqual([...waiting.keys()]);
});
