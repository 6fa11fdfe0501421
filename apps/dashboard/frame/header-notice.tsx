import { X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '@/ui/button';

interface HeaderNoticeProps {
  icon: LucideIcon;
  action: ReactNode;
  onDismiss: () => void;
  children: ReactNode;
}

/** A row of the header, so that every page makes room for it. */
export function HeaderNotice({ icon: Icon, action, onDismiss, children }: HeaderNoticeProps): ReactNode {
  return (
    <div role="alert" className="border-t bg-warn-soft text-sm font-medium">
      <div className="mx-auto flex max-w-7xl items-center gap-2 px-4 py-1.5 sm:px-6">
        <Icon className="size-4 shrink-0 text-warn max-sm:hidden" />
        <p className="line-clamp-2 min-w-0 flex-1">{children}</p>
        {action}
        <IconButton icon={X} label="Dismiss" size="sm" onClick={onDismiss} />
      </div>
    </div>
  );
}
