import { setTimeout as sleep } from 'node:timers/promises';
import { Option, type Command } from 'commander';
import type { KibitzClient } from '#protocol/client/client';
import { StartupError } from '../ops/startup-error';
import { settingsFor, wholeNumber, withDataFlags, type DataFlags } from './options';
import { showProgress } from './progress';

const POLL_MS = 200;

interface SimulateFlags extends DataFlags {
  readonly game?: string;
  readonly level?: string;
  readonly players: number;
  readonly days: number;
  readonly seed?: number;
}

export function addSimulate(program: Command): void {
  const counted = (flags: string, description: string, variable: string): Option =>
    new Option(flags, description).env(variable).argParser(wholeNumber);
  withDataFlags(program.command('simulate'))
    .description('let simulated players of varied skill play, and store their play as simulated')
    .addOption(new Option('--game <id>', 'one game; by default each in turn').env('KIBITZ_GAME'))
    .addOption(new Option('--level <id>', 'play this level alone; needs --game').env('KIBITZ_LEVEL'))
    .addOption(counted('--players <count>', 'players for each game', 'KIBITZ_PLAYERS').default(50))
    .addOption(counted('--days <count>', 'date their play over this many days, up to now', 'KIBITZ_DAYS').default(7))
    .addOption(counted('--seed <number>', 'the same seed draws the same players', 'KIBITZ_SEED'))
    .action(async (flags: SimulateFlags) => {
      if (flags.level !== undefined && flags.game === undefined) throw new StartupError('--level needs --game.');
      const { withDesignerClient } = await import('./designer-client');
      await withDesignerClient(settingsFor(flags), (client) => simulate(client, flags));
    });
}

async function simulate(client: KibitzClient, { game, level, players, days, seed }: SimulateFlags): Promise<void> {
  const { getServer, getSimulation, startSimulation } = await import('#protocol/routes');
  const games = game === undefined ? (await client.call(getServer)).games.map(({ id }) => id) : [game];
  for (const id of games) {
    let run = await client.call(startSimulation, { body: { game: id, players, level, days, seed } });
    const bar = showProgress(`Simulating ${id}`, players, 'players');
    try {
      while (run.status === 'running') {
        await sleep(POLL_MS);
        run = await client.call(getSimulation, { params: { id: run.id } });
        bar.update(run.playersDone);
      }
    } finally {
      bar.stop();
    }
    if (run.status === 'failed') throw new StartupError(`The simulation of ${id} failed: ${run.detail}`);
    console.log(`${id}: ${players} simulated players played ${run.matches} matches.`);
  }
}
