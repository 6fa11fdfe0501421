import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { StartupError } from '../errors';
import { ROLES, type Settings } from './settings';

const onOff = z.stringbool({ error: 'expected on or off' });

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

const schema = z.object({
  port: wholeNumber(65_535).default(3000),
  host: z.string().default('127.0.0.1'),
  data: z.string().optional(),
  demo: onOff.default(false),
  role: oneOf(ROLES).default('all'),
  storeUrl: urlWith('kurrentdb', 'kurrentdb+discover', 'esdb', 'esdb+discover', 'postgres', 'postgresql').optional(),
  databaseUrl: urlWith('postgres', 'postgresql').optional(),
  kafkaBrokers: list.pipe(z.array(z.string().regex(/^\S+:\d+$/, 'expected HOST:PORT,HOST:PORT'))).optional(),
  kafkaTopic: z
    .string()
    .regex(/^\w[\w.-]{0,199}$/, 'expected letters, digits, dots, dashes and underscores')
    .default('kibitz.events'),
  kafkaPartitions: wholeNumber(1000)
    .refine((count) => count > 0, 'expected at least 1')
    .default(12),
  kafkaTls: onOff.default(false),
  kafkaCaFile: file.optional(),
  kafkaCertFile: file.optional(),
  kafkaKeyFile: file.optional(),
  kafkaSaslMechanism: oneOf(['plain', 'scram-sha-256', 'scram-sha-512']).default('scram-sha-512'),
  kafkaUsername: z.string().optional(),
  kafkaPassword: z.string().optional(),
  designerToken: z
    .string()
    .regex(/^[!-~]{1,512}$/, 'expected printable ASCII without spaces')
    .optional(),
  rateLimits: onOff.default(true),
  trustProxy: wholeNumber(10).default(0),
  origins: list
    .pipe(z.array(z.url({ protocol: /^https?$/, error: 'expected origins such as https://example.com' })))
    .transform((urls) => urls.map((url) => new URL(url).origin))
    .default([]),
  logLevel: oneOf(['silent', 'error', 'warn', 'info', 'debug']).default('info'),
  drainSeconds: wholeNumber(300).default(0),
});

type Name = keyof typeof schema.shape;

/** Settings as typed on the command line. They win over the environment. */
export type Flags = Partial<Record<Name, string | boolean>>;

export function variableOf(name: string): string {
  return `KIBITZ_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

/** Throws a `StartupError` that names the bad setting, and never repeats its value, which may be a secret. */
export function readSettings(flags: Flags = {}, env: NodeJS.ProcessEnv = process.env): Settings {
  const given: Record<string, string> = {};
  for (const name of Object.keys(schema.shape) as Name[]) {
    const value = String(flags[name] ?? env[variableOf(name)] ?? '').trim();
    if (value !== '') given[name] = value;
  }

  const parsed = schema.safeParse(given);
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    const name = String(issue?.path[0]) as Name;
    const flag = flags[name] === undefined ? '' : `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()} or `;
    throw new StartupError(`Bad setting ${flag}${variableOf(name)}: ${issue?.message}.`);
  }

  const { data, demo } = parsed.data;
  const settings = { ...parsed.data, data: resolve(data ?? (demo ? 'kibitz-demo' : 'kibitz-data')) };
  checkTogether(settings);
  checkKafka(settings);
  return settings;
}

/** For an on/off flag of one command, which is no setting of the server. */
export function readSwitch(name: string, flag: boolean | undefined, env: NodeJS.ProcessEnv = process.env): boolean {
  const parsed = onOff.safeParse(flag ? 'on' : env[variableOf(name)]?.trim() || 'off');
  return parsed.success ? parsed.data : fail(`${variableOf(name)}: ${parsed.error.issues[0]?.message}`);
}

function fail(reason: string): never {
  throw new StartupError(`Bad setting ${reason}.`);
}

function checkTogether({ storeUrl, databaseUrl, kafkaBrokers, role, demo }: Settings): void {
  if (demo && (storeUrl ?? databaseUrl)) {
    fail('KIBITZ_DEMO: a demo keeps its data in a folder, so unset KIBITZ_STORE_URL and KIBITZ_DATABASE_URL');
  }
  if (role !== 'all' && !(storeUrl && databaseUrl)) {
    fail(`KIBITZ_ROLE: the ${role} role is part of a cluster, which needs KIBITZ_STORE_URL and KIBITZ_DATABASE_URL`);
  }
  if (role === 'relay' && !kafkaBrokers) fail('KIBITZ_KAFKA_BROKERS: the relay needs brokers to send to');
}

function checkKafka(settings: Settings): void {
  for (const [one, other] of [
    ['kafkaUsername', 'kafkaPassword'],
    ['kafkaCertFile', 'kafkaKeyFile'],
  ] as const) {
    if (!settings[one] !== !settings[other]) fail(`${variableOf(one)}: it and ${variableOf(other)} go together`);
  }
  if ((settings.kafkaCaFile ?? settings.kafkaCertFile) && !settings.kafkaTls) {
    fail('KIBITZ_KAFKA_TLS: certificates are given, so it must be on');
  }
}
