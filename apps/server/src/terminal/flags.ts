import { existsSync } from 'node:fs';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { StartupError } from '../errors';
import { readSettings, variableOf, type Flags } from '../settings/read-settings';
import type { Settings } from '../settings/settings';

export type DataFlags = Pick<Flags, 'data' | 'demo'>;

/** Adds the flags that say which data a command works on. */
export function withDataFlags(command: Command): Command {
  return command
    .option('--data <dir>', 'the data folder (env: KIBITZ_DATA; default: kibitz-data, or kibitz-demo with --demo)')
    .option('--demo', "use the demo's data (env: KIBITZ_DEMO)");
}

/** Settings for a command other than `serve`. Where only the demo has been run, it means the demo's data. */
export function settingsFor({ data, demo }: DataFlags, { mustExist = false } = {}): Settings {
  const settings = readSettings({ data, demo, role: 'all' });
  if (settings.storeUrl ?? settings.databaseUrl ?? existsSync(settings.data)) return settings;
  const demoSettings = readSettings({ data, demo: true });
  if (existsSync(demoSettings.data)) {
    console.error(`Using the demo's data in ${demoSettings.data}.`);
    return demoSettings;
  }
  if (mustExist) throw new StartupError(`There is no data folder at ${settings.data}. Name one with --data.`);
  return settings;
}

/** A flag that takes a value, and falls back on its `KIBITZ_` variable. */
export function valueFlag(usage: string, description: string): Option {
  const option = new Option(usage, description);
  return option.env(variableOf(option.attributeName()));
}

export function numberFlag(usage: string, description: string): Option {
  return valueFlag(usage, description).argParser(wholeNumber);
}

/** Read it with `readSwitch`: Commander would take a variable that says `off` for on. */
export function switchFlag(usage: string, description: string): Option {
  const option = new Option(usage);
  option.description = `${description} (env: ${variableOf(option.attributeName())})`;
  return option;
}

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text.trim())) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}
