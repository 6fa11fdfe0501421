import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { StartupError } from '../errors';
import { lockDataFolder } from '../runtime/data-folder';
import type { Settings } from '../settings/settings';
import type { EventStore } from '../store/event-store';
import { hasLog, openStore } from '../store/open-store';
import { settingsFor, withDataFlags, type DataFlags } from '../terminal/flags';
import { showCount } from '../terminal/progress';
import type { Report } from '../upkeep/project-log';

const PROBLEMS_SHOWN = 20;

export function addRebuild(program: Command): void {
  withDataFlags(program.command('rebuild'))
    .description('build the read models again from the log; accounts are left alone')
    .action(async (flags: DataFlags) => {
      const settings = settingsFor(flags);
      demandLog(settings);
      const lock = lockDataFolder(settings);
      const { rebuild } = await import('../upkeep/rebuild');
      const { events, problems } = await overLog(settings, 'Rebuilding', (store, report) =>
        rebuild(settings, store, report),
      );
      lock.release();
      console.log(`Rebuilt the read models from ${events} events.`);
      if (problems > 0)
        console.log(`${problems} could not be projected, so lists and charts lack part of their matches.`);
    });
}

export function addVerify(program: Command): void {
  withDataFlags(program.command('verify'))
    .description(
      'check the log and that the accounts belong to it, and compare the read models with a fresh fold; changes nothing',
    )
    .action(async (flags: DataFlags) => {
      const settings = settingsFor(flags);
      const { refuseMismatch } = await import('../backup/mismatch');
      await refuseMismatch(settings);
      demandLog(settings);
      const { verify } = await import('../upkeep/verify');
      const scratch = temporaryFolder();
      const found = await overLog(settings, 'Verifying', (store, report) => verify(settings, store, scratch, report));
      const { events, streams, rows, waiting, absent, problems } = found;
      if (problems > 0) {
        const advice =
          "`kibitz rebuild` mends the read models, once no game's code throws; a damaged log needs a backup";
        throw new StartupError(`Found ${problems === 1 ? '1 problem' : `${problems} problems`}. ${advice}.`);
      }
      console.log(`The log is sound: ${events} events in ${streams} streams.`);
      if (absent.length > 0) console.log(`Whole, but not in the configuration, so not folded: ${absent.join(', ')}.`);
      if (rows === null) console.log('There are no read models yet.');
      else if (rows === 'outdated')
        console.log('Another version wrote the read models, or one with other games. The next start rebuilds them.');
      else console.log(`The read models equal a fresh fold: ${rows} rows.`);
      if (waiting > 0) console.log(`They have yet to take in ${waiting} of the events.`);
    });
}

/** Opening a mistyped folder would make an empty log there, and call it sound. */
function demandLog(settings: Settings): void {
  if (hasLog(settings)) return;
  throw new StartupError(`There is no Kibitz data in ${settings.data}. Name the folder with --data.`);
}

/** It will hold the secrets of running matches, so it goes however the process ends. */
function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'kibitz-verify-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  return folder;
}

async function overLog<Result>(
  settings: Settings,
  doing: string,
  work: (store: EventStore, report: Report) => Promise<Result>,
): Promise<Result & { problems: number }> {
  const store = await openStore(settings);
  const count = showCount(doing, 'events');
  const shown: string[] = [];
  let problems = 0;
  try {
    const result = await work(store, {
      progress: (events) => count.update(events),
      problem: (text) => void (++problems <= PROBLEMS_SHOWN && shown.push(text)),
    });
    return { ...result, problems };
  } finally {
    count.stop();
    for (const text of shown) console.error(text);
    if (problems > shown.length) console.error(`And ${problems - shown.length} more.`);
    await store.close();
  }
}
