import clsx from 'clsx';
import { useId, type ComponentProps, type ReactNode } from 'react';

/** The look of a text box, for a control that has its label elsewhere. */
export const CONTROL =
  'w-full min-w-0 rounded-control border border-line-strong bg-surface px-3 text-base text-ink placeholder:text-muted disabled:opacity-50 aria-invalid:border-bad sm:text-sm';

interface Labelled {
  label: ReactNode;
  hint?: ReactNode;
  error?: string | null;
  /** Goes on the wrapper. */
  className?: string;
}

interface Wiring {
  id: string;
  'aria-describedby': string | undefined;
  'aria-invalid': boolean;
}

function Field({
  label,
  hint,
  error,
  className,
  children,
}: Labelled & { children: (wiring: Wiring) => ReactNode }): ReactNode {
  const id = useId();
  const remark = error || hint;
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1', className)}>
      <label htmlFor={id} className="text-sm font-medium">
        {label}
      </label>
      {children({ id, 'aria-describedby': remark ? `${id}-remark` : undefined, 'aria-invalid': Boolean(error) })}
      {remark && (
        <p id={`${id}-remark`} className={clsx('text-xs', error ? 'text-bad' : 'text-muted')}>
          {remark}
        </p>
      )}
    </div>
  );
}

export function Input({ label, hint, error, className, ...rest }: Labelled & ComponentProps<'input'>): ReactNode {
  const look = rest.type === 'range' ? 'h-6 w-full' : clsx(CONTROL, 'h-10');
  return (
    <Field {...{ label, hint, error, className }}>{(wiring) => <input className={look} {...wiring} {...rest} />}</Field>
  );
}

export function Select({ label, hint, error, className, ...rest }: Labelled & ComponentProps<'select'>): ReactNode {
  return (
    <Field {...{ label, hint, error, className }}>
      {(wiring) => <select className={clsx(CONTROL, 'h-10')} {...wiring} {...rest} />}
    </Field>
  );
}

interface SwitchProps {
  label: ReactNode;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Switch({ label, checked, onChange }: SwitchProps): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={checked}
      onClick={() => onChange(!checked)}
      className="inline-flex min-h-8 items-center gap-2 rounded-control text-left text-sm font-medium"
    >
      <span className={clsx('h-5 w-9 shrink-0 rounded-full p-0.5 transition', checked ? 'bg-accent' : 'bg-muted/60')}>
        <span className={clsx('block size-4 rounded-full bg-surface transition', checked && 'translate-x-4')} />
      </span>
      {label}
    </button>
  );
}
