import type { Side } from '#engines/mineseeker/board';
import type { PlayerName } from '#protocol/common';
import type { MatchHeader } from '#protocol/matches';
import { ANONYMOUS, characters, GUEST_PREFIX } from '#protocol/players';

const LONGEST_WHOLE = 10;
const KEPT_OF_LONG = 7;

/** A name as the Bonus Statistics dialog shows it. */
export function shortName(name: string): string {
  if (name.startsWith(GUEST_PREFIX)) return ANONYMOUS;
  const shown = characters(name);
  return shown.length > LONGEST_WHOLE ? `${shown.slice(0, KEPT_OF_LONG).join('')}...` : name;
}

export function playerAt({ players }: MatchHeader, side: Side): PlayerName | undefined {
  return players[side === 'red' ? 0 : 1];
}
