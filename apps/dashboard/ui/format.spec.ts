import { KibitzError } from '#protocol/client/error';
import {
  formatAgo,
  formatDuration,
  formatNumber,
  formatPercent,
  formatTime,
  messageOf,
  plural,
  sentenceCase,
} from './format';

const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

it.each([
  [0, '0 s'],
  [59.6 * SECOND, '1 min'],
  [3 * MINUTE + 5 * SECOND, '3 min 5 s'],
  [2 * HOUR + 59 * SECOND, '2 h'],
  [3 * DAY + 4.5 * HOUR, '3 d 4 h'],
])('shows %d ms as %s', (ms, text) => expect(formatDuration(ms)).toBe(text));

it.each([
  [-5 * MINUTE, 'just now'],
  [59 * MINUTE, '59 min ago'],
  [23.9 * HOUR, '23 h ago'],
  [DAY, '1 day ago'],
])('shows a time %d ms back as %s', (ms, text) => expect(formatAgo(100 * DAY - ms, 100 * DAY)).toBe(text));

it('never shows a negative zero', () => {
  expect([formatNumber(-0.01), formatPercent(-0.001)]).toEqual(['0', '0%']);
});

it('words counts and names', () => {
  expect([plural(1, 'move'), plural(1200, 'match', 'matches')]).toEqual(['1 move', '1,200 matches']);
  expect(['timed-out', 'grandPrize'].map(sentenceCase)).toEqual(['Timed out', 'Grand prize']);
});

it.each([
  ['token-required', "This needs a player's token, which POST /api/v1/players gives.", 'Sign in to go on.'],
  ['invalid-body', 'timeZone: is missing; name: must be text', 'Time zone is missing; Name must be text.'],
  ['invalid-rules', 'unlockStars.2: must be at most 300', 'Unlock stars (2) must be at most 300.'],
  ['invalid-rules', 'blindHit: expected a multiple of 0.1', 'Blind hit: expected a multiple of 0.1.'],
  ['invalid-level', 'a.json: par: is missing', 'a.json: par: is missing'],
  ['daily-secret', 'It opens at 2026-03-04T12:00:00.000Z.', `It opens at ${formatTime(Date.UTC(2026, 2, 4, 12))}.`],
])('words %s for a page', (code, detail, words) => {
  expect(messageOf(new KibitzError({ status: 400, code, detail }))).toBe(words);
});
