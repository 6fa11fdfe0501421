import { KeyRound, TriangleAlert, UserCog, UserX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ROLES } from '#protocol/roles';
import { changeRole, replaceToken, revokeMember, type ListedMember } from '#protocol/staff';
import { client } from '@/data/client';
import { renewOwnToken, signOut, useSession } from '@/data/session';
import { Confirmation } from '@/tuning/confirm-change';
import { Button } from '@/ui/button';
import { ignoreSecondClick } from '@/ui/double-click';
import { ROLE_NAMES } from '@/ui/roles';
import { Notice } from '@/ui/states';
import { toast } from '@/ui/toast';
import type { Issued } from './issued-token';
import { RolePicker } from './role-picker';

/** A key's token lies in a backend's settings, so it is never offered a person's powers. */
const PEOPLES_ROLES = ROLES.filter((role) => role !== 'results');

interface ChangeProps {
  member: ListedMember;
  /** Whether the member is the reader. */
  own: boolean;
  onIssued: (issued: Issued) => void;
  onClose: () => void;
}

function ThisIsYou({ children }: { children: ReactNode }): ReactNode {
  return (
    <Notice tone="warn" icon={TriangleAlert}>
      <b className="font-semibold">This is you.</b> {children} Only another admin, or whoever holds the designer token,
      can let you back in.
    </Notice>
  );
}

function ChangeRole({ member: { id, name, role: present }, own, onClose }: ChangeProps): ReactNode {
  const [role, setRole] = useState(present);
  const change = async (): Promise<void> => {
    await client.call(changeRole, { params: { id }, body: { role } });
    if (!own) toast(`${name} now has the ${ROLE_NAMES[role]} role`, { tone: 'good' });
  };
  return (
    <Confirmation
      label="Change role"
      question={`Change the role of ${name}?`}
      refused="Not changed."
      disabled={role === present}
      more={
        <>
          <RolePicker roles={PEOPLES_ROLES} value={role} onChange={setRole} />
          {own && role !== present && <ThisIsYou>You will lose this page at once.</ThisIsYou>}
        </>
      }
      change={change}
      onClose={onClose}
    >
      The token stays the same, and the new role applies within seconds.
    </Confirmation>
  );
}

function NewToken({ member: { id, name, role }, own, onIssued, onClose }: ChangeProps): ReactNode {
  const issue = (): Promise<Issued> => client.call(replaceToken, { params: { id } });
  const others =
    role === 'results' ? 'The backend is refused until it has the new one.' : 'They are signed out everywhere.';
  return (
    <Confirmation
      label="Make a new token"
      question={`Make a new token for ${name}?`}
      refused="No token was made."
      change={async () => onIssued(await (own ? renewOwnToken(issue) : issue()))}
      onClose={onClose}
    >
      The old token stops working within seconds.{' '}
      {own ? 'You stay signed in on this browser, and are signed out on every other.' : others}
    </Confirmation>
  );
}

function Revoke({ member: { id, name }, own, onClose }: ChangeProps): ReactNode {
  const change = async (): Promise<void> => {
    const { token } = client;
    await client.call(revokeMember, { params: { id } });
    // The closing of its socket may have got here first.
    if (own && client.token === token) signOut();
    toast(`${name} is revoked`, { tone: 'good' });
  };
  return (
    <Confirmation
      label="Revoke"
      question={`Revoke ${name}?`}
      refused="Not revoked."
      variant="danger"
      more={own && <ThisIsYou>You will be signed out at once.</ThisIsYou>}
      change={change}
      onClose={onClose}
    >
      The token stops working within seconds, and this cannot be undone. The name stays in History and the audit trail.
    </Confirmation>
  );
}

const CHANGES = [
  { label: 'Change role', icon: UserCog, Ask: ChangeRole },
  { label: 'New token', icon: KeyRound, Ask: NewToken },
  { label: 'Revoke', icon: UserX, Ask: Revoke },
];

export function MemberActions({ member, onIssued }: Pick<ChangeProps, 'member' | 'onIssued'>): ReactNode {
  const [asking, setAsking] = useState<(typeof CHANGES)[number] | null>(null);
  const own = useSession().staff?.id === member.id;
  return (
    <div className="flex flex-wrap gap-2">
      {CHANGES.filter(({ Ask }) => Ask !== ChangeRole || member.role !== 'results').map((change) => (
        <Button
          key={change.label}
          size="sm"
          icon={change.icon}
          className="max-sm:[&>svg]:hidden narrow:px-1.5 narrow:text-xs"
          aria-label={`${change.label}: ${member.name}`}
          onClick={() => {
            ignoreSecondClick();
            setAsking(change);
          }}
        >
          {change.label}
        </Button>
      ))}
      {asking && <asking.Ask member={member} own={own} onIssued={onIssued} onClose={() => setAsking(null)} />}
    </div>
  );
}
