import type { Command } from 'commander';
import { gameOfMatch } from '#game/match-id';
import { StartupError } from '../errors';
import { findGame } from '../runtime/games';
import { readSwitch } from '../settings/read-settings';
import { settingsFor, switchFlag, withDataFlags, type DataFlags } from '../terminal/flags';

export function addReplay(program: Command): void {
  withDataFlags(program.command('replay'))
    .description('print a match step by step, as a spectator saw it')
    .argument('<id>', "the match's id")
    .addOption(switchFlag('--json', 'print the steps as JSON, with every view'))
    .action(replay);
}

async function replay(id: string, flags: DataFlags & { json?: boolean }): Promise<void> {
  const owner = gameOfMatch(id);
  if (owner !== undefined && !findGame(owner)) {
    throw new StartupError(
      `The game "${owner}" is not in the configuration. Run this in its folder, or give --config.`,
    );
  }
  const { openStore } = await import('../store/open-store');
  const { readMatch } = await import('../play/read-match');
  const { showSteps } = await import('../replay/show-steps');
  const store = await openStore(settingsFor(flags, { mustExist: true }));
  const history = await readMatch(store, id).finally(() => store.close());
  const { game, match } = history;
  const steps = [...showSteps(history, null)];
  if (readSwitch('json', flags.json)) return console.log(JSON.stringify({ id, game: game.id, steps }));

  const { outcome, population, rulesVersion } = game.summary(match.state);
  console.log(
    `${game.title} ${id}: ${outcome ?? game.status(match.state)} (${population}, rules version ${rulesVersion})`,
  );
  for (const { seq, at, playerId, events } of steps) {
    console.log(`\nStep ${seq}  ${at}  ${playerId ?? 'the server'}`);
    for (const { type, ...facts } of events) console.log(`  ${type} ${describe(facts)}`.trimEnd());
  }
  console.log('\nIn the end');
  for (const [name, value] of Object.entries(steps.at(-1)?.view ?? {})) {
    console.log(
      isPicture(value) ? [`  ${name}`, ...value].join('\n    ') : `  ${describe({ [name]: value as unknown })}`,
    );
  }
}

/** JSON keeps control characters in a designer's or player's text away from the terminal. */
function describe(facts: object): string {
  return Object.entries(facts)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${JSON.stringify(value)}`)
    .join(' ');
}

/** A board that is drawn as rows of characters. */
function isPicture(value: unknown): value is string[] {
  const isRow = (row: unknown, _: number, rows: unknown[]): boolean =>
    typeof row === 'string' && /^[ -~]+$/.test(row) && row.length === String(rows[0]).length;
  return Array.isArray(value) && value.length > 1 && value.every(isRow);
}
