import { refuse, type Refusal } from '#game/refusal';
import { claimsOn, type Career } from './career';
import type { WordPlayEvent } from './events';
import { HINTS, type Rules } from './rules';

export type Slice = Pick<WordPlayEvent<'WheelSpun'>, 'prize' | 'amount'>;

export const SMALL_COIN_SLICE = HINTS.length;

/** Eight equal slices, in their order around the wheel. */
export function spinSlices({ spinSmallCoins, spinLargeCoins }: Rules): Slice[] {
  const tokens = HINTS.map((prize) => ({ prize, amount: 1 }));
  return [...tokens, { prize: 'coins', amount: spinSmallCoins }, ...tokens, { prize: 'coins', amount: spinLargeCoins }];
}

export function refuseSpin(career: Career, today: string, rules: Rules): Refusal | null {
  const { gift, spins } = claimsOn(career, today);
  if (spins >= rules.spinsPerDay) {
    return refuse('no-spins-left', 'There are no spins left today. Come back tomorrow.');
  }
  if (!gift) return refuse('gift-unclaimed', 'Claim the daily gift before you spin.');
  if (career.coins >= rules.spinBelowCoins) {
    return refuse('spin-not-needed', `The spin is for players with fewer than ${rules.spinBelowCoins} coins.`);
  }
  if (HINTS.some((hint) => career.tokens[hint] > 0)) {
    return refuse('spin-not-needed', 'Use your hint tokens before you spin.');
  }
  return null;
}
