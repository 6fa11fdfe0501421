'use client';
import { UserPlus } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import type { Member } from '#protocol/players';
import { listStaff, type ListedMember } from '#protocol/staff';
import { href } from '@/browser/links';
import { usePages } from '@/data/api';
import { useSession } from '@/data/session';
import { Button } from '@/ui/button';
import { Card } from '@/ui/card';
import { ignoreSecondClick } from '@/ui/double-click';
import { Ago, Badge, Code } from '@/ui/inline';
import { Avatar } from '@/ui/player-name';
import { ROLE_NAMES } from '@/ui/roles';
import { Loaded, ShowMore } from '@/ui/states';
import { AddMember } from './add-member';
import { AdminPage, Stalled } from './admin-page';
import { IssuedToken, type Issued } from './issued-token';
import { MemberActions } from './member-actions';

const PAGE_SIZE = 200;

function Row({ member, facts, children }: { member: Member; facts: ReactNode; children?: ReactNode }): ReactNode {
  const own = useSession().staff?.id === member.id;
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3 sm:px-5">
      <div className="flex min-w-0 flex-1 basis-60 items-center gap-3">
        <Avatar player={member} />
        <div className="min-w-0 text-sm">
          <p className="flex flex-wrap items-center gap-x-2">
            <bdi className="font-semibold wrap-anywhere">{member.name}</bdi>
            <Badge tone={member.role === 'admin' ? 'accent' : 'neutral'}>{ROLE_NAMES[member.role]}</Badge>
            {own && <Badge tone="info">You</Badge>}
          </p>
          <p className="text-muted">
            {facts} ·{' '}
            <Link href={href('/audit/', { actor: member.id })} prefetch={false} className="link">
              Activity<span className="sr-only"> of {member.name}</span>
            </Link>
          </p>
        </div>
      </div>
      {children}
    </li>
  );
}

interface GroupProps {
  title: string;
  description: ReactNode;
  members: readonly ListedMember[];
  onIssued: (issued: Issued) => void;
}

function Group({ title, description, members, onIssued }: GroupProps): ReactNode {
  return (
    <Card flush title={title} description={description}>
      {members.length > 0 && (
        <ul aria-label={title} className="divide-y border-t">
          {members.map((member) => (
            <Row
              key={member.id}
              member={member}
              facts={
                <>
                  {member.revokedAt ? 'Revoked' : 'Added'} <Ago time={member.revokedAt ?? member.createdAt} />
                </>
              }
            >
              {!member.revokedAt && <MemberActions member={member} onIssued={onIssued} />}
            </Row>
          ))}
        </ul>
      )}
    </Card>
  );
}

function Groups({ all, onIssued }: { all: readonly ListedMember[] } & Pick<GroupProps, 'onIssued'>): ReactNode {
  const active = all.filter(({ revokedAt }) => !revokedAt);
  const people = active.filter(({ role }) => role !== 'results');
  const keys = active.filter(({ role }) => role === 'results');
  const revoked = all.filter(({ revokedAt }) => revokedAt);
  return (
    <>
      <Group
        title="Members"
        description={
          <>
            {people.length === 0 && 'None yet: add one for each person on the team. '}
            The designer token, which <Code>kibitz token</Code> prints, is always an admin and cannot be revoked here.
          </>
        }
        members={people}
        onIssued={onIssued}
      />
      <Group
        title="Keys"
        description={`${keys.length === 0 ? 'None yet. ' : ''}A key lets your backend send results, and nothing else.`}
        members={keys}
        onIssued={onIssued}
      />
      {revoked.length > 0 && (
        <Group
          title="Revoked"
          description="Their tokens no longer work. To let one back in, add them again."
          members={revoked}
          onIssued={onIssued}
        />
      )}
    </>
  );
}

export function StaffPage(): ReactNode {
  const { may } = useSession();
  const [adding, setAdding] = useState(false);
  // Held here, since all below is drawn afresh when admins replace their own token.
  const [issued, setIssued] = useState<readonly Issued[]>([]);
  const list = usePages(listStaff, { query: { limit: PAGE_SIZE } }, { enabled: may('admin') });
  const all = list.data?.pages.flatMap(({ items }) => items) ?? [];
  const forget = (id: string): void => setIssued((shown) => shown.filter(({ member }) => member.id !== id));
  const show = (latest: Issued): void => {
    forget(latest.member.id);
    setIssued((shown) => [latest, ...shown]);
  };
  const open = (): void => {
    ignoreSecondClick();
    setAdding(true);
  };
  return (
    <AdminPage
      title="Staff"
      lead="Each member has a token and a role of their own, so that Kibitz can say who did what."
      purpose="manage staff"
      actions={
        <Button variant="primary" icon={UserPlus} onClick={open}>
          Add a member or a key
        </Button>
      }
    >
      {issued
        .filter(({ member }) => !all.some(({ id, revokedAt }) => id === member.id && revokedAt))
        .map((each) => (
          <IssuedToken key={each.token} {...each} onDone={() => forget(each.member.id)} />
        ))}
      <Stalled list={list} />
      <Loaded query={list}>{() => <Groups all={all} onIssued={show} />}</Loaded>
      <ShowMore list={list} />
      {adding && <AddMember members={all} onAdded={show} onClose={() => setAdding(false)} />}
    </AdminPage>
  );
}
