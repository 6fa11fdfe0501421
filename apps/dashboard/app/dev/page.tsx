export { DevPage as default } from '@/dev/dev-page';

export const metadata = { title: 'Dev' };
