export { AttentionPage as default } from '@/analytics/attention-page';

export const metadata = { title: 'Needs attention' };
