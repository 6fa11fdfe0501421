import { LockKeyhole } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useSession } from '@/data/session';
import { RoleNeeded } from '@/data/staff-only';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Code } from '@/ui/inline';
import { SignInLink } from '@/ui/link-buttons';

/** A button for designers and admins. It tells anyone else what they lack. */
export function DesignerButton(props: ComponentProps<typeof Button>): ReactNode {
  const { ready, designer, staff } = useSession();
  if (designer || !ready) return <Button {...props} disabled={props.disabled || !ready} />;
  return (
    <Dialog
      trigger={<Button {...props} type="button" icon={LockKeyhole} onClick={undefined} />}
      title="Only designers and admins can do this"
      actions={!staff && <SignInLink variant="primary" />}
    >
      <p className="text-sm">
        {staff ? (
          <RoleNeeded access="designer" />
        ) : (
          <>
            Open your sign-in link in another tab, and this page will unlock as it stands. A demo prints the designer’s
            link when it starts, and <Code>kibitz token</Code> prints it at any time.
          </>
        )}
      </p>
    </Dialog>
  );
}
