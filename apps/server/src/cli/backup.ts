import type { Command } from 'commander';
import { readSettings, readSwitch } from '../settings/read-settings';
import { settingsFor, switchFlag, withDataFlags, type DataFlags } from '../terminal/flags';

export function addExport(program: Command): void {
  withDataFlags(program.command('export'))
    .description('write the whole log and the accounts as JSON Lines; safe while servers run')
    .argument('[file]', 'where to write, compressed if it ends in .gz; - is standard output', '-')
    .addOption(switchFlag('--skip-damaged', 'leave out each damaged stream from the damage on, instead of stopping'))
    .action(async (file: string, flags: DataFlags & { skipDamaged?: boolean }) => {
      const { runExport } = await import('./backup-actions');
      await runExport(settingsFor(flags), file, readSwitch('skipDamaged', flags.skipDamaged));
    });
}

export function addImport(program: Command): void {
  program
    .command('import')
    .description('check an export, then load it into a new data folder or empty databases')
    .argument('[file]', 'the export, compressed or not; - is standard input', '-')
    .option('--data <dir>', 'the data folder (env: KIBITZ_DATA; default: kibitz-data)')
    .addOption(switchFlag('--check', 'only check the file'))
    .action(async (file: string, { data, check }: { data?: string; check?: boolean }, command: Command) => {
      if (command.args.length === 0 && process.stdin.isTTY) command.error('error: name the file to import');
      const { runImport } = await import('./backup-actions');
      // Not `settingsFor`, which would take a new folder for a wish to use the demo's.
      await runImport(readSettings({ data, role: 'all' }), file, readSwitch('check', check));
    });
}

export function addPair(program: Command): void {
  withDataFlags(program.command('pair'))
    .description('go on with a log and accounts that do not belong together, and accept what is lost')
    .action(async (flags: DataFlags) => {
      const { runPair } = await import('./backup-actions');
      await runPair(settingsFor(flags, { mustExist: true }));
    });
}
