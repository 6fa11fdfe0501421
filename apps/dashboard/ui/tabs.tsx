import clsx from 'clsx';
import type { Option } from './field';
import Link from 'next/link';
import { useId, type ReactNode } from 'react';

interface TabsProps<Value> {
  label: string;
  value: Value;
  options: readonly Option<Value>[];
  onChange: (value: Value) => void;
  className?: string;
}

/** One choice of a few. Radio buttons underneath, so the arrow keys work. */
export function Tabs<Value extends string | number>(props: TabsProps<Value>): ReactNode {
  const { label, value, options, onChange, className } = props;
  const name = useId();
  return (
    <div
      role="radiogroup"
      aria-label={label}
      className={clsx('inline-flex max-w-full flex-wrap gap-0.5 rounded-control bg-sunken p-1', className)}
    >
      {options.map((option) => (
        <label
          key={option.value}
          className="relative flex h-8 grow items-center justify-center gap-1.5 rounded-md px-3 narrow:gap-1 narrow:px-1.5 narrow:text-[0.8125rem] text-sm font-medium whitespace-nowrap text-muted outline-accent transition hover:text-ink has-checked:bg-surface has-checked:text-ink has-checked:shadow-card has-checked:ring has-checked:ring-line-strong has-focus-visible:outline-2"
        >
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}

interface LinkTabsProps {
  label: string;
  links: readonly { href: string; label: ReactNode; current: boolean }[];
  className?: string;
}

/** The pages of one section. */
export function LinkTabs({ label, links, className }: LinkTabsProps): ReactNode {
  return (
    <nav aria-label={label} className={clsx('flex flex-wrap gap-x-5 border-b narrow:gap-x-3.5', className)}>
      {links.map((link) => (
        <Link
          key={link.href}
          href={link.href}
          aria-current={link.current ? 'page' : undefined}
          className={clsx(
            'border-b-2 py-2.5 text-sm font-medium whitespace-nowrap -outline-offset-2',
            link.current ? 'border-accent text-ink' : 'border-transparent text-muted hover:text-ink',
          )}
        >
          {link.label}
        </Link>
      ))}
    </nav>
  );
}
