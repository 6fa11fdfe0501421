import { CodedError } from '../errors';

const MAX_WAITING = 1000;

/** Runs the work of each key one at a time, in order. Keys with nothing to do take no memory. */
export class KeyedQueue {
  private readonly waiting = new Map<string, (() => void)[]>();
  private onIdle: (() => void)[] = [];

  async run<Value>(key: string, work: () => Promise<Value>): Promise<Value> {
    const line = this.waiting.get(key);
    if (!line) this.waiting.set(key, []);
    else if (line.length < MAX_WAITING) await new Promise<void>((resolve) => line.push(resolve));
    else
      throw new CodedError(
        'throttled',
        'too-many-waiting',
        'Too many requests are waiting their turn here. Slow down.',
        1,
      );
    try {
      return await work();
    } finally {
      this.next(key);
    }
  }

  has(key: string): boolean {
    return this.waiting.has(key);
  }

  /** Resolves when nothing runs or waits. */
  async idle(): Promise<void> {
    if (this.waiting.size > 0) await new Promise<void>((resolve) => this.onIdle.push(resolve));
  }

  private next(key: string): void {
    const next = this.waiting.get(key)?.shift();
    if (next) return next();
    this.waiting.delete(key);
    if (this.waiting.size === 0 && this.onIdle.length > 0) this.onIdle.splice(0).forEach((resolve) => resolve());
  }
}
