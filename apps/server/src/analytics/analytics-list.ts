import { collapseAnalytics } from '../games/collapse/collapse.analytics';
import { wordplayAnalytics } from '../games/wordplay/wordplay.analytics';
import type { GameAnalytics } from './game-analytics';
import { mineseekerAnalytics } from './mineseeker/mineseeker-analytics';

/** Each game's part of the analytics. A game without one has lists and replays, and no charts. */
const LISTED: readonly Pick<GameAnalytics, 'game'>[] = [
  // One a line.
  mineseekerAnalytics,
  collapseAnalytics,
  wordplayAnalytics,
];

// Each is only ever asked about its own game, with its own rules and cards.
export const ANALYTICS = LISTED as readonly GameAnalytics[];
