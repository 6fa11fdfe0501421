import * as Radix from '@radix-ui/react-dialog';
import clsx from 'clsx';
import { X } from 'lucide-react';
import { useRef, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import { Button, IconButton } from './button';

interface DialogProps {
  /** A button that opens it. Without one, `open` and `onClose` govern it. */
  trigger?: ReactElement;
  open?: boolean;
  onClose?: () => void;
  title: ReactNode;
  description?: ReactNode;
  /** Buttons, the main one last. */
  actions?: ReactNode;
  wide?: boolean;
  children?: ReactNode;
}

export function Dialog({
  trigger,
  open,
  onClose,
  title,
  description,
  actions,
  wide,
  children,
}: DialogProps): ReactNode {
  // Radix returns the focus only to a trigger of its own.
  const opener = useRef<Element | null>(null);
  return (
    <Radix.Root open={open} onOpenChange={(opened) => !opened && onClose?.()}>
      {trigger && <Radix.Trigger asChild>{trigger}</Radix.Trigger>}
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 grid grid-cols-1 place-items-center overflow-y-auto bg-black/50 p-3">
          <Radix.Content
            {...(description ? {} : { 'aria-describedby': undefined })}
            onOpenAutoFocus={() => (opener.current = document.activeElement)}
            onCloseAutoFocus={() => opener.current instanceof HTMLElement && opener.current.focus()}
            className={clsx(
              'relative w-full animate-rise rounded-card border bg-surface p-5 shadow-float outline-none sm:p-6',
              wide ? 'max-w-2xl' : 'max-w-md',
            )}
          >
            <Radix.Title className="pr-8 text-xl wrap-anywhere">{title}</Radix.Title>
            {description && <Radix.Description className="mt-1 text-sm text-muted">{description}</Radix.Description>}
            {children && <div className="mt-4">{children}</div>}
            {actions && <div className="mt-6 flex flex-wrap justify-end gap-2">{actions}</div>}
            <Radix.Close asChild>
              <IconButton icon={X} label="Close" size="sm" className="absolute top-4 right-4" />
            </Radix.Close>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** Closes the dialog that it is in, after any `onClick` of its own. */
export function CloseButton(props: ComponentProps<typeof Button>): ReactNode {
  return (
    <Radix.Close asChild>
      <Button {...props} />
    </Radix.Close>
  );
}
