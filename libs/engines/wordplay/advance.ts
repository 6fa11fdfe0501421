import type { CoinReason, Payout, PublicEvent, WordPlayEvent } from './events';
import { sameCell, withLetters } from './grid';
import { cellsOf, type Cell } from './levels/level';
import { STARS_PER_SLOT } from './rules';
import type { Star, View } from './view';
import { PAYOUTS } from './view-schema';

/**
 * The view after one more public event. Browsers follow a board with it, and the server keeps its view by it.
 * It spreads, since `changed` would make a hash table of this many fields, and the fold three times slower.
 */
export function advance(view: View, event: PublicEvent): View {
  switch (event.type) {
    case 'BoardStarted':
      return event.view;
    case 'WordFound':
      return {
        ...view,
        grid: withLetters(view.grid, cellsOf(event)),
        entries: view.entries.map((entry) =>
          sameCell(entry, event) && entry.direction === event.direction ? { ...entry, word: event.word } : entry,
        ),
        found: [...view.found, event.word],
      };
    case 'BonusWordFound':
      return { ...view, bonusFound: [...view.bonusFound, event.word] };
    case 'WordMissed':
      return { ...view, misses: view.misses + 1 };
    case 'HintUsed':
      return { ...view, hintsUsed: view.hintsUsed + 1 };
    case 'CellRevealed': {
      const helped = event.by === 'bonusWords' ? [] : [{ row: event.row, col: event.col }];
      return { ...view, grid: withLetters(view.grid, [event]), helpedCells: [...view.helpedCells, ...helped] };
    }
    case 'StarCollected':
      return { ...withStar(view, event, 'collected'), slots: Math.floor(event.collected / STARS_PER_SLOT) };
    case 'StarLost':
      return withStar(view, event, 'lost');
    case 'DailyCoinMoved':
      return { ...view, dailyCoin: { row: event.row, col: event.col } };
    case 'CoinsChanged':
      return withCoins(view, event);
    case 'BoardBecameReplay':
      return { ...view, replay: true };
    case 'BoardSolved':
      return { ...view, dailyCoin: null, outcome: 'solved' };
    case 'BonusForfeited':
      return { ...view, outcome: 'forfeited' };
    case 'BoardClosed':
      return { ...view, outcome: event.reason };
    default:
      return view;
  }
}

function withStar(view: View, cell: Cell, state: Star['state']): View {
  return { ...view, stars: view.stars.map((star) => (sameCell(star, cell) ? { ...star, state } : star)) };
}

function isPayout(reason: CoinReason): reason is Payout {
  return PAYOUTS.includes(reason as Payout);
}

function withCoins(view: View, { amount, reason }: WordPlayEvent<'CoinsChanged'>): View {
  if (!isPayout(reason)) return amount < 0 ? { ...view, coinsSpent: view.coinsSpent - amount } : view;
  const payout = { ...view.payout, [reason]: view.payout[reason] + amount };
  return { ...view, coinsEarned: view.coinsEarned + amount, payout };
}
