import type { CoinReason, CoinsChanged, Payout, PublicEvent } from './events';
import { sameCell, withLetters } from './grid';
import { cellsOf, type Cell } from './levels/level';
import { STARS_PER_SLOT } from './rules';
import type { Star, View } from './view';
import { PAYOUTS } from './view-schema';

/** The view after one more public event. Browsers follow a board with it, and the server keeps its view by it. */
export function advance(view: View, event: PublicEvent): View {
  switch (event.type) {
    case 'BoardStarted':
      return event.view;
    case 'WordFound':
      return changed(view, {
        grid: withLetters(view.grid, cellsOf(event)),
        entries: view.entries.map((entry) =>
          sameCell(entry, event) && entry.direction === event.direction ? { ...entry, word: event.word } : entry,
        ),
        found: [...view.found, event.word],
      });
    case 'BonusWordFound':
      return changed(view, { bonusFound: [...view.bonusFound, event.word] });
    case 'WordMissed':
      return changed(view, { misses: view.misses + 1 });
    case 'HintUsed':
      return changed(view, { hintsUsed: view.hintsUsed + 1 });
    case 'CellRevealed': {
      const helped = event.by === 'bonusWords' ? [] : [{ row: event.row, col: event.col }];
      return changed(view, { grid: withLetters(view.grid, [event]), helpedCells: [...view.helpedCells, ...helped] });
    }
    case 'StarCollected':
      return changed(withStar(view, event, 'collected'), { slots: Math.floor(event.collected / STARS_PER_SLOT) });
    case 'StarLost':
      return withStar(view, event, 'lost');
    case 'DailyCoinMoved':
      return changed(view, { dailyCoin: { row: event.row, col: event.col } });
    case 'CoinsChanged':
      return withCoins(view, event);
    case 'BoardBecameReplay':
      return changed(view, { replay: true });
    case 'BoardSolved':
      return changed(view, { dailyCoin: null, outcome: 'solved' });
    case 'BonusForfeited':
      return changed(view, { outcome: 'forfeited' });
    case 'BoardClosed':
      return changed(view, { outcome: event.reason });
    default:
      return view;
  }
}

function withStar(view: View, cell: Cell, state: Star['state']): View {
  return changed(view, { stars: view.stars.map((star) => (sameCell(star, cell) ? { ...star, state } : star)) });
}

function isPayout(reason: CoinReason): reason is Payout {
  return PAYOUTS.includes(reason as Payout);
}

function withCoins(view: View, { amount, reason }: CoinsChanged): View {
  if (!isPayout(reason)) return amount < 0 ? changed(view, { coinsSpent: view.coinsSpent - amount }) : view;
  const payout = { ...view.payout, [reason]: view.payout[reason] + amount };
  return changed(view, { coinsEarned: view.coinsEarned + amount, payout });
}

/** Field by field: V8 copies an object of this many fields into a hash table, which is many times slower. */
function changed(view: View, changes: Partial<View>): View {
  const copy: View = {
    mode: view.mode,
    level: view.level,
    group: view.group,
    pack: view.pack,
    date: view.date,
    replay: view.replay,
    trigger: view.trigger,
    letters: view.letters,
    grid: view.grid,
    entries: view.entries,
    found: view.found,
    bonusFound: view.bonusFound,
    coinCells: view.coinCells,
    dailyCoin: view.dailyCoin,
    helpedCells: view.helpedCells,
    stars: view.stars,
    slots: view.slots,
    misses: view.misses,
    hintsUsed: view.hintsUsed,
    coinsEarned: view.coinsEarned,
    coinsSpent: view.coinsSpent,
    payout: view.payout,
    rules: view.rules,
    outcome: view.outcome,
  };
  return Object.assign(copy, changes);
}
