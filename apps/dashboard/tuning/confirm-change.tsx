import type { LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { refresh, useAction } from '@/data/api';
import { DesignerButton } from '@/reports/designer-button';
import { Button } from '@/ui/button';
import { CloseButton, Dialog } from '@/ui/dialog';
import { toast } from '@/ui/toast';
import { NotDone } from './not-done';

interface ConfirmationProps {
  label: string;
  question: string;
  /** It must be safe to repeat. */
  change: () => Promise<unknown>;
  /** Opens the reason for a refusal. */
  refused?: string;
  variant?: 'primary' | 'danger';
  disabled?: boolean;
  /** A choice or a warning, under the text. */
  more?: ReactNode;
  onClose: () => void;
  /** What the change will do. */
  children: ReactNode;
}

/** Asks before a change, makes it, and closes. */
export function Confirmation(props: ConfirmationProps): ReactNode {
  const { label, question, change, refused, variant = 'primary', disabled, more, onClose, children } = props;
  const action = useAction(
    async () => {
      await change();
      onClose();
      void refresh();
    },
    { quiet: true },
  );
  return (
    <Dialog
      open
      onClose={onClose}
      title={question}
      actions={
        <>
          <CloseButton>Not now</CloseButton>
          <Button variant={variant} disabled={disabled} busy={action.isPending} onClick={() => action.mutate()}>
            {label}
          </Button>
        </>
      }
    >
      <div className="flex flex-col gap-3 text-sm">
        <p>{children}</p>
        {more}
        <NotDone error={action.error} action={label} refused={refused} />
      </div>
    </Dialog>
  );
}

interface ConfirmChangeProps extends Omit<ConfirmationProps, 'change' | 'onClose'> {
  icon: LucideIcon;
  /** The dialog's button, where `label` would be unclear there. */
  confirm?: string;
  /** What the toast says afterwards, above the change's report. */
  done: string;
  change: () => Promise<{ report: readonly string[] }>;
}

/** A button that makes a change, once the designer has said yes. */
export function ConfirmChange({ icon, confirm, done, change, ...confirmation }: ConfirmChangeProps): ReactNode {
  const [open, setOpen] = useState(false);
  const changeAndTell = async (): Promise<void> => {
    const { report } = await change();
    toast(done, { tone: 'good', detail: report.join(' ') });
  };
  return (
    <>
      <DesignerButton size="sm" icon={icon} onClick={() => setOpen(true)}>
        {confirmation.label}
      </DesignerButton>
      {open && (
        <Confirmation
          {...confirmation}
          label={confirm ?? confirmation.label}
          change={changeAndTell}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
