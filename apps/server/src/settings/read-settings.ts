import { resolve } from 'node:path';
import { StartupError } from '../errors';
import { onOff, settingsSchema, type Settings } from './settings';

type Name = keyof typeof settingsSchema.shape;

/** Settings as typed on the command line. They win over the environment. */
export type Flags = Partial<Record<Name, string | boolean>>;

export function variableOf(name: string): string {
  return `KIBITZ_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

/** Throws a `StartupError` that names the bad setting, and never repeats its value, which may be a secret. */
export function readSettings(flags: Flags = {}, env: NodeJS.ProcessEnv = process.env): Settings {
  const given: Record<string, string> = {};
  for (const name of Object.keys(settingsSchema.shape) as Name[]) {
    const value = String(flags[name] ?? env[variableOf(name)] ?? '').trim();
    if (value !== '') given[name] = value;
  }

  const parsed = settingsSchema.safeParse(given);
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    const name = String(issue?.path[0]) as Name;
    const flag = flags[name] === undefined ? '' : `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()} or `;
    throw new StartupError(`Bad setting ${flag}${variableOf(name)}: ${issue?.message}.`);
  }

  const { data, demo } = parsed.data;
  const settings = { ...parsed.data, data: resolve(data ?? (demo ? 'kibitz-demo' : 'kibitz-data')) };
  checkTogether(settings);
  checkPairs(settings);
  checkKafka(settings);
  if (settings.metricsPort === settings.port) fail('KIBITZ_METRICS_PORT: it must differ from the main port');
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

function checkPairs(settings: Settings): void {
  for (const [one, other] of [
    ['kafkaUsername', 'kafkaPassword'],
    ['kafkaCertFile', 'kafkaKeyFile'],
    ['jwksUrl', 'jwtIssuer'],
    ['jwksUrl', 'jwtAudience'],
  ] as const) {
    if (!settings[one] !== !settings[other]) fail(`${variableOf(one)}: it and ${variableOf(other)} go together`);
  }
}

function checkKafka(settings: Settings): void {
  if ((settings.kafkaCaFile ?? settings.kafkaCertFile) && !settings.kafkaTls) {
    fail('KIBITZ_KAFKA_TLS: certificates are given, so it must be on');
  }
}
