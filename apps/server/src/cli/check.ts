import type { Command } from 'commander';
import { type Finding } from '#game/check/faults';
import { counted } from '#game/issue-words';
import { shippedFiles, shippedLevels } from '../catalog/shipped';
import { StartupError } from '../errors';
import { gameNamed, hostedGames, sourceOf } from '../runtime/games';
import { readSettings } from '../settings/read-settings';
import type { Settings } from '../settings/settings';
import { numberFlag, valueFlag } from '../terminal/flags';

const MOST_FAULTS_SHOWN = 20;
const MOST_MOVES_SHOWN = 60;

interface CheckFlags {
  readonly game?: string;
  readonly games: number;
  readonly seed: number;
  readonly data?: string;
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('play seeded games of every configured game, and name each fault with the moves that lead to it')
    .addOption(valueFlag('--game <id>', 'one game; by default each in turn'))
    .addOption(numberFlag('--games <count>', 'matches to play of each game; fewer if they are long').default(2000))
    .addOption(numberFlag('--seed <number>', "the first match's seed").default(1))
    .option('--data <dir>', 'also replay the matches in this data folder, and name those that have changed')
    .action(check);
}

async function check({ game: id, games, seed, data }: CheckFlags): Promise<void> {
  const { watchedCheck } = await import('../check/watched-check');
  const stored = await storedMatches(data);
  let faults = 0;
  for (const game of id === undefined ? hostedGames() : [gameNamed(id)]) {
    console.log(`${game.title} (${game.id})`);
    if (game.reported) {
      console.log('  It is played elsewhere, so there is nothing to try.\n');
      continue;
    }
    const content = game.levels?.shipped ? { shipped: shippedLevels(game) } : { files: shippedFiles(game) };
    const job = { id: game.id, source: sourceOf(game), content, effort: { games, seed }, stored };
    const findings = await watchedCheck(job, (line) => console.log(`  ${line}`));
    for (const finding of findings.slice(0, MOST_FAULTS_SHOWN)) console.log(`\n  ${describe(finding)}`);
    if (findings.length > MOST_FAULTS_SHOWN) console.log(`\n  And ${findings.length - MOST_FAULTS_SHOWN} more.`);
    console.log();
    faults += findings.length;
  }
  console.log(faults === 0 ? 'Found no fault.' : `Found ${counted(faults, 'fault')}.`);
  if (faults > 0) process.exitCode = 1;
}

/** The environment may name a folder that is still empty, as an image's does. */
async function storedMatches(data: string | undefined): Promise<Settings | undefined> {
  const { hasLog } = await import('../store/open-store');
  const settings = readSettings({ data, role: 'all' });
  if (hasLog(settings)) return (data ?? settings.storeUrl ?? process.env.KIBITZ_DATA) ? settings : undefined;
  if (data !== undefined) throw new StartupError(`There is no Kibitz data in ${settings.data}.`);
  return undefined;
}

function describe({ text, place, setting, moves = [] }: Finding): string {
  const shown = moves.map((move, index) => `${String(index + 1).padStart(3)}. ${move}`);
  const leftOut = shown.length - MOST_MOVES_SHOWN;
  if (leftOut > 0) shown.splice(MOST_MOVES_SHOWN / 2, leftOut, `     and ${counted(leftOut)} more, then`);
  const where = setting
    ? [`Where: ${setting}${moves.length > 0 ? `, after ${counted(moves.length, 'move')}` : ''}`]
    : [];
  return [...`Fault${place ? ` at ${place}` : ''}: ${text}`.split('\n'), ...where, ...shown].join('\n    ');
}
