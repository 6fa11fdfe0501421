// A bare date in the address is a day in UTC, as it is to the server and in links from analytics.
// A day that the viewer picks is their own, so it goes into the address as the instant where it begins or ends.

export type End = 'from' | 'to';
type Period = Partial<Record<End, string>>;

const isDate = (text: string): boolean => !text.includes('T');
const offsetAt = (time: Date): number => time.getTimezoneOffset() * 60_000;

/** Whether the period is one of UTC days that are not the viewer's. */
export function inUtcDays({ from, to }: Period): boolean {
  const ends = [from, to].filter((end) => end !== undefined);
  return ends.every(isDate) && ends.some((end) => Math.abs(offsetAt(new Date(end))) > 0);
}

/** The day for a date box. */
export function dayOf(end = ''): string {
  const time = new Date(end);
  if (Number.isNaN(time.getTime())) return '';
  return isDate(end) ? end : new Date(time.getTime() - offsetAt(time)).toISOString().slice(0, 10);
}

/** One end of the viewer's own day, for the address. */
export function endOf(day: string, end: End): string {
  if (day === '') return '';
  const time = new Date(`${day}T${end === 'from' ? '00:00:00.000' : '23:59:59.999'}`);
  return offsetAt(time) === 0 && offsetAt(new Date(day)) === 0 ? day : time.toISOString();
}
