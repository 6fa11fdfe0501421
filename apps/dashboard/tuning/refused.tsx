import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Notice } from '@/ui/badge';
import { messageOf } from '@/ui/format';

/** Why something was refused, beside the control that asked for it. Nothing without an error. */
export function Refused({ error, children }: { error: unknown; children?: ReactNode }): ReactNode {
  if (!error) return null;
  return (
    <Notice tone="bad" icon={TriangleAlert}>
      {messageOf(error)} {children}
    </Notice>
  );
}
