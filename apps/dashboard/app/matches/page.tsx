export { MatchListPage as default } from '@/matches/match-list-page';

export const metadata = { title: 'Matches' };
