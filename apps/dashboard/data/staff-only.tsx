import { LockKeyhole } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StaffAccess } from '#protocol/roles';
import { SignInLink } from '@/ui/link-buttons';
import { roleNeeded, wrongRoleWords } from '@/ui/roles';
import { EmptyState, Loading } from '@/ui/states';
import { useSession } from './session';

/** Which role something needs, and how this reader may come by it. */
export function RoleNeeded({ access }: { access: StaffAccess }): ReactNode {
  const { staff } = useSession();
  return staff
    ? wrongRoleWords(staff.role, access)
    : `${roleNeeded(access)}. If you are on the staff, open your sign-in link.`;
}

interface StaffOnlyProps {
  access: StaffAccess;
  /** Such as "Only admins can manage staff". */
  title: string;
  /** Goes above the refusal, where the children would have given the page its heading. */
  heading?: ReactNode;
  remark?: string;
  children?: ReactNode;
}

/** Mounts its children only for a role that has the access, since a member's refused request goes on their record. */
export function StaffOnly({ access, title, heading, remark, children }: StaffOnlyProps): ReactNode {
  const { ready, staff, may } = useSession();
  if (!ready) return <Loading />;
  if (may(access)) return children;
  return (
    <>
      {heading}
      <div className="card">
        <EmptyState icon={LockKeyhole} tone="warn" title={title} action={!staff && <SignInLink />}>
          {remark} <RoleNeeded access={access} />
        </EmptyState>
      </div>
    </>
  );
}
