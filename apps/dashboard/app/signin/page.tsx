export { SignInPage as default } from '@/players/sign-in-page';

export const metadata = { title: 'Sign in' };
