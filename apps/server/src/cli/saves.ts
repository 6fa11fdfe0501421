import { basename } from 'node:path';
import type { Command } from 'commander';
import type { TextFile } from '#game/levels';
import { demand } from '../errors';
import { settingsFor, valueFlag, withDataFlags, type DataFlags } from './options';
import { readText } from './read-text';

const FILES = 'a save, or two of one player to merge';

export function addSaves(program: Command): void {
  const saves = program.command('saves').description('check and import saves from the browser-only WordPlay');
  saves.command('check').description('print what would be imported').argument('<files...>', FILES).action(check);
  withDataFlags(saves.command('import'))
    .description("import a player's save, once, with or without a running server")
    .argument('<files...>', FILES)
    .addOption(valueFlag('--player <id>', "the player's id").makeOptionMandatory())
    .action(importFor);
}

function filesAt(paths: string[]): TextFile[] {
  return paths.map((path) => ({ name: basename(path), text: readText(path) }));
}

async function check(paths: string[]): Promise<void> {
  const { readSaves } = await import('#engines/wordplay/saves/read');
  const { save, report } = demand(readSaves(filesAt(paths)));
  console.error(report.join('\n'));
  console.log(JSON.stringify(save));
}

async function importFor(paths: string[], flags: DataFlags & { player: string }): Promise<void> {
  const body = JSON.stringify({ files: filesAt(paths) });
  const { importSave } = await import('#protocol/games/wordplay');
  const { withDesignerClient } = await import('./designer-client');
  const { report } = await withDesignerClient(settingsFor(flags, { mustExist: true }), (client) =>
    client.call(importSave, { params: { id: flags.player }, body }),
  );
  console.log([...report, `Imported for ${flags.player}.`].join('\n'));
}
