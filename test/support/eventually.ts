import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats a check until it stops throwing, and gives its result. */
export async function eventually<Result>(check: () => Result | Promise<Result>, timeoutMs = 60_000): Promise<Result> {
  const giveUpAt = Date.now() + timeoutMs;
  for (let pause = 5; ; pause = Math.min(250, pause * 2)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > giveUpAt) throw error;
    }
    await sleep(pause);
  }
}
