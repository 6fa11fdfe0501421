import { basename } from 'node:path';
import type { Command } from 'commander';
import { importSave } from '#protocol/games/wordplay';
import { readSaves } from '#engines/wordplay/saves/read';
import type { TextFile } from '#game/levels';
import { demand } from '../../errors';
import { settingsFor, valueFlag, withDataFlags, type DataFlags } from '../../terminal/flags';
import { readText } from '../../terminal/read-text';
import type { AsDesigner } from '../extension';

type ImportFlags = DataFlags & { player: string };

const FILES = 'a save, or two of one player to merge';

export function addSaves(program: Command, asDesigner: AsDesigner): void {
  const saves = program.command('saves').description('check and import saves from the browser-only WordPlay');
  saves.command('check').description('print what would be imported').argument('<files...>', FILES).action(check);
  withDataFlags(saves.command('import'))
    .description("import a player's save, once, with or without a running server")
    .argument('<files...>', FILES)
    .addOption(valueFlag('--player <id>', "the player's id").makeOptionMandatory())
    .action((paths: string[], flags: ImportFlags) => importFor(paths, flags, asDesigner));
}

function filesAt(paths: string[]): TextFile[] {
  return paths.map((path) => ({ name: basename(path), text: readText(path) }));
}

function check(paths: string[]): void {
  const { save, report } = demand(readSaves(filesAt(paths)));
  console.error(report.join('\n'));
  console.log(JSON.stringify(save));
}

async function importFor(paths: string[], flags: ImportFlags, asDesigner: AsDesigner): Promise<void> {
  const body = JSON.stringify({ files: filesAt(paths) });
  const { report } = await asDesigner(settingsFor(flags, { mustExist: true }), (client) =>
    client.call(importSave, { params: { id: flags.player }, body }),
  );
  console.log([...report, `Imported for ${flags.player}.`].join('\n'));
}
