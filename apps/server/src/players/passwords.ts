import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { KeyedQueue } from '../runtime/queue';

/** 32 MiB a hash: one of the scrypt settings that OWASP lists as equally strong. */
const COST = { N: 2 ** 15, r: 8, p: 3 };
const KEY_BYTES = 32;
const MEMORY_LIMIT = 128 * 1024 * 1024;

/** One hash at a time, so that a flood of sign-ins cannot take every core from play. */
const turns = new KeyedQueue();

function derive(password: string, salt: Buffer, cost: typeof COST): Promise<Buffer> {
  return turns.run(
    'scrypt',
    () =>
      new Promise((resolve, reject) => {
        scrypt(password.normalize('NFKC'), salt, KEY_BYTES, { ...cost, maxmem: MEMORY_LIMIT }, (error, key) =>
          error ? reject(error) : resolve(key),
        );
      }),
  );
}

/** The result names its own cost, so the cost can be raised without locking anyone out. */
export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  const key = await derive(password, salt, COST);
  return ['scrypt', COST.N, COST.r, COST.p, salt.toString('base64url'), key.toString('base64url')].join('$');
}

/** Takes as long without a stored hash, so that timing does not tell which names exist. */
export async function passwordMatches(password: string, stored: string | null): Promise<boolean> {
  if (stored === null) return hashPassword(password).then(() => false);
  const [, N, r, p, salt = '', key = ''] = stored.split('$');
  const cost = { N: Number(N), r: Number(r), p: Number(p) };
  return timingSafeEqual(await derive(password, Buffer.from(salt, 'base64url'), cost), Buffer.from(key, 'base64url'));
}
