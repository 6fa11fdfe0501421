import { once } from 'node:events';
import { Thread } from '../../runtime/thread';
import type { NewRow } from '../packed';
import type { Writer, Written } from './writer';

export const WRITER_LOST = 'WRITER_LOST';

/** Commits in a thread of its own, so that play goes on while the disk works. The thread starts with the first write. */
export class WriterThread implements Writer {
  private thread: Thread | null = null;
  private readonly waiting: ((written: Written) => void)[] = [];

  constructor(private readonly file: string) {}

  write(rows: readonly NewRow[], accountsRevision?: number): Promise<Written> {
    const thread = (this.thread ??= this.start());
    thread.postMessage({ rows, accountsRevision });
    return new Promise((resolve) => {
      if (this.waiting.push(resolve) === 1) thread.ref();
    });
  }

  async close(): Promise<void> {
    const { thread } = this;
    if (!thread) return;
    thread.ref();
    thread.postMessage(null);
    await once(thread, 'exit');
  }

  private start(): Thread {
    const thread = new Thread('store/sqlite/writer-main', this.file, { maxYoungGenerationSizeMb: 6 });
    let message = 'its writer stopped';
    thread.on('message', (written: Written) => {
      this.waiting.shift()?.(written);
      if (this.waiting.length === 0) thread.unref();
    });
    thread.on('error', (error) => (message = error.message));
    thread.on('exit', () => {
      this.thread = null;
      for (const resolve of this.waiting.splice(0)) resolve({ failure: { code: WRITER_LOST, message } });
    });
    return thread;
  }
}
