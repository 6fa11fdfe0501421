import type { ReactNode } from 'react';
import { getMatchRating, type UnratedReason } from '#protocol/leaderboards';
import type { MatchHeader } from '#protocol/matches';
import { useApi } from '@/data/api';

const UNRATED: Readonly<Record<UnratedReason, string>> = {
  unfinished: 'the match is not over',
  bot: 'matches against bots do not count',
  'mixed-populations': 'playtests and matches against simulated players do not count',
  'no-winner': 'nobody won',
  'too-short': 'the match ended before both of you had moved',
  voided: 'support has voided it',
  'same-opponent': 'a lead over one opponent counts only up to two wins',
};

/** Tells a finished match's player whether it counted. */
export function RatingNote({ match: { id, players } }: { match: MatchHeader }): ReactNode {
  const rating = useApi(getMatchRating, { params: { id } }).data;
  if (!rating?.reason) return rating && 'This match counts for your rating.';
  const crowded = rating.reason === 'too-short' && players.length > 2;
  return `Unrated: ${crowded ? 'the match ended before everyone had moved' : UNRATED[rating.reason]}.`;
}
