import { join } from 'node:path';
import type { Where } from '../projections/storage/storage';
import { Thread } from '../runtime/thread';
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
    reaches: (position, goal) => store.reaches(position, goal),
    readAll: (after, limit) => store.readShard(job, after, limit),
  });
}

/** `projectShard` in a thread. */
export function startShard(job: ShardJob, report: Report): Thread {
  const hear = (news: FromShard): void =>
    'events' in news ? report.progress(news.events) : report.problem(news.problem);
  return new Thread('upkeep/shard-main', job).on('message', hear);
}
