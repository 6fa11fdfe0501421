import { Command } from 'commander';
import { KibitzError } from '#protocol/client/error';
import { CodedError, StartupError } from '../errors';
import { EXTENSIONS } from '../games/extensions';
import { VERSION } from '../runtime/package';
import { addExport, addImport, addPair } from './backup';
import { withDesignerClient } from './designer-client';
import { addLevels } from './levels';
import { addRebuild, addVerify } from './read-models';
import { addReplay } from './replay';
import { addServe } from './serve';
import { addSimulate } from './simulate';
import { addToken } from './token';

/** Each adds its command. They load Nest and the stores only when run, so that `--help` is quick. */
const COMMANDS: ((program: Command) => void)[] = [
  addServe,
  addToken,
  addSimulate,
  addReplay,
  addLevels,
  addRebuild,
  addVerify,
  addExport,
  addImport,
  addPair,
];

export function buildProgram(): Command {
  const program = new Command('kibitz')
    .description('An event-sourced server for turn-based and puzzle games.')
    .version(VERSION)
    .showHelpAfterError('Run with --help to see the commands and flags.');
  for (const add of COMMANDS) add(program);
  for (const extension of EXTENSIONS) extension.commands?.(program, withDesignerClient);
  return program;
}

export async function runProgram(argv: string[]): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', () => undefined);
  try {
    await buildProgram().parseAsync(argv);
  } catch (error) {
    const expected = error instanceof StartupError || error instanceof CodedError || error instanceof KibitzError;
    console.error(expected ? `kibitz: ${error.message}` : error);
    process.exit(1);
  }
}
