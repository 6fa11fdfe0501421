import type { Command } from 'commander';
import { PREFERENCES, type Preference } from '#game/levels';
import { importShippedLevels, publishLevels, withdrawLevel, type LevelReport } from '#protocol/catalog';
import type { Level } from '../catalog/game-catalog';
import { readFiles } from '../catalog/read-levels';
import { shippedLevels } from '../catalog/shipped';
import { demand, StartupError } from '../errors';
import { forecastLevel } from '../predictions/forecast-levels';
import { gameNamed, hostedGames } from '../runtime/games';
import { readSwitch } from '../settings/read-settings';
import { settingsFor, switchFlag, valueFlag, withDataFlags, type DataFlags } from '../terminal/flags';
import { withDesignerClient } from './designer-client';
import { levelFiles } from './level-files';

interface LevelFlags extends DataFlags {
  readonly game?: string;
}

interface ImportFlags extends LevelFlags {
  readonly prefer?: Preference;
  readonly shipped?: true;
}

export function addLevels(program: Command): void {
  const levels = program.command('levels').description('check, import and withdraw levels');
  const reading = (name: string, paths: string, description: string): Command =>
    withDataFlags(levels.command(name))
      .description(description)
      .argument(paths, 'level files, or a folder of them')
      .addOption(valueFlag('--game <id>', 'the game; by default told from the files'));
  reading('check', '<paths...>', 'check levels and publish nothing').action(check);
  reading('import', '[paths...]', 'publish levels, all or nothing, with or without a running server')
    .addOption(valueFlag('--prefer <whose>', 'where a file and a tuned rule disagree').choices(PREFERENCES))
    .addOption(switchFlag('--shipped', "publish the shipped files that have changed, keeping the designer's edits"))
    .action(publish);
  withDataFlags(levels.command('withdraw'))
    .description('take a level out of play; History can roll that back')
    .argument('<id>', "the level's id")
    .addOption(valueFlag('--game <id>', 'the game').makeOptionMandatory())
    .action(withdraw);
}

function count(levels: readonly unknown[]): string {
  return `${levels.length} ${levels.length === 1 ? 'level' : 'levels'}`;
}

/** Needs no store: the files are checked beside the shipped levels, as a new server would check them. */
function check(paths: string[], flags: LevelFlags): void {
  const { gameId, files } = levelFiles(paths, flags.game);
  const game = gameNamed(gameId);
  const { levels, report } = demand(readFiles(game, files, shippedLevels(game)));
  console.log(
    [...report, ...predictionLines(gameId, levels), `${count(levels)} checked for ${game.title}.`].join('\n'),
  );
}

function predictionLines(game: string, levels: readonly Level[]): string[] {
  const found = levels.map((level) => ({ id: level.id, ...forecastLevel(game, level) }));
  const scores = found.flatMap(({ forecast }) => forecast?.score ?? []);
  return found.flatMap(({ id, forecast, fault }) => {
    if (!forecast) return fault ? `${id}: no predicted difficulty, since the game threw. ${fault}` : [];
    const rank = 1 + scores.filter((other) => other < forecast.score).length;
    const place = scores.length > 1 ? `, rank ${rank} of these ${scores.length} from the easiest` : '';
    return `${id}: predicted difficulty score ${forecast.score.toFixed(2)}${place}.`;
  });
}

async function publish(paths: string[], flags: ImportFlags): Promise<void> {
  const shipped = readSwitch('shipped', flags.shipped);
  if (shipped === paths.length > 0) throw new StartupError('Name level files, or give --shipped, but not both.');
  const query = { prefer: flags.prefer };
  if (shipped) {
    const games =
      flags.game === undefined ? hostedGames().flatMap(({ id, levels }) => (levels ? id : [])) : [flags.game];
    if (games.length === 0) throw new StartupError('None of the games in the configuration has level files.');
    return withDesignerClient(settingsFor(flags), async (client) => {
      for (const game of games)
        print(await client.call(importShippedLevels, { params: { game }, query }), `published for ${game}`);
    });
  }
  const { gameId: game, files } = levelFiles(paths, flags.game);
  const body = JSON.stringify({ files });
  await withDesignerClient(settingsFor(flags), async (client) =>
    print(await client.call(publishLevels, { params: { game }, query, body }), 'published'),
  );
}

async function withdraw(id: string, flags: DataFlags & { game: string }): Promise<void> {
  await withDesignerClient(settingsFor(flags), async (client) =>
    print(await client.call(withdrawLevel, { params: { game: flags.game, id } }), 'withdrawn'),
  );
}

function print({ levels, report, conflicts }: LevelReport, done: string): void {
  const kept = conflicts.some(({ applies }) => applies === 'tuned');
  const advice = kept ? ["To use the file's values instead, import it with --prefer file."] : [];
  console.log([...report, ...advice, `${count(levels)} ${done}.`].join('\n'));
}
