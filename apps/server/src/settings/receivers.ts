import { z } from 'zod';
import { WEBHOOK_TYPES } from '#protocol/webhooks';

const MAX_RECEIVERS = 10;
const SHAPE = 'expected JSON such as [{"url": "https://example.com/hook", "secret": "whsec_…"}]';
const SECRET = 'a secret is whsec_ and 24 to 64 random bytes in base64, such as `openssl rand -base64 32` prints';

const secret = z
  .templateLiteral(['whsec_', z.base64()], SECRET)
  .refine((text) => isBetween(Buffer.byteLength(text.slice('whsec_'.length), 'base64'), 24, 64), SECRET);

const receiver = z.strictObject(
  {
    url: z
      .url({
        protocol: /^https?$/,
        error: 'each receiver needs a url that starts with https:// or http://',
        abort: true,
      })
      .refine((url) => !new URL(url).username && !new URL(url).password, 'a url cannot hold a name or a password'),
    /** Several, separated by spaces, while one replaces another. */
    secret: z
      .string(SECRET)
      .transform((text) => text.trim().split(/\s+/))
      .pipe(z.array(secret)),
    events: z
      .array(z.enum(WEBHOOK_TYPES, `an event is one of ${WEBHOOK_TYPES.join(', ')}`), 'events is a list')
      .min(1, 'name at least one event, or leave events out')
      .default([...WEBHOOK_TYPES]),
  },
  'a receiver has a url, a secret, and perhaps events',
);
export type Receiver = z.output<typeof receiver>;

export const receivers = z
  .string()
  .transform((text): unknown => {
    try {
      return JSON.parse(text);
    } catch {
      return null;
    }
  })
  .pipe(
    z
      .array(receiver, SHAPE)
      .max(MAX_RECEIVERS, `name at most ${MAX_RECEIVERS} receivers`)
      .refine((all) => new Set(all.map(({ url }) => url)).size === all.length, 'two receivers have the same url'),
  );

function isBetween(value: number, least: number, most: number): boolean {
  return value >= least && value <= most;
}
