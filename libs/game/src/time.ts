export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A solo attempt left alone for this long counts as given up, until it is resumed. */
export const IDLE_ATTEMPT_MS = 30 * MINUTE;

/** The clocks of replicas may differ by this much. */
export const CLOCK_SKEW_MS = 2 * SECOND;

/** Whether a time that has passed lies in the future: its clock ran fast, or has been set back since. */
export function isAhead(at: number, now: number): boolean {
  return at > now + CLOCK_SKEW_MS;
}

/** Times are epoch milliseconds in events and state, and this form wherever the API shows one. */
export function isoTime(at: number): string {
  return new Date(at).toISOString();
}

export function isoTimeOrNull(at: number | null): string | null {
  return at === null ? null : isoTime(at);
}
