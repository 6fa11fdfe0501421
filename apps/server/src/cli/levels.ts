import { readdirSync, statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import type { Command } from 'commander';
import type { TextFile } from '#engines/core/levels';
import { demand } from '../http/problem';
import { StartupError } from '../ops/startup-error';
import { addGenerate } from './levels-generate';
import { settingsFor, valueFlag, withDataFlags, type DataFlags } from './options';
import { readText } from './read-text';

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

function filesAt(path: string): TextFile[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    return [{ name: basename(path), text: readText(path) }];
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' })
    .map((name) => name.replaceAll(sep, '/'))
    .filter((name) => /\.json$/i.test(name) && !/(^|\/)\./.test(name));
  if (names.length === 0) throw new StartupError(`${path} holds no .json file.`);
  return names.sort().map((name) => ({ name, text: readText(join(path, name)) }));
}

async function gather(paths: string[], flags: LevelFlags): Promise<{ gameId: string; files: TextFile[] }> {
  const { GAMES } = await import('#engines/registry');
  const files = paths.flatMap(filesAt);
  const hosts = GAMES.filter((game) => game.levels);
  const fitting = hosts.filter((game) => files.some((file) => game.levels?.recognises(file)));
  const gameId = flags.game ?? (fitting.length === 1 ? fitting[0]?.id : undefined);
  if (gameId !== undefined) return { gameId, files };
  const { parseJsonFile } = await import('#engines/core/levels');
  for (const file of files) demand(parseJsonFile(file, 'invalid-level'));
  const choices = hosts.map(({ id }) => `--game ${id}`).join(' or ');
  throw new StartupError(`Cannot tell which game ${paths.join(', ')} is for. Add ${choices}.`);
}

function count(levels: readonly unknown[]): string {
  return `${levels.length} ${levels.length === 1 ? 'level' : 'levels'}`;
}

/** Needs no store: the files are checked beside the shipped levels, as a new server would check them. */
async function check(paths: string[], flags: LevelFlags): Promise<void> {
  const { gameId, files } = await gather(paths, flags);
  const { gameNamed } = await import('../play/games');
  const { shippedLevels } = await import('../catalog/shipped');
  const game = gameNamed(gameId);
  if (!game.levels) throw new StartupError(`${game.title} has no levels.`);
  const { levels, report } = demand(game.levels.read(files, shippedLevels(game)));
  console.log([...report, `${count(levels)} checked for ${game.title}.`].join('\n'));
}

async function publish(paths: string[], flags: LevelFlags): Promise<void> {
  const { gameId, files } = await gather(paths, flags);
  const { publishLevels } = await import('#protocol/catalog');
  const { withDesignerClient } = await import('./designer-client');
  const { levels, report } = await withDesignerClient(settingsFor(flags), (client) =>
    client.call(publishLevels, { params: { game: gameId }, body: JSON.stringify({ files }) }),
  );
  console.log([...report, `${count(levels)} published.`].join('\n'));
}
