import type { PublicEvent, WordPlayEvent } from './events';
import { emptyGrid, inReadingOrder } from './grid';
import { cellsOf } from './levels/level';
import { Entry, Star, View, viewSchema } from './view-schema';

export { viewSchema, type Entry, type Star, type View };

/** Entries and stars go out in reading order, since the order that they are stored in comes from the words. */
export function firstView(start: WordPlayEvent<'BoardStarted'>): View {
  const { placements } = start.level;
  const coinWord = placements.find(({ standalone }) => standalone);
  const acrossFirst = placements.toSorted((one, other) => one.direction.localeCompare(other.direction));
  return {
    mode: start.mode,
    level: start.level.number,
    group: start.level.group,
    pack: start.level.pack,
    date: start.date,
    replay: start.replay,
    trigger: start.trigger,
    letters: start.letters,
    grid: emptyGrid(placements),
    entries: inReadingOrder(acrossFirst).map(({ row, col, direction, word }) => ({
      row,
      col,
      direction,
      length: word.length,
      word: null,
    })),
    found: [],
    bonusFound: [],
    coinCells: coinWord ? cellsOf(coinWord).map(({ row, col }) => ({ row, col })) : [],
    dailyCoin: null,
    helpedCells: [],
    stars: inReadingOrder(start.stars).map(({ row, col }) => ({ row, col, state: 'waiting' })),
    slots: 0,
    misses: 0,
    hintsUsed: 0,
    coinsEarned: 0,
    coinsSpent: 0,
    payout: { word: 0, coinWord: 0, bonusWord: 0, level: 0, dailyCoin: 0, daily: 0, star: 0, grandPrize: 0 },
    rules: start.rules,
    outcome: null,
  };
}

export function show(event: WordPlayEvent): PublicEvent | null {
  switch (event.type) {
    case 'BoardStarted':
      return { type: event.type, view: firstView(event) };
    case 'DailyCoinMoved':
      return { type: event.type, row: event.row, col: event.col };
    case 'DayVisited':
      return { type: event.type, date: event.date, streak: event.streak, rulesVersion: event.rulesVersion };
    case 'SaveImported': {
      const { type, coins, coinsAdded, highestLevel, leftOut = [] } = event;
      return { type, coins, coinsAdded, highestLevel, leftOut };
    }
    case 'CareerStarted':
    case 'DayExtended':
      return null;
    default:
      return event;
  }
}
