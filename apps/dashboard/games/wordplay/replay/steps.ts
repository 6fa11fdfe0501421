import type { Payout, PublicEvent } from '#engines/wordplay/events';
import type { Cell } from '#engines/wordplay/levels/level';
import { STARS_PER_BOARD } from '#engines/wordplay/rules';
import type { View } from '#engines/wordplay/view';
import type { Replay, ReplayStep } from '#protocol/matches';
import type { GameUi, StepDescription } from '@/game-ui/contract';
import { plural } from '@/ui/format';
import { droppedText, EARNED_BY, HINT_LOOKS, starsIn, titleOf } from '../pieces';

const PAYOUT_NAMES: Readonly<Record<Payout, string>> = {
  word: 'Word',
  coinWord: 'Coin word',
  bonusWord: 'Bonus word',
  level: 'New level',
  dailyCoin: 'Daily coin',
  daily: 'Daily prize',
  star: 'Stars',
  grandPrize: 'Grand prize',
};

export function placeOf({ row, col }: Cell): string {
  return `row ${row + 1}, column ${col + 1}`;
}

/** Null for an event that follows from the move rather than being it. */
function moveIn(event: PublicEvent): string | null {
  switch (event.type) {
    case 'BoardStarted':
      return `${titleOf(event.view)} begins`;
    case 'WordFound':
      return event.how === 'typed' ? `Found ${event.word}` : null;
    case 'BonusWordFound':
      return `Bonus word ${event.word}`;
    case 'WordMissed':
      return `Missed with ${event.word}`;
    case 'HintUsed':
      return `${HINT_LOOKS[event.hint].name} used`;
    case 'BonusForfeited':
      return 'Forfeited';
    case 'BoardClosed':
      return event.reason === 'expired' ? 'The day ended' : 'Board closed';
    default:
      return null;
  }
}

function detailOf(event: PublicEvent): string | null {
  switch (event.type) {
    case 'WordFound':
      return event.how === 'typed' ? null : `${event.word} completed by itself`;
    case 'CellRevealed':
      return `${event.by === 'bonusWords' ? 'Free letter' : 'Revealed'} ${event.letter} at ${placeOf(event)}`;
    case 'StarCollected':
      return `Star ${event.collected} of ${STARS_PER_BOARD}`;
    case 'StarLost':
      return `Star lost at ${placeOf(event)}`;
    case 'CoinsChanged':
      return event.amount < 0 ? `Paid ${plural(-event.amount, 'coin')}` : null;
    case 'TokensChanged':
      return `${event.amount < 0 ? 'Spent' : 'Earned'} a ${event.hint} token`;
    case 'BoardBecameReplay':
      return 'An imported save had solved this level, so it pays no more';
    case 'BoardSolved':
      return 'Board solved';
    case 'BonusOffered':
      return `Earned a bonus puzzle for ${EARNED_BY[event.trigger]}`;
    case 'TriggerDropped':
      return droppedText(event);
    default:
      return null;
  }
}

export function describeStep(
  { seq, events, view }: ReplayStep<'wordplay'>,
  { steps }: Replay<'wordplay'>,
): StepDescription {
  const before = steps[seq - 1]?.view.payout;
  const gain = (payout: Payout): number => view.payout[payout] - (before?.[payout] ?? 0);
  return {
    title: events.map(moveIn).find((title) => title !== null) ?? 'Start',
    details: events.map(detailOf).filter((detail) => detail !== null),
    bonuses: (Object.keys(PAYOUT_NAMES) as Payout[])
      .filter((payout) => gain(payout) > 0)
      .map((payout) => `${PAYOUT_NAMES[payout]} +${gain(payout)}`),
  };
}

export const graph: GameUi<'wordplay'>['graph'] = {
  title: 'Words over the attempt',
  yLabel: 'Count',
  series({ steps, mode }) {
    const over = (count: (view: View) => number): number[] => steps.map(({ view }) => count(view));
    return [
      { name: 'Grid words', color: 'var(--chart-1)', values: over(({ found }) => found.length) },
      { name: 'Bonus words', color: 'var(--chart-3)', values: over(({ bonusFound }) => bonusFound.length) },
      { name: 'Misses', color: 'var(--chart-4)', values: over(({ misses }) => misses) },
      ...(mode === 'bonus'
        ? [{ name: 'Stars', color: 'var(--chart-2)', values: over((view) => starsIn(view, 'collected')) }]
        : []),
    ];
  },
};
