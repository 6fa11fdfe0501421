import type { MatchSummary } from '#game/game';

/** By seat; null for a match that has no result, or nobody to compare with. */
export function placingsOf({ players, placings, winnerId }: MatchSummary): readonly number[] | null {
  if (players.length < 2) return null;
  return placings ?? (winnerId === null ? null : players.map((id) => (id === winnerId ? 1 : 2)));
}
