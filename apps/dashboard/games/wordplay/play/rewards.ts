import { useState } from 'react';
import type { CareerView } from '#engines/wordplay/career-view';
import type { PublicEvent } from '#engines/wordplay/events';
import { cellKey, type Cell } from '#engines/wordplay/levels/level';
import { STARS_PER_SLOT } from '#engines/wordplay/rules';
import { pause } from '@/browser/timers';
import { queries } from '@/data/client';
import { useSteps, type LiveMatch } from '@/data/live-match';
import { fly, flyCoins } from '../flight';
import { starsIn } from '../pieces';
import { sounds } from '../sounds';

const STAR_GAP_MS = 200;
const LAST_LOOK_MS = 700;

/** What has been won, and is not shown in the header yet. */
const NOTHING_OWED = { stars: 0, coins: 0, slots: 0, steps: 0 };
type Owed = typeof NOTHING_OWED;

interface Rewards {
  readonly coins: number | undefined;
  readonly stars: number;
  readonly slots: number;
  /** False while anything is in the air. */
  readonly settled: boolean;
}

const find = (selector: string): Element | null => document.querySelector(selector);
const findCell = (cell: Cell): Element | null => find(`[data-cell="${cellKey(cell)}"]`);

/** The header's figures, which wait for each star and coin to land. Steps overlap, so fast play never queues. */
export function useRewards(live: LiveMatch<'wordplay'>, walletCoins: number | undefined): Rewards {
  const [owed, setOwed] = useState(NOTHING_OWED);
  const [balance, setBalance] = useState<number>();
  const owe = (name: keyof Owed, amount: number): void => setOwed((now) => ({ ...now, [name]: now[name] + amount }));

  async function celebrate(events: readonly PublicEvent[]): Promise<void> {
    const stars = events.filter((event) => event.type === 'StarCollected');
    const changes = events.filter((event) => event.type === 'CoinsChanged');
    const gain = changes.reduce((sum, { amount }) => sum + Math.max(0, amount), 0);
    const slots = stars.filter(({ collected }) => collected % STARS_PER_SLOT === 0).length;
    const word = events.find((event) => event.type === 'WordFound');
    const solved = events.some(({ type }) => type === 'BoardSolved');
    setBalance((known) => changes.at(-1)?.balance ?? (owed.steps > 0 ? known : undefined));
    owe('steps', 1);
    owe('stars', stars.length);
    owe('coins', gain);
    owe('slots', slots);

    await Promise.all(
      stars.map(async (star, index) => {
        await pause(index * STAR_GAP_MS);
        await fly('star', findCell(star), find(`[data-slot="${Math.floor((star.collected - 1) / STARS_PER_SLOT)}"]`));
        sounds.star(star.collected);
        owe('stars', -1);
      }),
    );
    const source = stars.length > 0 ? find('[data-slot="1"]') : word ? findCell(word) : find('[data-word]');
    await flyCoins(gain, source);
    owe('coins', -gain);
    if (slots > 0) sounds.chime();
    owe('slots', -slots);
    if (solved) await pause(LAST_LOOK_MS).then(sounds.solved);
    owe('steps', -1);
  }

  useSteps(live, ({ events }) => {
    queries.setQueryData<CareerView>(['career', 'wordplay'], (career) => career && events.reduce(withPurse, career));
    void celebrate(events);
  });

  const { view } = live.match;
  const coins = owed.steps > 0 ? (balance ?? walletCoins) : walletCoins;
  return {
    coins: coins === undefined ? undefined : Math.max(0, coins - owed.coins),
    stars: starsIn(view, 'collected') - owed.stars,
    slots: view.slots - owed.slots,
    settled: owed.steps === 0,
  };
}

/** The career is read again after each step; until then, the step itself says what is in the purse. */
function withPurse(career: CareerView, event: PublicEvent): CareerView {
  if (event.type === 'CoinsChanged') return { ...career, coins: event.balance };
  if (event.type === 'TokensChanged') return { ...career, tokens: { ...career.tokens, [event.hint]: event.balance } };
  return career;
}
