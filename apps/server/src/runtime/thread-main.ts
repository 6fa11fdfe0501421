// Every worker thread starts here, so that it can be ended at any moment.
import { Module } from 'node:module';
import { workerData } from 'node:worker_threads';
import Sqlite from 'better-sqlite3';
import type { ThreadData } from './thread';
import { Gate } from './thread-gate';

type Method = (this: unknown, ...args: unknown[]) => unknown;

const { entry, gateMemory } = workerData as ThreadData;
const gate = new Gate(gateMemory);

function putBehindGate(prototype: object, ...names: string[]): void {
  const methods = prototype as Record<string, Method>;
  for (const name of names) {
    const method = methods[name] as Method;
    methods[name] = function (...args) {
      return gate.pass(() => method.apply(this, args));
    };
  }
}

// The entry itself stays outside, since it may run a game that never returns.
const requireEntry = module.require.bind(module);

// Node aborts if the thread is ended while `require` links an ES module.
putBehindGate(Module.prototype, 'require');

// better-sqlite3 aborts if it is ended during a call that then fails. Only a statement leads to their prototype.
gate.pass(() => {
  const sqlite = new Sqlite(':memory:');
  putBehindGate(Object.getPrototypeOf(sqlite.prepare('select 1')) as object, 'run', 'get', 'all');
  const rows = sqlite.prepare('select 1').iterate();
  putBehindGate(Object.getPrototypeOf(rows) as object, 'next');
  rows.return?.();
  putBehindGate(Sqlite.prototype, 'prepare', 'exec', 'pragma');
  sqlite.close();
});

/** What a pool calls for each job. */
export const { run } = requireEntry(entry) as { run?: unknown };
