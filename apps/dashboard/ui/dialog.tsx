import * as Radix from '@radix-ui/react-dialog';
import clsx from 'clsx';
import { X } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { IconButton } from './button';

interface DialogProps {
  open: boolean;
  onClose: () => void;
  title: ReactNode;
  description?: ReactNode;
  /** Buttons, the main one last. */
  actions?: ReactNode;
  wide?: boolean;
  children?: ReactNode;
}

export function Dialog({ open, onClose, title, description, actions, wide, children }: DialogProps): ReactNode {
  // Radix returns the focus only to a trigger of its own.
  const opener = useRef<Element | null>(null);
  return (
    <Radix.Root open={open} onOpenChange={onClose}>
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
            <Radix.Title className="pr-8 text-xl">{title}</Radix.Title>
            {description && <Radix.Description className="mt-1 text-sm text-muted">{description}</Radix.Description>}
            {children && <div className="mt-4">{children}</div>}
            {actions && <div className="mt-6 flex flex-wrap justify-end gap-2">{actions}</div>}
            <IconButton icon={X} label="Close" size="sm" onClick={onClose} className="absolute top-4 right-4" />
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
