export { LookUpPage as default } from '@/players/look-up-page';

export const metadata = { title: 'Players' };
