import { sentenceCase } from '#game/kit/words';
import { KibitzError } from '#protocol/client/error';
import type { Ban } from '#protocol/common';

export { sentenceCase };

const BAD_ADDRESS = 'This page’s address is not one that can be opened. It may have been cut short or mistyped.';

/** For refusals whose `detail` speaks to programs, of routes, tokens and ids. */
const PAGE_WORDS: Partial<Record<string, string>> = {
  'token-required': 'Sign in to go on.',
  'invalid-token': 'Your sign-in is unknown or has ended. Sign in again.',
  'designer-only': 'This is for staff whose role allows it. Sign in with your staff link.',
  'match-not-found': 'This link leads to no match. It may have been cut short when it was copied.',
  'level-not-found': 'There is no such level. It may have been withdrawn.',
  'unknown-game': 'There is no such game.',
  'command-id-reused': 'This was sent twice. Reload the page to see what came of it.',
  'stale-seq': 'The match had moved on. Look at the board, and try again.',
  'outcome-unknown': 'The server could not tell whether this was saved. Reload the page to see.',
  'route-not-found': BAD_ADDRESS,
  'bad-url': BAD_ADDRESS,
  'invalid-cursor': 'The list has changed. Reload the page.',
  'invalid-slice': 'This link does not lead to a chart’s matches. Open the chart, and follow it from there.',
};

const ISO_TIME = /\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)/g;
const LEADING_FIELD = /(?<=^|; )(\w+)([.\w-]*): (?=(must|is|has) |)/g;

function fieldName(field: string, inner: string): string {
  return `${sentenceCase(field)}${inner && ` (${inner.slice(1)})`}`;
}

/** What a page says of a failure. */
export function messageOf(error: unknown): string {
  if (!(error instanceof KibitzError)) return error instanceof Error ? error.message : String(error);
  if (error.ban) {
    const { reason } = error.ban;
    return `You are banned ${formatBanEnd(error.ban)}.${reason === null ? '' : ` The reason: ${reason}`}`;
  }
  const detail = PAGE_WORDS[error.code] ?? error.message.replace(ISO_TIME, (time) => formatTime(time));
  if (error.code === 'schedule-overlap')
    return detail.replace(/^(\w+)(\S*)/, (_, field: string, inner: string) => fieldName(field, inner));
  if (!/^invalid-(query|body|start|command|rules|schedule)$/.test(error.code)) return detail;
  const named = detail.replace(
    LEADING_FIELD,
    (_, field: string, inner: string, verb?: string) => `${fieldName(field, inner)}${verb ? '' : ':'} `,
  );
  return named.replace(/(?<!\.)$/, '.');
}

export function formatNumber(value: number, maximumFractionDigits = 1): string {
  return value.toLocaleString('en', { maximumFractionDigits, signDisplay: 'negative' });
}

/** From a share of 0 to 1. */
export function formatPercent(share: number, maximumFractionDigits = 0): string {
  return share.toLocaleString('en', { style: 'percent', maximumFractionDigits, signDisplay: 'negative' });
}

/** "1 match", "1,200 matches". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** "42 s", "3 min 5 s", "2 h 10 min", "3 d 4 h". */
export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  const pair = (large: number, largeUnit: string, small: number, smallUnit: string): string =>
    `${Math.floor(large)} ${largeUnit}${small >= 1 ? ` ${Math.floor(small)} ${smallUnit}` : ''}`;
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 3600) return pair(seconds / 60, 'min', seconds % 60, 's');
  if (seconds < 86_400) return pair(seconds / 3600, 'h', (seconds / 60) % 60, 'min');
  return pair(seconds / 86_400, 'd', (seconds / 3600) % 24, 'h');
}

export function formatDate(time: string | number): string {
  return new Date(time).toLocaleDateString('en', { dateStyle: 'medium' });
}

export function formatTime(time: string | number, inUtc = false): string {
  const timeZone = inUtc ? 'UTC' : undefined;
  return (
    new Date(time).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short', timeZone }) + (inUtc ? ' UTC' : '')
  );
}

/** "Sat, Jan 2, 2027, 6:00 PM EST": for a time that somebody plans by. */
export function formatZonedTime(time: string | number): string {
  const day = { weekday: 'short', year: 'numeric', month: 'short', day: 'numeric' } as const;
  return new Date(time).toLocaleString('en', { ...day, hour: 'numeric', minute: '2-digit', timeZoneName: 'short' });
}

/** To follow "banned". */
export function formatBanEnd({ until }: Ban): string {
  return `until ${until === null ? 'further notice' : formatZonedTime(until)}`;
}

/** "just now", "5 min ago", and from a week on the date. */
export function formatAgo(time: string | number, now: number): string {
  const minutes = Math.floor((now - new Date(time).getTime()) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return minutes < 7 * 24 * 60 ? `${plural(Math.floor(minutes / (24 * 60)), 'day')} ago` : formatDate(time);
}

/** "Ann, Bo and Cy". */
export function formatList(items: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}

const ORDINAL_ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };

/** "2nd", or "Joint 2nd" when it is shared among `all`. */
export function formatPlacing(placing: number, all: readonly (number | null)[] = []): string {
  const ending = ORDINAL_ENDINGS[new Intl.PluralRules('en', { type: 'ordinal' }).select(placing)] ?? 'th';
  return `${all.filter((other) => other === placing).length > 1 ? 'Joint ' : ''}${placing}${ending}`;
}
