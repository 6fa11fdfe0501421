import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { writeChunk } from '#engines/wordplay/levels/chunk';
import { SHIPPED_COUNT, SHIPPED_SEED } from '#engines/wordplay/levels/generator/plan';
import type { Level } from '#engines/wordplay/levels/level';
import { StartupError } from '../../errors';
import { numberFlag, valueFlag } from '../../terminal/flags';
import { showProgress } from '../../terminal/progress';

interface GenerateFlags {
  count: number;
  from: number;
  seed: number;
  out?: string;
}

/** Adds `generate` to the `levels` command. */
export function addGenerate(program: Command): void {
  program.commands
    .find((command) => command.name() === 'levels')
    ?.command('generate')
    .description('generate WordPlay levels, as a file that `levels import` takes')
    .addOption(valueFlag('--game <id>', 'only WordPlay has a generator').choices(['wordplay']))
    .addOption(numberFlag('--count <n>', 'how many levels').default(SHIPPED_COUNT))
    .addOption(numberFlag('--from <number>', 'the first level; its number sets its difficulty and pack').default(1))
    .addOption(numberFlag('--seed <n>', 'the same seed gives the same levels').default(SHIPPED_SEED))
    .addOption(valueFlag('--out <file>', 'the file to write; by default standard output'))
    .action(generate);
}

async function generate({ count, from, seed, out }: GenerateFlags): Promise<void> {
  if (count < 1 || from < 1) throw new StartupError('--count and --from must be at least 1.');
  const levels = (await generateUpTo(from + count - 1, seed)).slice(from - 1);
  const text = writeChunk(levels);
  if (out === undefined) return void process.stdout.write(text);
  await writeFile(out, text).catch((error: Error) => {
    throw new StartupError(`Could not write ${out}: ${error.message}`);
  });
  console.error(`Wrote levels ${from} to ${from + count - 1} to ${out}.`);
}

/** Always from level 1, so that later levels repeat no wheel of the earlier ones. */
async function generateUpTo(last: number, seed: number): Promise<Level[]> {
  const { loadLexicon } = await import('#engines/wordplay/levels/generator/lexicon');
  const { generateLevels } = await import('#engines/wordplay/levels/generator/generate');
  const levels: Level[] = [];
  const progress = showProgress('Generating', last, 'levels');
  for (const level of generateLevels(loadLexicon(), seed)) {
    progress.update(levels.push(level));
    if (levels.length === last) break;
  }
  progress.stop();
  if (levels.length < last) {
    throw new StartupError(`The word lists run out of wheels after level ${levels.length}. Ask for fewer levels.`);
  }
  return levels;
}
