import { createWriteStream, renameSync, rmSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { Append } from '#game/append';
import { exportText } from '../backup/export';
import { describeCounts, Tally } from '../backup/format';
import { importStaged } from '../backup/import';
import { refuseUnfinishedImport } from '../backup/import-mark';
import { findMismatch, refuseMismatch } from '../backup/mismatch';
import { stageExport, type Staged } from '../backup/staging';
import { StartupError } from '../errors';
import { pair } from '../players/pairing';
import { lockDataFolder } from '../runtime/data-folder';
import type { Settings } from '../settings/settings';
import { keepWhatIsThere } from '../simulation/demo-folder';
import { hasLog } from '../store/open-store';
import { showCount, showProgress, showReading } from '../terminal/progress';
import { inOneLine, STANDARD, withData } from './data';

/** A file gets its name only once it is whole and on the disk. */
async function writeOut(text: AsyncIterable<string>, file: string): Promise<void> {
  if (file === STANDARD) return pipeline(text, process.stdout, { end: false });
  const plain = statSync(file, { throwIfNoEntry: false })?.isFile() ?? true;
  const draft = plain ? `${file}.${process.pid}.part` : file;
  if (plain) {
    // Half an export holds secrets too, so it goes however the process ends.
    process.once('exit', () => rmSync(draft, { force: true }));
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  }
  const output = createWriteStream(draft, { mode: 0o600, flush: plain });
  await (/\.gz$/i.test(file) ? pipeline(text, createGzip(), output) : pipeline(text, output));
  if (plain) renameSync(draft, file);
}

export async function runExport(settings: Settings, file: string, skipDamaged: boolean): Promise<void> {
  await refuseMismatch(settings).catch((error: unknown) => {
    throw inOneLine(error, 'Nothing was exported.');
  });
  if (!hasLog(settings)) {
    throw new StartupError(`There is no log in ${settings.data}. Name the data folder with --data.`);
  }
  await refuseUnfinishedImport(settings);
  const tally = new Tally();
  const warn = ({ stream, revision }: Append): void =>
    console.error(`Left out ${stream} from revision ${revision} on.`);
  await withData(settings, async (store, accounts) => {
    const progress = showCount('Exporting', 'events');
    async function* text(): AsyncGenerator<string> {
      for await (const page of exportText(store, accounts, tally, { onDamage: skipDamaged ? warn : undefined })) {
        yield page;
        progress.update(tally.counts.event ?? 0);
      }
    }
    await writeOut(text(), file).finally(() => progress.stop());
  }).catch((error: unknown) => {
    throw inOneLine(error, 'The export did not finish.');
  });
  console.error(`Exported ${describeCounts(tally.trailer())}.`);
}

async function check(file: string): Promise<Staged> {
  const handle = file === STANDARD ? undefined : await open(file);
  const progress = showReading('Checking', (await handle?.stat())?.size ?? 0);
  return stageExport(progress.through(handle?.createReadStream() ?? process.stdin)).finally(() => progress.stop());
}

export async function runImport(settings: Settings, file: string, checkOnly: boolean): Promise<void> {
  const staged = await check(file).catch((error: unknown) => {
    throw inOneLine(error, 'Nothing was imported.');
  });
  try {
    if (!checkOnly) await copy(staged, settings);
    console.log(`${checkOnly ? 'The file is sound. It holds' : 'Imported'} ${describeCounts(staged.trailer)}.`);
  } finally {
    await staged.log.close();
  }
}

async function copy(staged: Staged, settings: Settings): Promise<void> {
  const lock = lockDataFolder(settings);
  const progress = showProgress('Importing', staged.trailer.events, 'events');
  try {
    await withData(settings, async (store, accounts) => {
      await importStaged(staged, store, accounts, (done) => progress.update(done));
      await pair(store, accounts);
    });
    keepWhatIsThere(settings);
  } catch (error) {
    throw error instanceof StartupError ? error : inOneLine(error, 'Run the same import again to finish it.');
  } finally {
    progress.stop();
    lock.release();
  }
}

export async function runPair(settings: Settings): Promise<void> {
  const lock = lockDataFolder(settings);
  try {
    const reason = await findMismatch(settings);
    if (reason === null) return console.log('The log and the accounts belong together already. Nothing was changed.');
    await withData(settings, pair);
    console.log(`The log and the accounts now count as belonging together, although ${reason}.`);
  } finally {
    lock.release();
  }
}
