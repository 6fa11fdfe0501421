import { Readable } from 'node:stream';
import type { IngestSummary, PostedResult, ReadOptions } from '#protocol/results';
import { openAccounts, type AccountsDatabase } from '../players/accounts-database';
import type { Settings } from '../settings/settings';
import { threadStore } from '../store/open-store';
import { readPosted } from '../tables/posted';
import { readResults } from '../tables/read-results';
import { stopIfAbandoned } from '../workers/task';
import type { Source } from './check';
import { ingest, withdraw, type IngestOptions, type IngestParts } from './ingest';

export interface Job {
  readonly by: string;
  readonly game: string;
  /** By the server's clock, when the job was given. */
  readonly now: number;
}

let accounts: AccountsDatabase | undefined;

async function partsOf({ game, by, now }: Job, settings: Settings): Promise<IngestParts> {
  const began = performance.now();
  accounts ??= await openAccounts(settings);
  const store = await threadStore(settings);
  return { game, by, settings, store, accounts, now: () => now + Math.round(performance.now() - began) };
}

async function ingestOne(
  job: Job,
  settings: Settings,
  source: Source,
  options?: IngestOptions,
): Promise<IngestSummary> {
  return (await ingest(await partsOf(job, settings), [source], options))[0] as IngestSummary;
}

export function ingestPost(job: Job & { results: PostedResult[] }, settings: Settings): Promise<IngestSummary> {
  return ingestOne(job, settings, { name: null, batches: [{ results: readPosted(job.results), badRows: [] }] });
}

interface Upload extends Job, ReadOptions, Pick<IngestOptions, 'skipBadRows' | 'dryRun'> {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export function ingestUpload(upload: Upload, settings: Settings): Promise<IngestSummary> {
  async function* batches(): ReturnType<typeof readResults> {
    for await (const batch of readResults(Readable.from([upload.bytes]), upload)) {
      stopIfAbandoned();
      yield batch;
    }
  }
  return ingestOne(upload, settings, { name: upload.name, batches: batches() }, upload);
}

export async function withdrawIngest(job: Job & { id: string }, settings: Settings): Promise<void> {
  await withdraw(await partsOf(job, settings), job.id);
}
