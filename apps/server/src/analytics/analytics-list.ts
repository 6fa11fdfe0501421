import type { GameAnalytics } from './game-analytics';

/** Each game's part of the analytics. A game without one has lists and replays, and no charts. */
export const ANALYTICS: readonly GameAnalytics[] = [
  // One a line.
];
