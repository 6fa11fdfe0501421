import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Where } from '../projections/storage/storage';
import { builtFile } from '../runtime/package';
import type { Shard, SqliteStore } from '../store/sqlite/sqlite-store';
import { projectLog, type Report } from './project-log';

export interface ShardJob extends Shard {
  readonly data: string;
}

export type FromShard = { readonly events: number } | { readonly problem: string };

export const draftsFolder = ({ data }: Where): string => join(data, 'rebuilding');

export const draftOf = (where: Where, index: number): Where => ({
  data: join(draftsFolder(where), String(index)),
  draft: true,
});

/** Projects one shard of the log into a draft of its own. */
export function projectShard(job: ShardJob, store: SqliteStore, report: Report): ReturnType<typeof projectLog> {
  return projectLog(draftOf(job, job.index), store, report, {
    head: () => store.head(),
    compare: (a, b) => store.compare(a, b),
    readAll: (after, limit) => store.readShard(job, after, limit),
  });
}

/** `projectShard` in a thread. */
export class ShardThread {
  private readonly worker: Worker;
  private readonly exited: Promise<number>;
  private failure: Error | undefined;

  constructor(job: ShardJob, report: Report) {
    this.worker = new Worker(builtFile('upkeep/shard-main'), { workerData: job })
      .on('message', (news: FromShard) =>
        'events' in news ? report.progress(news.events) : report.problem(news.problem),
      )
      .on('error', (error) => (this.failure = error));
    this.exited = new Promise((resolve) => this.worker.once('exit', resolve));
  }

  async finished(): Promise<void> {
    if ((await this.exited) !== 0) throw this.failure ?? new Error('A thread of the rebuild stopped early.');
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }
}
