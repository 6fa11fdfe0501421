import type { Clock } from '../../apps/server/src/runtime/clock';

/** A clock that moves only when told to. */
export class ManualClock implements Clock {
  private timers = new Set<{ at: number; callback: () => void }>();

  constructor(private time = Date.UTC(2026, 0, 15, 12)) {}

  get pendingTimers() {
    return this.timers.size;
  }

  now() {
    return this.time;
  }

  after(ms: number, callback: () => void) {
    const timer = { at: this.time + ms, callback };
    this.timers.add(timer);
    if (ms <= 0) setImmediate(() => this.advance(0));
    return () => void this.timers.delete(timer);
  }

  /** Jumps ahead and rings the timers that are then due. The work they start is asynchronous: wait for its effect. */
  advance(ms: number) {
    this.time += ms;
    for (const timer of [...this.timers].sort((a, b) => a.at - b.at)) {
      if (timer.at <= this.time && this.timers.delete(timer)) timer.callback();
    }
  }
}
