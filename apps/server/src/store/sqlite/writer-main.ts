import { parentPort, receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import { openSqlite } from '../../database/sqlite';
import { threadInput } from '../../runtime/thread';
import type { NewRow } from '../packed';
import { prepareCheckpoints } from './checkpoints';
import { prepareCommit, type Written } from './writer';

/** Null asks the thread to end. */
type Message = { rows: NewRow[]; accountsRevision?: number } | null;

const port = parentPort as MessagePort;
const sqlite = openSqlite(threadInput<string>(), { durable: true });
const commit = prepareCommit(sqlite);
const checkpointIfDue = prepareCheckpoints(sqlite);

port.on('message', (first: Message) => {
  // All that arrived during the last commit shares the next one.
  const messages = [first];
  for (let next; (next = receiveMessageOnPort(port));) messages.push(next.message as Message);
  const batches = messages.filter((message) => message !== null);

  const allRows = batches.flatMap(({ rows }) => rows);
  const written = commit(allRows, batches.findLast((batch) => batch.accountsRevision)?.accountsRevision);
  let from = 0;
  for (const { rows } of batches) {
    const own: Written =
      'failure' in written ? written : { verdicts: written.verdicts.slice(from, (from += rows.length)) };
    port.postMessage(own);
  }
  if (batches.length === messages.length) return checkpointIfDue(allRows.length);
  sqlite.close();
  port.close();
});
