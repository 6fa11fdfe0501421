import type { Command } from 'commander';
import { demand } from '../http/problem';
import { StartupError } from '../ops/startup-error';
import { levelFiles } from './level-files';
import { addGenerate } from './levels-generate';
import { settingsFor, valueFlag, withDataFlags, type DataFlags } from './options';

interface LevelFlags extends DataFlags {
  readonly game?: string;
}

export function addLevels(program: Command): void {
  const levels = program.command('levels').description('check, import and generate level files');
  const reading = (name: string, description: string): Command =>
    withDataFlags(levels.command(name))
      .description(description)
      .argument('<paths...>', 'level files, or a folder of them')
      .addOption(valueFlag('--game <id>', 'the game; by default told from the files'));
  reading('check', 'check levels and publish nothing').action(check);
  reading('import', 'publish levels, all or nothing, with or without a running server').action(publish);
  addGenerate(levels);
}

function count(levels: readonly unknown[]): string {
  return `${levels.length} ${levels.length === 1 ? 'level' : 'levels'}`;
}

/** Needs no store: the files are checked beside the shipped levels, as a new server would check them. */
async function check(paths: string[], flags: LevelFlags): Promise<void> {
  const { gameId, files } = await levelFiles(paths, flags.game);
  const { gameNamed } = await import('../play/games');
  const { shippedLevels } = await import('../catalog/shipped');
  const game = gameNamed(gameId);
  if (!game.levels) throw new StartupError(`${game.title} has no levels.`);
  const { levels, report } = demand(game.levels.read(files, shippedLevels(game)));
  console.log([...report, `${count(levels)} checked for ${game.title}.`].join('\n'));
}

async function publish(paths: string[], flags: LevelFlags): Promise<void> {
  const { gameId, files } = await levelFiles(paths, flags.game);
  const { publishLevels } = await import('#protocol/catalog');
  const { withDesignerClient } = await import('./designer-client');
  const { levels, report } = await withDesignerClient(settingsFor(flags), (client) =>
    client.call(publishLevels, { params: { game: gameId }, body: JSON.stringify({ files }) }),
  );
  console.log([...report, `${count(levels)} published.`].join('\n'));
}
