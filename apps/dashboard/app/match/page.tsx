export { MatchPage as default } from '@/matches/match-page';

export const metadata = { title: 'Match' };
