import { existsSync } from 'node:fs';
import { z } from 'zod';
import { DAY } from '#game/time';
import { receivers } from './receivers';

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

const ADDRESS = 'expected an address such as https://example.com or https://example.com/kibitz';

/** Without a last slash. The path is written into pages and scripts, so it may hold only what needs no escaping. */
const publicUrl = z
  .url({ protocol: /^https?$/, error: ADDRESS })
  .transform((text) => new URL(text))
  .refine(({ href, origin }) => /^(\/[\w.~-]+)*\/?$/.test(href.replace(origin, '')), ADDRESS)
  .refine(({ pathname }) => !/^\/api(\/?$|\/v1\b)/.test(pathname), "expected a path other than the API's own")
  .transform(({ href }) => href.replace(/\/$/, ''));

function oneOf<const Words extends readonly [string, ...string[]]>(words: Words): z.ZodType<Words[number], string> {
  return z
    .string()
    .toLowerCase()
    .pipe(z.enum(words, `expected one of ${words.join(', ')}`));
}

/** Each description goes into the manual's reference. */
export const settingsSchema = z.object({
  port: wholeNumber(65_535).default(3000).describe('`0` picks a free port.'),
  host: z.string().default('127.0.0.1').describe('The address to listen on; `0.0.0.0` lets other machines in.'),
  metricsPort: wholeNumber(65_535)
    .refine((port) => port > 0, 'expected at least 1')
    .optional()
    .describe('Moves `/metrics` to this port, so that no proxy in front of the main one can expose it.'),
  /** An absolute path, once read. */
  data: z.string().optional().describe('The data folder: `kibitz-data`, or `kibitz-demo` for a demo.'),
  demo: onOff.default(false).describe('Fills a new folder with simulated play, and lets visitors read analytics.'),
  role: oneOf(['all', 'api', 'projector', 'relay']).default('all').describe('Or `api`, `projector` or `relay`.'),
  storeUrl: urlWith('kurrentdb', 'kurrentdb+discover', 'esdb', 'esdb+discover', 'postgres', 'postgresql')
    .optional()
    .describe('The log: `postgres://…`, or `kurrentdb://…` (also `esdb://`, and `+discover`). Unset: SQLite.'),
  databaseUrl: urlWith('postgres', 'postgresql')
    .optional()
    .describe("PostgreSQL 14 or later, for accounts and read models; it may be the log's database. Unset: SQLite."),
  kafkaBrokers: list
    .pipe(z.array(z.string().regex(/^\S+:\d+$/, 'expected HOST:PORT,HOST:PORT')))
    .optional()
    .describe('`HOST:PORT,HOST:PORT`. Unset: projectors follow the log themselves.'),
  kafkaTopic: z
    .string()
    .regex(/^\w[\w.-]{0,199}$/, 'expected letters, digits, dots, dashes and underscores')
    .default('kibitz.events')
    .describe("The projectors' consumer group is this name plus `.projectors`."),
  kafkaPartitions: wholeNumber(1000)
    .refine((count) => count > 0, 'expected at least 1')
    .default(12)
    .describe("Used if Kibitz has to create the topic, which gets the broker's default replication."),
  kafkaTls: onOff.default(false).describe('Connects to the brokers over TLS.'),
  kafkaCaFile: file.optional().describe("The brokers' certificate authority, as PEM. Unset: Node's own."),
  kafkaCertFile: file.optional().describe('A client certificate.'),
  kafkaKeyFile: file.optional().describe("That certificate's key."),
  kafkaSaslMechanism: oneOf(['plain', 'scram-sha-256', 'scram-sha-512'])
    .default('scram-sha-512')
    .describe('Or `scram-sha-256` or `plain`. Used only with a username.'),
  kafkaUsername: z.string().optional().describe('Unset: no SASL.'),
  kafkaPassword: z.string().optional().describe('Goes with the username.'),
  designerToken: z
    .string()
    .regex(/^[!-~]{1,512}$/, 'expected printable ASCII without spaces')
    .optional()
    .describe('Unset: made at the first start, and kept in the data folder. A cluster needs one, the same everywhere.'),
  jwksUrl: z
    .url({ protocol: /^https?$/, error: 'expected an address such as https://example.com/.well-known/jwks.json' })
    .optional()
    .describe("The keys of the studio's [identity provider](../operate/sign-in.md)."),
  jwtIssuer: z.string().optional().describe("Its tokens' `iss`, to the letter."),
  jwtAudience: z.string().optional().describe("Its tokens' `aud`."),
  webhooks: receivers
    .default([])
    .describe('The receivers of [webhooks](../operate/webhooks.md), as JSON: `[{"url", "secret", "events"?}]`.'),
  rateLimits: onOff.default(true).describe('`off` lifts the limits on requests, frames and sockets of one caller.'),
  publicUrl: publicUrl
    .optional()
    .describe('Where browsers reach the server through a [proxy](../operate/proxy.md), with its sub-path if any.'),
  trustProxy: wholeNumber(10)
    .default(0)
    .describe("How many proxies in front of the server may be believed about a client's address."),
  origins: list
    .pipe(z.array(z.url({ protocol: /^https?$/, error: 'expected origins such as https://example.com' })))
    .transform((urls) => urls.map((url) => new URL(url).origin))
    .default([])
    .describe('Other origins whose pages may use the API and the WebSocket, separated by commas.'),
  logLevel: oneOf(['silent', 'error', 'warn', 'info', 'debug'])
    .default('info')
    .describe('Or `silent`, `error`, `warn` or `debug`. JSON lines go to standard error.'),
  drainSeconds: wholeNumber(300)
    .default(0)
    .describe('After `SIGTERM`, how long to go on serving while `/readyz` fails, for a load balancer to notice.'),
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
