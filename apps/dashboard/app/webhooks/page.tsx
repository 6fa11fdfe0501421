export { WebhooksPage as default } from '@/staff/webhooks-page';

export const metadata = { title: 'Webhooks' };
