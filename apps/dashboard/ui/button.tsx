import clsx from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';

const VARIANTS = {
  primary: 'bg-accent text-on-accent shadow-card hover:brightness-110',
  secondary: 'border border-line-strong bg-surface text-ink shadow-card hover:bg-sunken',
  ghost: 'text-muted hover:bg-sunken hover:text-ink',
  danger: 'border border-bad/40 bg-bad-soft text-bad hover:border-bad',
  gold: 'bg-marker text-felt shadow-card hover:brightness-105',
  onFelt: 'border border-white/30 text-white hover:bg-white/10',
};
const SIZES = { sm: 'h-8 gap-1.5 px-2.5 text-sm', md: 'h-10 gap-2 px-4 text-sm', lg: 'h-12 gap-2 px-5 text-base' };
const SQUARES = { sm: 'size-8', md: 'size-10', lg: 'size-12' };
const BASE =
  'inline-flex shrink-0 items-center justify-center rounded-control font-semibold whitespace-nowrap transition select-none active:translate-y-px disabled:pointer-events-none disabled:opacity-50';

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
  className?: string;
}

export function dropSecondClick(click: Pick<MouseEvent, 'detail' | 'preventDefault' | 'stopPropagation'>): void {
  if (click.detail < 2) return;
  click.preventDefault();
  click.stopPropagation();
}

function classOf({ variant = 'secondary', size = 'md', className }: Look): string {
  return clsx(BASE, VARIANTS[variant], SIZES[size], className);
}

type ButtonProps = Look & ComponentProps<'button'> & { busy?: boolean };

export function Button({ variant, size, icon: Icon, busy, className, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      // A button that starts work is marked busy only after both clicks of a double click have landed.
      onClickCapture={busy === undefined ? undefined : dropSecondClick}
      className={classOf({ variant, size, className })}
      {...rest}
      disabled={rest.disabled || busy}
    >
      {busy ? (
        <LoaderCircle aria-hidden className="size-4 shrink-0 animate-spin" />
      ) : (
        Icon && <Icon className="size-4 shrink-0" />
      )}
      {children}
    </button>
  );
}

type ButtonLinkProps = Look & ComponentProps<typeof Link>;

export function ButtonLink({ variant, size, icon: Icon, className, children, ...rest }: ButtonLinkProps): ReactNode {
  return (
    <Link className={classOf({ variant, size, className })} {...rest}>
      {Icon && <Icon className="size-4 shrink-0" />}
      {children}
    </Link>
  );
}

export function IconButton({
  variant = 'ghost',
  size = 'md',
  icon: Icon,
  label,
  className,
  ...rest
}: Look & { icon: LucideIcon; label: string } & ComponentProps<'button'>): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(BASE, VARIANTS[variant], SQUARES[size], className)}
      {...rest}
    >
      <Icon className={size === 'sm' ? 'size-4' : 'size-5'} />
    </button>
  );
}
