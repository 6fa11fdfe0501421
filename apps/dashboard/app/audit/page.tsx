export { AuditPage as default } from '@/staff/audit-page';

export const metadata = { title: 'Audit trail' };
