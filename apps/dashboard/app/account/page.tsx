export { AccountPage as default } from '@/players/account-page';

export const metadata = { title: 'Your account' };
