import { existsSync } from 'node:fs';
import { z } from 'zod';
import { DAY } from '#game/time';

export const onOff = z.stringbool({ error: 'expected on or off' });

const list = z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean));

function wholeNumber(max: number): z.ZodType<number, string> {
  const error = `expected a whole number from 0 to ${max}`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().max(max, error));
}

const file = z.string().refine(existsSync, 'expected the path of a file that exists');

function urlWith(...schemes: string[]): z.ZodString {
  const error = `expected a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}`;
  return z.string().refine((url) => schemes.includes(url.split('://')[0] ?? '') && url.includes('://'), error);
}

function oneOf<const Words extends readonly [string, ...string[]]>(words: Words): z.ZodType<Words[number], string> {
  return z
    .string()
    .toLowerCase()
    .pipe(z.enum(words, `expected one of ${words.join(', ')}`));
}

export const settingsSchema = z.object({
  port: wholeNumber(65_535).default(3000),
  host: z.string().default('127.0.0.1'),
  /** An absolute path, once read. */
  data: z.string().optional(),
  demo: onOff.default(false),
  role: oneOf(['all', 'api', 'projector', 'relay']).default('all'),
  /** Unset: SQLite in the data folder, as for `databaseUrl`. */
  storeUrl: urlWith('kurrentdb', 'kurrentdb+discover', 'esdb', 'esdb+discover', 'postgres', 'postgresql').optional(),
  databaseUrl: urlWith('postgres', 'postgresql').optional(),
  /** Unset: the projections subscribe to the log themselves. */
  kafkaBrokers: list.pipe(z.array(z.string().regex(/^\S+:\d+$/, 'expected HOST:PORT,HOST:PORT'))).optional(),
  kafkaTopic: z
    .string()
    .regex(/^\w[\w.-]{0,199}$/, 'expected letters, digits, dots, dashes and underscores')
    .default('kibitz.events'),
  /** Used only when Kibitz has to create the topic. */
  kafkaPartitions: wholeNumber(1000)
    .refine((count) => count > 0, 'expected at least 1')
    .default(12),
  kafkaTls: onOff.default(false),
  kafkaCaFile: file.optional(),
  kafkaCertFile: file.optional(),
  kafkaKeyFile: file.optional(),
  /** Used only with a username. */
  kafkaSaslMechanism: oneOf(['plain', 'scram-sha-256', 'scram-sha-512']).default('scram-sha-512'),
  kafkaUsername: z.string().optional(),
  kafkaPassword: z.string().optional(),
  designerToken: z
    .string()
    .regex(/^[!-~]{1,512}$/, 'expected printable ASCII without spaces')
    .optional(),
  rateLimits: onOff.default(true),
  /** How many proxies in front of the server may be believed about a client's address. */
  trustProxy: wholeNumber(10).default(0),
  /** Origins other than the server's own whose pages may use the API and the WebSocket. */
  origins: list
    .pipe(z.array(z.url({ protocol: /^https?$/, error: 'expected origins such as https://example.com' })))
    .transform((urls) => urls.map((url) => new URL(url).origin))
    .default([]),
  logLevel: oneOf(['silent', 'error', 'warn', 'info', 'debug']).default('info'),
  /** On shutdown, how long to go on serving after readiness fails, for a load balancer to notice. */
  drainSeconds: wholeNumber(300).default(0),
});

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- The class is never instantiated. */
/** Checked settings. Plain data, so that worker threads get a copy; also a class, so that Nest can inject it. */
export interface Settings extends Readonly<z.output<typeof settingsSchema>> {
  readonly data: string;
}
export abstract class Settings {}

/** How far back a demo's play, and its first rules, are dated. */
export const DEMO_SPAN_MS = 30 * DAY;

export function servesPlayers({ role }: Settings): boolean {
  return role === 'all' || role === 'api';
}
