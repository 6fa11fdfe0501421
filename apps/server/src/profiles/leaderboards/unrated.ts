import { bothHaveMoved, type View } from '#engines/mineseeker/view';
import type { UnratedReason } from '#protocol/profiles';
import { isBot, populationOf } from '../../players/built-in';

/** What in a duel itself keeps it from being rated; null when nothing does. */
export function whyUnrated(view: View): UnratedReason | null {
  const players = [view.seats.red.playerId, view.seats.blue.playerId].filter((id) => id !== null);
  if (!view.outcome) return 'unfinished';
  if (players.some(isBot)) return 'bot';
  if (new Set(players.map(populationOf)).size > 1) return 'mixed-populations';
  if (!view.winner) return 'no-winner';
  return bothHaveMoved(view) ? null : 'too-short';
}
