/** The only source of time for play, so that tests can move it. */
export abstract class Clock {
  abstract now(): number;
  /** Gives the function that cancels the call. */
  abstract after(ms: number, callback: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, Math.max(0, ms));
    return () => clearTimeout(timer);
  },
};
