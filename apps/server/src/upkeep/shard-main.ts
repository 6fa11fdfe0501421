// The entry point of a rebuild's worker thread.
import 'reflect-metadata';
import { parentPort } from 'node:worker_threads';
import { threadInput } from '../runtime/thread';
import { logFile } from '../store/open-store';
import { SqliteStore } from '../store/sqlite/sqlite-store';
import { projectShard, type FromShard, type ShardJob } from './shard';

const job = threadInput<ShardJob>();
const store = SqliteStore.open(logFile(job));
const tell = (news: FromShard): void => parentPort?.postMessage(news);

// A failure is left unhandled, which ends the thread and gives its owner the error.
void projectShard(job, store, {
  progress: (events) => tell({ events }),
  problem: (problem) => tell({ problem }),
}).finally(() => store.close());
