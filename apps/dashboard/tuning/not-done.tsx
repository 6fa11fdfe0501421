import { CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import { KibitzError } from '#protocol/client/error';
import { messageOf } from '@/ui/format';
import { Notice, Refused } from '@/ui/states';

/** Only a refusal proves that nothing was stored. */
export function isUnanswered(error: unknown): boolean {
  return error instanceof KibitzError && (error.status === 0 || error.status >= 500);
}

interface NotDoneProps {
  error: unknown;
  /** The button that asked, which must be safe to press again. */
  action: string;
  /** Opens the reason for a refusal. */
  refused?: string;
  children?: ReactNode;
}

/** What is known after a change failed. */
export function NotDone({ error, action, refused = 'Not published.', children }: NotDoneProps): ReactNode {
  if (!isUnanswered(error)) return <Refused error={error && `${refused} ${messageOf(error)}`}>{children}</Refused>;
  return (
    <div role="alert">
      <Notice tone="warn" icon={CircleHelp}>
        No answer came, so this may or may not have gone through. Press {action} again to find out: it will not happen
        twice.
      </Notice>
    </div>
  );
}
