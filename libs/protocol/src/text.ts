import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { accept, refuse, type Result } from '#game/refusal';

/** Reads UTF-8, or UTF-16 with a byte order mark. `name` is for the refusal. */
export function decodeText(bytes: Uint8Array, name: string): Result<string> {
  try {
    return accept(new TextDecoder(getBOMEncoding(bytes) ?? undefined, { fatal: true }).decode(bytes));
  } catch {
    return refuse('invalid-encoding', `${name} is not UTF-8 text. Save it as UTF-8, and try again.`, 'invalid');
  }
}
