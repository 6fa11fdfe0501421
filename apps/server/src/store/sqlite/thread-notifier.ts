import { BroadcastChannel } from 'node:worker_threads';

/** Under load, other threads do better with a larger batch a little later. */
const QUIET_MS = 50;

/** Tells the process's other threads that the log has grown. */
export class ThreadNotifier {
  private readonly channel: BroadcastChannel;
  private quiet: NodeJS.Timeout | undefined;
  private missed = false;

  constructor(name: string, onNotice: () => void) {
    this.channel = new BroadcastChannel(name);
    this.channel.onmessage = onNotice;
    this.channel.unref();
  }

  notify(): void {
    this.missed = this.quiet !== undefined;
    if (this.missed) return;
    this.channel.postMessage(null);
    this.quiet = setTimeout(() => {
      this.quiet = undefined;
      if (this.missed) this.notify();
    }, QUIET_MS).unref();
  }

  close(): void {
    clearTimeout(this.quiet);
    this.channel.close();
  }
}
