import { LockKeyhole } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useSession } from '@/data/session';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { Code } from '@/ui/inline';
import { SignInLink } from '@/ui/link-buttons';

/** A button for the designer. It tells anyone else how to sign in. */
export function DesignerButton(props: ComponentProps<typeof Button>): ReactNode {
  const { ready, designer } = useSession();
  if (designer || !ready) return <Button {...props} disabled={props.disabled || !ready} />;
  return (
    <Dialog
      trigger={<Button {...props} type="button" icon={LockKeyhole} onClick={undefined} />}
      title="Only the designer can do this"
      actions={<SignInLink variant="primary" />}
    >
      <p className="text-sm">
        Open the designer’s sign-in link in another tab, and this page will unlock as it stands. A demo prints the link
        when it starts, and <Code>kibitz token</Code> prints it at any time.
      </p>
    </Dialog>
  );
}
