import { createHmac, hash, randomBytes, randomFillSync } from 'node:crypto';
import { randomFrom } from '#game/random';

export function randomText(bytes: number): string {
  return randomBytes(bytes).toString('base64url');
}

export function sha256(text: string): string {
  return hash('sha256', text, 'base64url');
}

const MATCH_SECRET_BYTES = 16;

export function randomMatchSecret(): string {
  return randomText(MATCH_SECRET_BYTES);
}

/** The same for the same `name`, and unguessable without the salt. */
export function derivedMatchSecret(salt: string, name: string): string {
  return createHmac('sha256', salt).update(name).digest().subarray(0, MATCH_SECRET_BYTES).toString('base64url');
}

const pool = new Uint32Array(1024);
let drawn = pool.length;

/** Real play draws straight from the system's generator, so there is no seed to find. */
export const secureRandom = randomFrom(() => {
  if (drawn === pool.length) {
    randomFillSync(pool);
    drawn = 0;
  }
  return (pool[drawn++] ?? 0) / 2 ** 32;
});
