export { ResetPage as default } from '@/account/reset-page';

export const metadata = { title: 'Choose a new password' };
