import { parseArgs } from 'node:util';
import { Command } from 'commander';
import { KibitzError } from '#protocol/client/error';
import { CodedError, StartupError } from '../errors';
import { EXTENSIONS } from '../games/extensions';
import { CONFIG_FILE, readConfig, type Config } from '../loader/config';
import { loadGames } from '../loader/load-games';
import { isGameFault } from '../runtime/game-faults';
import { hostGames } from '../runtime/games';
import { VERSION } from '../runtime/package';
import { variableOf } from '../settings/read-settings';
import { valueFlag } from '../terminal/flags';
import { addExport, addImport, addPair } from './backup';
import { addCheck } from './check';
import { withDesignerClient } from './designer-client';
import { addDev } from './dev';
import { addIngest } from './ingest';
import { addLevels } from './levels';
import { addNew } from './new';
import { addRebuild, addVerify } from './read-models';
import { addReplay } from './replay';
import { addServe } from './serve';
import { addSimulate } from './simulate';
import { addToken } from './token';

/** Each adds its command. They load Nest and the stores only when run, so that `--help` is quick. */
const COMMANDS: ((program: Command) => void)[] = [
  addNew,
  addServe,
  addCheck,
  addDev,
  addToken,
  addSimulate,
  addReplay,
  addLevels,
  addIngest,
  addRebuild,
  addVerify,
  addExport,
  addImport,
  addPair,
];

/** These run no game, or load the games themselves. A game that does not compile must not prevent a backup. */
const WITHOUT_GAMES = ['token', 'export', 'import', 'pair', 'new', 'dev'];

export function buildProgram(config: Config | null = null): Command {
  const program: Command = new Command('kibitz')
    .description('An event-sourced server for turn-based and puzzle games.')
    .version(VERSION)
    .addOption(valueFlag('--config <file>', `the games to host; by default ./${CONFIG_FILE}, or the bundled games`))
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Run with --help to see the commands and flags.')
    .hook('preAction', async (_, command) => {
      if (command.parent !== program || !WITHOUT_GAMES.includes(command.name())) await hostConfigured(config);
    });
  for (const add of COMMANDS) add(program);
  for (const extension of EXTENSIONS) {
    const listed = config?.entries.some(({ name }) => name === extension.game) ?? true;
    if (listed) extension.commands?.(program, withDesignerClient);
  }
  return program;
}

async function hostConfigured(config: Config | null): Promise<void> {
  const loaded = await loadGames(config);
  hostGames(loaded);
  // The compiler's process would otherwise hold 37 MB for as long as the server runs.
  if (loaded.some(({ source }) => source)) await (await import('esbuild')).stop();
}

/** Read ahead of Commander, since the configuration decides which commands there are. */
function readGivenConfig(argv: string[]): Config | null {
  const options = { config: { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ args: argv.slice(2), options, strict: false });
  // It reads the file itself, and starts even if that is broken.
  if (positionals[0] === 'dev') return null;
  const { config } = values;
  return readConfig(typeof config === 'string' ? config : process.env[variableOf('config')]?.trim() || undefined);
}

export async function runProgram(argv: string[]): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', () => undefined);
  try {
    await buildProgram(readGivenConfig(argv)).parseAsync(argv);
  } catch (error) {
    const expected = error instanceof StartupError || error instanceof CodedError || error instanceof KibitzError;
    if (isGameFault(error) && error.cause) console.error(error.cause);
    console.error(expected ? `kibitz: ${error.message}` : error);
    if (error instanceof CodedError && error.code === 'unknown-game' && !error.message.includes('"games"')) {
      console.error(`To host a game of your own, list its file in ${CONFIG_FILE}, as in { "games": ["./game.ts"] }.`);
    }
    process.exit(1);
  }
}
