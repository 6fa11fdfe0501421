import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { KibitzClient } from '#protocol/client/client';
import { getServer } from '#protocol/server';
import { getSimulation, startSimulation } from '#protocol/simulations';
import { StartupError } from '../errors';
import { numberFlag, settingsFor, valueFlag, withDataFlags, type DataFlags } from '../terminal/flags';
import { showProgress } from '../terminal/progress';
import { withDesignerClient } from './designer-client';

const POLL_MS = 200;

interface SimulateFlags extends DataFlags {
  readonly game?: string;
  readonly level?: string;
  readonly players: number;
  readonly days: number;
  readonly seed?: number;
}

export function addSimulate(program: Command): void {
  withDataFlags(program.command('simulate'))
    .description('let simulated players of varied skill play, and store their play as simulated')
    .addOption(valueFlag('--game <id>', 'one game; by default each in turn'))
    .addOption(valueFlag('--level <id>', 'play this level alone; needs --game'))
    .addOption(numberFlag('--players <count>', 'players for each game').default(50))
    .addOption(numberFlag('--days <count>', 'date their play over this many days, up to now').default(7))
    .addOption(numberFlag('--seed <number>', 'the same seed draws the same players'))
    .action(async (flags: SimulateFlags) => {
      if (flags.level !== undefined && flags.game === undefined) throw new StartupError('--level needs --game.');
      await withDesignerClient(settingsFor(flags), (client) => simulate(client, flags));
    });
}

async function simulate(client: KibitzClient, { game, level, players, days, seed }: SimulateFlags): Promise<void> {
  const games =
    game === undefined
      ? (await client.call(getServer)).games.flatMap(({ id, has }) => (has.simulation ? id : []))
      : [game];
  if (games.length === 0) throw new StartupError('None of the games in the configuration has simulated players.');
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
