import { InvalidArgumentError, type Command } from 'commander';
import { DATE_ORDERS, DECIMAL_MARKS, RESULT_FIELDS, type ReadOptions } from '#protocol/results';
import { readSwitch } from '../settings/read-settings';
import { switchFlag, valueFlag, withDataFlags, type DataFlags } from '../terminal/flags';
import type { GameFlags, IngestFlags } from './ingest-actions';

function forGame(command: Command): Command {
  return withDataFlags(command).addOption(valueFlag('--game <id>', 'the reported game').makeOptionMandatory());
}

function addColumn(text: string, columns: ReadOptions = {}): ReadOptions {
  const [, given = '', header] = /^([^=]*)=(.+)$/s.exec(text) ?? [];
  const field = RESULT_FIELDS.find((each) => each === given.trim().toLowerCase());
  if (!field) throw new InvalidArgumentError(`Expected FIELD=HEADER, with one of ${RESULT_FIELDS.join(', ')}.`);
  if (field in columns) throw new InvalidArgumentError(`There is a column for ${field} already.`);
  return { ...columns, [field]: header };
}

export function addIngest(program: Command): void {
  const actions = (): Promise<typeof import('./ingest-actions')> => import('./ingest-actions');
  forGame(program.command('ingest'))
    .description('add files of attempts at a reported game, with or without a running server; repeats add nothing')
    .argument('<files...>', 'CSV or JSON Lines, plain or gzipped; - is standard input')
    .addOption(
      valueFlag('--column <field=header>', "a field's column, or - for none; once for each").argParser(addColumn),
    )
    .addOption(valueFlag('--date-order <order>', 'whether 03/04/2026 starts with the day').choices(DATE_ORDERS))
    .addOption(valueFlag('--decimal <mark>', 'the decimal mark, which settles 1,234').choices(DECIMAL_MARKS))
    .addOption(valueFlag('--pars <file>', "also record today's pars, from a file with the columns level and par"))
    .addOption(switchFlag('--skip-bad-rows', 'leave out rows that cannot be read, instead of storing nothing'))
    .addOption(switchFlag('--dry-run', 'check and count, and store nothing'))
    .action(async (files: string[], flags: IngestFlags) => {
      const [dryRun, skipBadRows] = [readSwitch('dryRun', flags.dryRun), readSwitch('skipBadRows', flags.skipBadRows)];
      await (await actions()).runIngest(files, { ...flags, dryRun, skipBadRows });
    });

  const ingests = program.command('ingests').description("list and withdraw a reported game's ingests");
  forGame(ingests.command('list'))
    .description('list the latest files and posts that added attempts')
    .action(async (flags: GameFlags) => (await actions()).runList(flags));
  forGame(ingests.command('withdraw'))
    .description('take the attempts that an ingest added out of every figure')
    .argument('<id>', "the ingest's id")
    .action(async (id: string, flags: GameFlags) => (await actions()).runWithdraw(id, flags));

  withDataFlags(program.command('erase'))
    .description("forget a studio's own ids of players; their attempts stay, anonymous")
    .argument('<ids...>', 'the ids, as they were ingested')
    .action(async (ids: string[], flags: DataFlags) => (await actions()).runErase(ids, flags));
}
