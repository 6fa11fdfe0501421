import type { PublicEvent } from '#engines/wordplay/events';
import { listMatches } from '#protocol/match-list';
import { downloadMyData } from '#protocol/profiles';
import { client } from './client';

/** What opening WordPlay's home records by itself. Coins for a gift or a spin come with an event of their own. */
const OF_A_VISIT: ReadonlySet<string> = new Set<PublicEvent['type']>([
  'CoinsChanged',
  'DayVisited',
  'TriggerMet',
  'TriggerDropped',
]);

/** Whether the signed-in player has done more than open pages. */
export async function hasPlayed(playerId: string): Promise<boolean> {
  const { items } = await client.call(listMatches, { query: { player: playerId, limit: 1 } });
  if (items.length > 0) return true;
  const { history } = await client.call(downloadMyData);
  return history.some(({ events }) => events.some(({ type }) => !OF_A_VISIT.has(type)));
}
