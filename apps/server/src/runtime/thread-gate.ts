import { setTimeout as sleep } from 'node:timers/promises';

const SHUT = 0;
const INSIDE = 1;
const POLL_MS = 1;
/** A thread that ran out of memory inside never comes out. Longer than SQLite waits for a lock. */
const PATIENCE_MS = 12_000;

/**
 * Keeps threads from being ended inside a call that would then abort the whole process. The threads make such calls
 * through `pass`, and their owner shuts the gate before it ends them. Each side has its own `Gate` on the same memory.
 */
export class Gate {
  /** How many calls of this thread are inside, one within another. */
  private depth = 0;
  private givesUpAt: number | undefined;

  constructor(readonly memory = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT))) {}

  /** At a shut gate, this thread stops for good. */
  pass<Result>(call: () => Result): Result {
    // Counting comes first, so either the owner sees this call, or this call sees that the gate is shut.
    Atomics.add(this.memory, INSIDE, 1);
    this.depth += 1;
    try {
      if (Atomics.load(this.memory, SHUT) === 1) this.waitForTheEnd();
      return call();
    } finally {
      this.depth -= 1;
      Atomics.sub(this.memory, INSIDE, 1);
    }
  }

  /** Resolves once the threads can be ended. */
  async shut(): Promise<void> {
    while (!this.tryShut()) await sleep(POLL_MS);
  }

  shutSync(): void {
    while (!this.tryShut()) Atomics.wait(this.memory, SHUT, 1, POLL_MS);
  }

  private tryShut(): boolean {
    Atomics.store(this.memory, SHUT, 1);
    this.givesUpAt ??= performance.now() + PATIENCE_MS;
    return Atomics.load(this.memory, INSIDE) === 0 || performance.now() > this.givesUpAt;
  }

  /** The outer calls are left too, so that a stop waits for one file to load, and not for all that it imports. */
  private waitForTheEnd(): void {
    Atomics.sub(this.memory, INSIDE, this.depth);
    Atomics.wait(this.memory, SHUT, 1);
  }
}
