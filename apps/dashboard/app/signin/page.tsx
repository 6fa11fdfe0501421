export { SignInPage as default } from '@/account/sign-in-page';

export const metadata = { title: 'Sign in' };
