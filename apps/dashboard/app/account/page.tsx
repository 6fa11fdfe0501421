export { AccountPage as default } from '@/account/account-page';

export const metadata = { title: 'Your account' };
