import { CircleHelp, TriangleAlert } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { displayName } from '#protocol/players';
import { ROLES, type Role } from '#protocol/roles';
import { addMember, listStaff, type ListedMember } from '#protocol/staff';
import { refresh, useAction } from '@/data/api';
import { client } from '@/data/client';
import { isUnanswered } from '@/tuning/not-done';
import { Button } from '@/ui/button';
import { CloseButton, Dialog } from '@/ui/dialog';
import { ignoreSecondClick } from '@/ui/double-click';
import { Form, Input } from '@/ui/field';
import { Notice, Refused } from '@/ui/states';
import type { Issued } from './issued-token';
import { RolePicker } from './role-picker';

interface AddMemberProps {
  members: readonly ListedMember[];
  onAdded: (issued: Issued) => void;
  onClose: () => void;
}

/** The other authors that History names. */
const BUILT_IN = ['Designer token', 'Kibitz'].map((name) => ({ name, revokedAt: null }));

const sameName = new Intl.Collator('en', { sensitivity: 'base' });

export function AddMember({ members, onAdded, onClose }: AddMemberProps): ReactNode {
  const form = useId();
  const [name, setName] = useState('');
  const [role, setRole] = useState<Role>('viewer');
  const [tried, setTried] = useState(false);
  const fault = displayName.safeParse(name).error?.issues[0]?.message;
  const namesake = [...members, ...BUILT_IN].find((member) => sameName.compare(member.name, name.trim()) === 0);
  const adding = useAction(
    async () => {
      try {
        onAdded(await client.call(addMember, { body: { name, role } }));
        onClose();
      } finally {
        void refresh(listStaff);
      }
    },
    { quiet: true },
  );
  const submit = (): void => {
    setTried(true);
    if (fault || adding.isPending) return;
    ignoreSecondClick();
    adding.mutate();
  };
  return (
    <Dialog
      open
      onClose={onClose}
      title="Add a member or a key"
      actions={
        <>
          <CloseButton>Cancel</CloseButton>
          <Button type="submit" form={form} variant="primary" busy={adding.isPending}>
            {role === 'results' ? 'Add key' : 'Add member'}
          </Button>
        </>
      }
    >
      <Form id={form} className="flex flex-col gap-3" onSubmit={submit}>
        <Input
          label="Name"
          hint="Other staff see it in History, and admins in the audit trail. It cannot be changed."
          error={tried && fault ? `Choose another: ${fault}.` : null}
          required
          autoComplete="off"
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <div aria-live="polite" className="empty:-mt-3">
          {namesake && (
            <Notice tone="warn" icon={TriangleAlert}>
              {namesake.revokedAt ? 'A revoked member had this name.' : 'This name is already in use.'} You can use it
              again, but the two will look alike in History and the audit trail.
            </Notice>
          )}
        </div>
        <RolePicker roles={ROLES} value={role} onChange={setRole} />
        {isUnanswered(adding.error) ? (
          <Notice tone="bad" icon={CircleHelp}>
            No answer came, so they may or may not have been added. If they appear in the list, make them a new token
            there.
          </Notice>
        ) : (
          <Refused error={adding.error} />
        )}
      </Form>
    </Dialog>
  );
}
