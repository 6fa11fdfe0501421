import { useEffect, useRef, type ReactNode } from 'react';
import { refresh } from '@/data/api';
import { useSession } from '@/data/session';
import { ROLE_NAMES, ROLE_SUMMARIES } from '@/ui/roles';
import { toast } from '@/ui/toast';

/** Tells a member of a new role, and reloads what is on screen, since answers depend on it. */
export function RoleChange(): ReactNode {
  const { staff } = useSession();
  const last = useRef(staff);
  useEffect(() => {
    const before = last.current;
    last.current = staff;
    if (!staff || staff.id !== before?.id || staff.role === before.role) return;
    toast(`Your role is now ${ROLE_NAMES[staff.role]}`, { detail: ROLE_SUMMARIES[staff.role] });
    void refresh();
  }, [staff]);
  return null;
}
