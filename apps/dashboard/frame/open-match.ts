import { usePathname } from 'next/navigation';
import type { MatchHeader } from '#protocol/matches';
import { useUrlText } from '@/browser/url';
import { formatList, plural } from '@/ui/format';

/** The match whose own page is on show, and of which the frame therefore need not tell. */
export function useOpenMatchId(): string | undefined {
  const id = useUrlText('id');
  return usePathname() === '/match/' ? id : undefined;
}

/** "Ann", "Ann and Bo", "Ann and 3 others". */
export function othersIn({ players }: MatchHeader, playerId: string): string {
  const [first = '', ...rest] = players.filter(({ id }) => id !== playerId).map(({ name }) => name);
  return formatList([first, ...(rest.length > 1 ? [plural(rest.length, 'other')] : rest)]);
}
