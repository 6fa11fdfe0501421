import clsx from 'clsx';
import { ChevronLeft } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';

interface PageHeaderProps {
  title: ReactNode;
  back?: { href: string; label: string };
  actions?: ReactNode;
  /** A line under the title. */
  children?: ReactNode;
}

/** Opens a page and holds its one `h1`. */
export function PageHeader({ title, back, actions, children }: PageHeaderProps): ReactNode {
  return (
    <div className="mb-6 flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
      <div className="min-w-0 flex-1 basis-64">
        {back && (
          <Link href={back.href} className="-ml-1 inline-flex items-center py-0.5 text-sm text-muted hover:text-ink">
            <ChevronLeft className="size-4" />
            {back.label}
          </Link>
        )}
        <h1 className="text-2xl font-bold wrap-anywhere sm:text-3xl">{title}</h1>
        {children && (
          <div className={clsx('mt-1 text-muted', typeof children === 'string' && 'max-w-3xl')}>{children}</div>
        )}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}

/** The title and purpose of what a page shows. */
export function Lead({
  title,
  actions,
  children,
}: {
  title: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="mt-1 flex flex-wrap items-end justify-between gap-x-6 gap-y-2">
      <div className="min-w-0 flex-1 basis-72">
        <h2 className="text-xl wrap-anywhere">{title}</h2>
        {children && <p className="mt-0.5 max-w-3xl text-sm text-muted">{children}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}
