export { ProfilePage as default } from '@/players/profile-page';

export const metadata = { title: 'Player' };
