// Compiled against the installed package. Each expected error proves that its types are not `any`.
import { wilson } from 'kibitz/analytics';
import { getRules, KibitzClient } from 'kibitz/client';

export async function neverCalled(client: KibitzClient): Promise<number> {
  const match = await client.start('collapse', { level: 'w1_01' });
  // @ts-expect-error A Mine-Seeker command does not fit a Collapse Logic match.
  await client.send(match, { type: 'reveal', row: 0, col: 0 });
  // @ts-expect-error The route needs its parameter.
  await client.call(getRules, {});
  // @ts-expect-error This view has no such field.
  return match.view.par + match.view.mines;
}

console.log(wilson(81, 263).low.toFixed(4));
