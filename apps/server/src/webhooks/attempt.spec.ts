import { DAY, HOUR, SECOND } from '#game/time';
import { readSettings } from '../settings/read-settings';
import { afterAttempt } from './attempt';

const failure = { status: 503, result: 'HTTP 503' };

it('waits ever longer, up to an hour and its jitter, and gives up after three days', () => {
  const waits: number[] = [];
  let now = 0;
  for (let attempts = 0; ; attempts++) {
    const { next_at, state } = afterAttempt({ attempts, at: 0 }, failure, now);
    if (state === 'failed') break;
    waits.push(next_at! - now);
    now = next_at!;
  }
  for (const [index, wait] of waits.entries()) {
    const least = Math.min(HOUR, SECOND * 3 ** index);
    expect([wait >= least, wait <= 1.25 * least]).toEqual([true, true]);
  }
  expect([now <= 3 * DAY, now >= 3 * DAY - 1.25 * HOUR]).toEqual([true, true]);
});

it('waits as long as the receiver asks', () => {
  expect(afterAttempt({ attempts: 0, at: 0 }, { ...failure, retryAfterMs: 60_000 }, 0).next_at).toBeGreaterThanOrEqual(
    60_000,
  );
});

const sound = { url: 'https://example.com/hook', secret: `whsec_${Buffer.alloc(32, 'x').toString('base64')}` };

it.each([
  ['https://example.com/hook', 'expected JSON such as'],
  [JSON.stringify(sound), 'expected JSON such as'],
  [JSON.stringify([{ ...sound, secret: 'hunter2' }]), 'a secret is whsec_'],
  [JSON.stringify([{ ...sound, secret: 'whsec_c2hvcnQ=' }]), 'a secret is whsec_'],
  [JSON.stringify([{ url: sound.url }]), 'a secret is whsec_'],
  [JSON.stringify([{ ...sound, url: 'example.com' }]), 'starts with https://'],
  [JSON.stringify([{ ...sound, url: 'https://me:hunter2@example.com' }]), 'cannot hold a name or a password'],
  [JSON.stringify([{ ...sound, events: ['match.ended'] }]), 'an event is one of match.finished'],
  [JSON.stringify([{ ...sound, event: [] }]), 'a receiver has a url, a secret, and perhaps events'],
  [JSON.stringify([sound, sound]), 'the same url'],
])('refuses the receivers %s', (KIBITZ_WEBHOOKS, cause) => {
  const read = () => readSettings({}, { KIBITZ_WEBHOOKS });
  expect(read).toThrow(cause);
  expect(read).not.toThrow('hunter2');
});
