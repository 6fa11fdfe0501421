import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { PACKAGE_ROOT } from '../runtime/package';
import { valueFlag } from '../terminal/flags';

/** Folders of `examples`. */
const TEMPLATES = ['puzzle', 'duel', 'cards'];

export function addNew(program: Command): void {
  program
    .command('new')
    .description('write a project with one game, its board and its test')
    .argument('<dir>', 'a folder that is empty, or not there yet')
    .addOption(
      valueFlag('--template <name>', 'a puzzle with levels, a duel, or a card game with hidden hands')
        .choices(TEMPLATES)
        .default('puzzle'),
    )
    .action(async (folder: string, { template }: { template: string }) => {
      const { writeProject } = await import('../scaffold/project');
      await writeProject(resolve(folder), template);
      console.log(nextSteps(folder, template));
      if (!['dashboard', 'types'].every((part) => existsSync(join(PACKAGE_ROOT, 'dist', part)))) {
        console.error(
          `\nThis copy of Kibitz lacks its dashboard or its types, and so does the project's. ` +
            `Run \`npm run build\` in ${PACKAGE_ROOT}, and write the project again.`,
        );
      }
    });
}

/** A path as one word of a shell. */
function quoted(path: string): string {
  if (/^[\w./:@+-]+$/.test(path)) return path;
  return process.platform === 'win32' ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;
}

function nextSteps(folder: string, template: string): string {
  return `Wrote the ${template} template to ${folder}. Its rules are in game.ts, and README.md tells the rest.

Play it now, with this copy of Kibitz:

  cd ${quoted(folder)}
  node ${quoted(join(PACKAGE_ROOT, 'bin/kibitz.js'))} dev

For types in your editor, tests and the project's own commands, install it:

  npm install
  npm run dev
  npm test`;
}
