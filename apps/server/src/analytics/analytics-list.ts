import type { GameAnalytics } from './game-analytics';
import { mineseekerAnalytics } from './mineseeker/mineseeker-analytics';

/** Each game's part of the analytics. A game without one has lists and replays, and no charts. */
export const ANALYTICS = [
  // One a line.
  mineseekerAnalytics,
  // Each is asked only about its own game, so the list may forget whose types these are.
] as unknown as readonly GameAnalytics[];
