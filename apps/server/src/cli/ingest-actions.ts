import { createReadStream, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { counted } from '#game/issue-words';
import { getRules, publishRules } from '#protocol/catalog';
import type { KibitzClient } from '#protocol/client/client';
import { eraseOutsideIds, listIngests, withdrawIngest, type ReadOptions } from '#protocol/results';
import { CodedError, StartupError } from '../errors';
import { inFile } from '../ingest/check';
import { ingest } from '../ingest/ingest';
import { closeQueries } from '../projections/query';
import { servedUrl } from '../runtime/data-folder';
import { reportedGame } from '../runtime/games';
import { limitHeapGrowth } from '../runtime/heap';
import type { Settings } from '../settings/settings';
import { hasLog } from '../store/open-store';
import { readPars } from '../tables/read-pars';
import { readResults } from '../tables/read-results';
import { settingsFor, type DataFlags } from '../terminal/flags';
import { showProgress, showReading, type Progress } from '../terminal/progress';
import { inOneLine, STANDARD, withData } from './data';
import { withDesignerClient } from './designer-client';
import { describeAdvice, describeIngest } from './ingest-report';

export interface GameFlags extends DataFlags {
  readonly game: string;
}

export interface IngestFlags extends GameFlags, Pick<ReadOptions, 'dateOrder' | 'decimal'> {
  readonly column?: ReadOptions;
  readonly pars?: string;
  readonly dryRun?: boolean;
  readonly skipBadRows?: boolean;
}

/** As a shell reports an end by SIGINT. */
const INTERRUPTED = 130;

const nameOf = (file: string): string => (file === STANDARD ? 'standard input' : basename(file));

function sizeOf(file: string): number {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) throw new StartupError(`There is no file at ${file}.`);
  return stats.size;
}

export async function runIngest(files: string[], flags: IngestFlags): Promise<void> {
  const { id: game } = reportedGame(flags.game);
  limitHeapGrowth();
  const bytes = files.reduce((sum, file) => sum + (file === STANDARD ? 0 : sizeOf(file)), 0);
  const pars = flags.pars === undefined ? undefined : await parsIn(flags.pars);
  const settings = settingsFor(flags);
  if (flags.dryRun) {
    const scratch = mkdtempSync(join(tmpdir(), 'kibitz-'));
    process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));
    await ingestFiles(hasLog(settings) ? settings : { ...settings, data: scratch }, files, bytes, flags);
    return console.log('This was a dry run: nothing was stored.');
  }
  if (!hasLog(settings)) console.log(`Making a new data folder, ${resolve(settings.data)}.`);
  process.once('SIGINT', () => {
    console.error('\nStopped. Some attempts may be stored; the same command again adds the rest.');
    process.exit(INTERRUPTED);
  });
  const url = settings.publicUrl ?? servedUrl(settings);
  await withDesignerClient(settings, async (client) => {
    // This refuses a game that a running server, with another configuration, would never chart.
    await client.call(getRules, { params: { game } });
    await ingestFiles(settings, files, bytes, flags);
    if (pars) await recordPars(client, game, pars);
    const charts = url
      ? `The charts are at ${url}/analytics/${game}/difficulty`
      : 'For the charts, run `kibitz serve`.';
    console.log(['', ...(await describeAdvice(client, game, Object.keys(pars ?? {}))), charts].join('\n'));
  });
}

function parsIn(file: string): Promise<Record<string, number>> {
  sizeOf(file);
  return readPars(readFileSync(file)).catch((error: unknown) => {
    throw inFile(basename(file), error);
  });
}

async function recordPars(client: KibitzClient, game: string, pars: Record<string, number>): Promise<void> {
  const { version: baseVersion, rules } = await client.call(getRules, { params: { game } });
  const recorded = (rules as { pars: Record<string, number> }).pars;
  const changed = Object.entries(pars).filter(([level, par]) => recorded[level] !== par);
  const body = { baseVersion, changes: { pars: Object.fromEntries(changed) }, note: "Today's pars, from a file." };
  if (changed.length > 0) await client.call(publishRules, { params: { game }, body });
  console.log(`Recorded ${counted(changed.length, 'new or changed par')}.`);
}

/** In this process, beside any server: a file of any size then needs no upload, and costs the server no memory. */
async function ingestFiles(settings: Settings, files: string[], bytes: number, flags: IngestFlags): Promise<void> {
  const { game, column, dateOrder, decimal, skipBadRows, dryRun = false } = flags;
  const input = showReading('Reading', bytes);
  let progress: Progress = input;
  // Each file is opened only when its turn comes.
  async function* bytesOf(file: string): AsyncGenerator<Buffer> {
    yield* input.through(file === STANDARD ? process.stdin : createReadStream(file));
  }
  const onProgress = (done: number, total: number): void => {
    if (progress !== input) return progress.update(done);
    progress.stop();
    progress = showProgress(dryRun ? 'Comparing' : 'Storing', total, 'rows');
  };
  const options = { ...column, dateOrder, decimal };
  const sources = files.map((file) => ({ name: nameOf(file), batches: readResults(bytesOf(file), options) }));
  const summaries = await withData(settings, (store, accounts) =>
    ingest({ game, settings, store, accounts, now: Date.now }, sources, { skipBadRows, dryRun, onProgress }),
  )
    .finally(() => progress.stop())
    .finally(closeQueries)
    .catch((error: unknown) => {
      throw error instanceof CodedError ? error : inOneLine(error, 'It is safe to run the command again.');
    });
  summaries.forEach((summary, index) => console.log(describeIngest(sources[index]?.name ?? '', summary, dryRun)));
}

export function runList({ game, ...flags }: GameFlags): Promise<void> {
  return withDesignerClient(settingsFor(flags, { mustExist: true }), async (client) => {
    const { items } = await client.call(listIngests, { params: { game }, query: { limit: 200 } });
    for (const { id, at, state, added, file } of items) {
      console.log([id, at, state.padEnd(10), counted(added, 'attempt').padStart(19), file ?? '(posted)'].join('  '));
    }
    if (items.length === 0) console.log('Nothing has been ingested yet.');
  });
}

export function runWithdraw(id: string, { game, ...flags }: GameFlags): Promise<void> {
  return withDesignerClient(settingsFor(flags, { mustExist: true }), async (client) => {
    const { added } = await client.call(withdrawIngest, { params: { game, id } });
    console.log(`Withdrew ingest ${id} and its ${counted(added, 'attempt')}.`);
  });
}

export function runErase(ids: string[], flags: DataFlags): Promise<void> {
  return withDesignerClient(settingsFor(flags, { mustExist: true }), async (client) => {
    const { erased } = await client.call(eraseOutsideIds, { body: { ids } });
    const unknown = new Set(ids).size - erased;
    console.log(
      `Erased ${counted(erased, 'id')}.${unknown > 0 ? ` Kibitz did not know ${counted(unknown, 'other')}.` : ''}`,
    );
  });
}
