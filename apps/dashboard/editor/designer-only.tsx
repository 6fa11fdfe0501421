import type { ReactNode } from 'react';
import { StaffOnly } from '@/data/staff-only';

export function DesignerOnly(props: { heading?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <StaffOnly
      access="designer"
      title="Only designers and admins can edit levels"
      remark="Drafts that were made in this browser are still here."
      {...props}
    />
  );
}
