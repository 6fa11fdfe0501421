export { StaffPage as default } from '@/staff/staff-page';

export const metadata = { title: 'Staff' };
