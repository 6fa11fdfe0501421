export function checkTally(successes: number, trials: number): void {
  if (!(Number.isFinite(trials) && successes >= 0 && successes <= trials)) {
    throw new RangeError(`Expected 0 ≤ successes ≤ trials, got ${successes} of ${trials}.`);
  }
}
