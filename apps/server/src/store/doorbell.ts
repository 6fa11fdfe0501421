import { BroadcastChannel } from 'node:worker_threads';

/** Under load, other threads do better with a larger batch a little later. */
const QUIET_MS = 50;

/** Tells the process's other threads that the log has grown. */
export class Doorbell {
  private readonly channel: BroadcastChannel;
  private quiet: NodeJS.Timeout | undefined;
  private missed = false;

  constructor(name: string, onRing: () => void) {
    this.channel = new BroadcastChannel(name);
    this.channel.onmessage = onRing;
    this.channel.unref();
  }

  ring(): void {
    this.missed = this.quiet !== undefined;
    if (this.missed) return;
    this.channel.postMessage(null);
    this.quiet = setTimeout(() => {
      this.quiet = undefined;
      if (this.missed) this.ring();
    }, QUIET_MS).unref();
  }

  close(): void {
    clearTimeout(this.quiet);
    this.channel.close();
  }
}
