import { createContext, use, useState, type ComponentProps, type ReactNode } from 'react';
import { KibitzError } from '#protocol/client/error';
import type { Route } from '#protocol/route';
import { getSupportFile, MAX_REASON_LENGTH } from '#protocol/support';
import { refresh } from '@/data/api';
import { useFormAction } from '@/data/form-action';
import { Button } from '@/ui/button';
import { CloseButton, Dialog } from '@/ui/dialog';
import { ignoreSecondClick } from '@/ui/double-click';
import { Form, Input } from '@/ui/field';
import { Refused } from '@/ui/states';
import { toast } from '@/ui/toast';

/** One fact about a player, beside the buttons that change it. */
export function Row({ title, text, children }: { title: string; text: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <div
      role="group"
      aria-label={title}
      className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t px-4 py-3 sm:px-5"
    >
      <div className="min-w-0 flex-1 basis-40 text-sm">
        <h3 className="text-sm font-semibold">{title}</h3>
        <div className="wrap-anywhere text-muted">{text}</div>
      </div>
      {children && <div className="flex flex-wrap gap-2">{children}</div>}
    </div>
  );
}

const CloseContext = createContext((): void => undefined);

type ToolProps = Pick<ComponentProps<typeof Button>, 'icon' | 'variant'> & { label: string; children: ReactNode };

/** A button whose child is a `ChangeDialog`. That exists only while it is open, so each form begins afresh. */
export function Tool({ label, children, ...look }: ToolProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button size="sm" aria-haspopup="dialog" onClick={() => setOpen(true)} {...look}>
        {label}
      </Button>
      {open && <CloseContext value={() => setOpen(false)}>{children}</CloseContext>}
    </>
  );
}

interface ChangeDialogProps {
  title: ReactNode;
  description: ReactNode;
  confirm: string;
  danger?: boolean;
  /** False while the fields do not allow the change. */
  ready?: boolean;
  reason?: 'required' | 'optional';
  reasonHint?: string;
  /** Makes the change, and gives what the toast says. The reason may be empty. */
  change: (reason: string) => Promise<string>;
  /** What to read again afterwards. Each reading goes into the audit trail, so name no more than has changed. */
  outdates?: readonly Route[];
  /** The fields that come before the reason. */
  children?: ReactNode;
}

/** An answer can be lost after the change is made. */
function mayHaveTakenEffect(error: unknown): boolean {
  return (
    error instanceof KibitzError && (error.status === 0 || error.status >= 500 || error.code === 'command-id-reused')
  );
}

export function ChangeDialog(props: ChangeDialogProps): ReactNode {
  const { title, description, confirm, danger, ready = true, reason, change, children } = props;
  const { reasonHint = 'Kept in the history. The player can read it in their data.', outdates = [getSupportFile] } =
    props;
  const close = use(CloseContext);
  const [text, setText] = useState('');
  const complete = ready && (reason !== 'required' || text.trim() !== '');
  const reload = (): void => outdates.forEach((route) => void refresh(route));
  const { submit, error, isPending } = useFormAction(async () => {
    ignoreSecondClick();
    toast(await change(text.trim()), { tone: 'good' });
    close();
    reload();
  });
  const leave = (): void => {
    if (isPending) return;
    close();
    if (mayHaveTakenEffect(error)) reload();
  };

  return (
    <Dialog open onClose={leave} title={title} description={description}>
      <Form className="flex flex-col gap-4" onSubmit={() => complete && submit()}>
        {children}
        {reason && (
          <Input
            label={reason === 'required' ? 'Reason' : 'Reason (optional)'}
            hint={reasonHint}
            required={reason === 'required'}
            dir="auto"
            autoComplete="off"
            maxLength={MAX_REASON_LENGTH}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        )}
        <Refused error={error}>
          {mayHaveTakenEffect(error) && 'It may have taken effect. Sending it again does no harm.'}
        </Refused>
        <div className="mt-2 flex flex-wrap justify-end gap-2">
          <CloseButton disabled={isPending}>Cancel</CloseButton>
          <Button type="submit" variant={danger ? 'danger' : 'primary'} busy={isPending} disabled={!complete}>
            {confirm}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

/** The body of a change whose reason is optional. */
export function because(reason: string): { reason?: string } {
  return reason === '' ? {} : { reason };
}
