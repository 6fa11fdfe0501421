import type { LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { LevelReport } from '#protocol/catalog';
import { refresh, useAction } from '@/data/api';
import { DesignerButton } from '@/reports/designer-button';
import { Button } from '@/ui/button';
import { CloseButton, Dialog } from '@/ui/dialog';
import { toast } from '@/ui/toast';
import { NotDone } from '../not-done';

interface ConfirmChangeProps {
  label: string;
  icon: LucideIcon;
  question: string;
  /** What the toast says afterwards. */
  done: string;
  change: () => Promise<LevelReport>;
  /** What the change will do. */
  children: ReactNode;
}

/** A button that changes the levels in play, once the designer has said yes. */
export function ConfirmChange({ label, icon, question, done, change, children }: ConfirmChangeProps): ReactNode {
  const [open, setOpen] = useState(false);
  const action = useAction(
    async () => {
      const { report } = await change();
      toast(done, { tone: 'good', detail: report.join(' ') });
      setOpen(false);
      void refresh();
    },
    { quiet: true },
  );
  const close = (): void => {
    setOpen(false);
    action.reset();
  };
  return (
    <>
      <DesignerButton size="sm" icon={icon} onClick={() => setOpen(true)}>
        {label}
      </DesignerButton>
      <Dialog
        open={open}
        onClose={close}
        title={question}
        actions={
          <>
            <CloseButton>Not now</CloseButton>
            <Button variant="primary" busy={action.isPending} onClick={() => action.mutate()}>
              {label}
            </Button>
          </>
        }
      >
        <div className="flex flex-col gap-3 text-sm">
          <p>{children}</p>
          <NotDone error={action.error} action={label} />
        </div>
      </Dialog>
    </>
  );
}
