import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { StaffOnly } from '@/data/staff-only';
import { messageOf } from '@/ui/format';
import { PageHeader } from '@/ui/page';
import { Notice } from '@/ui/states';
import { LinkTabs } from '@/ui/tabs';

const TABS = [
  { href: '/staff/', label: 'Staff' },
  { href: '/audit/', label: 'Audit trail' },
  { href: '/webhooks/', label: 'Webhooks' },
];

/** Keeps these lists current while they are in view. */
export const REFRESH_MS = 5000;

interface AdminPageProps {
  title: string;
  lead: string;
  /** Follows "Only admins can". */
  purpose: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function AdminPage({ title, lead, purpose, actions, children }: AdminPageProps): ReactNode {
  const path = usePathname();
  return (
    <div className="mx-auto max-w-5xl">
      <StaffOnly access="admin" title={`Only admins can ${purpose}`} heading={<PageHeader title={title} />}>
        <LinkTabs
          label="Administration"
          className="-mt-2 mb-5"
          links={TABS.map((tab) => ({ ...tab, current: tab.href === path }))}
        />
        <PageHeader title={title} actions={actions}>
          {lead}
        </PageHeader>
        <div className="flex flex-col gap-4">{children}</div>
      </StaffOnly>
    </div>
  );
}

/** A list outlives a failed refresh, and would otherwise pass for current. */
export function Stalled({ list }: { list: { isRefetchError: boolean; error: unknown } }): ReactNode {
  return list.isRefetchError && <Notice tone="warn">This list has stopped updating: {messageOf(list.error)}</Notice>;
}
