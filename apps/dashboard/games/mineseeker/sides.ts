import { SIDES, type Side } from '#engines/mineseeker/board';
import type { PlayerName } from '#protocol/common';
import type { MatchHeader } from '#protocol/matches';
import { ANONYMOUS, characters, GUEST_PREFIX } from '#protocol/players';

export const SIDE_NAMES: Readonly<Record<Side, string>> = { red: 'Red', blue: 'Blue' };
export const SIDE_COLORS = SIDES.map((side) => `var(--color-${side})`);
export const SIDE_INKS: Readonly<Record<Side, string>> = { red: 'text-red', blue: 'text-blue' };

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
