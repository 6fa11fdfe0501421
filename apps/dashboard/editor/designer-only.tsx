import { LockKeyhole } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '@/data/session';
import { SignInLink } from '@/ui/link-buttons';
import { EmptyState, Loading } from '@/ui/states';

export function DesignerOnly({ heading, children }: { heading?: ReactNode; children: ReactNode }): ReactNode {
  const { ready, designer } = useSession();
  if (!ready) return <Loading />;
  if (designer) return children;
  return (
    <>
      {heading}
      <EmptyState icon={LockKeyhole} tone="warn" title="Only the designer can edit levels" action={<SignInLink />}>
        Drafts that were made in this browser are still here.
      </EmptyState>
    </>
  );
}
