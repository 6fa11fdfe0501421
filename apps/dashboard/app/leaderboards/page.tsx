export { LeaderboardPage as default } from '@/players/leaderboard-page';

export const metadata = { title: 'Leaderboards' };
