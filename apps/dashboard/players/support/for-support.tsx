import { LockKeyhole } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '@/data/session';
import { SignInLink } from '@/ui/link-buttons';
import { roleNeeded } from '@/ui/roles';
import { EmptyState, Loading } from '@/ui/states';

/** Keeps other roles from asking, since each refusal goes into the audit trail. */
export function ForSupport({ children }: { children: ReactNode }): ReactNode {
  const { ready, may } = useSession();
  if (!ready) return <Loading />;
  if (may('support')) return children;
  return (
    <EmptyState icon={LockKeyhole} tone="warn" title="This is not open to you" action={<SignInLink />}>
      {roleNeeded('support')}.
    </EmptyState>
  );
}
