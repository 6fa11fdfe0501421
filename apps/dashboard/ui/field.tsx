import clsx from 'clsx';
import { useId, type ComponentProps, type ReactNode, type SyntheticEvent } from 'react';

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

type Wiring = Pick<ComponentProps<'input'>, 'id' | 'aria-describedby' | 'aria-invalid'>;

type FieldProps = Labelled & { children: (wiring: Wiring) => ReactNode };

function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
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

export interface Option<Value = string | number> {
  readonly value: Value;
  readonly label: ReactNode;
}

export function Options({ options }: { options: readonly Option[] }): ReactNode {
  return options.map(({ value, label }) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

interface SelectProps extends Labelled {
  value: string | number;
  options: readonly Option[];
  /** Names the empty value, as the first option. */
  none?: string;
  onChange: (value: string) => void;
}

export function Select({ value, options, none, onChange, ...field }: SelectProps): ReactNode {
  return (
    <Field {...field}>
      {(wiring) => (
        <select
          className={clsx(CONTROL, 'h-10')}
          {...wiring}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        >
          <Options options={none ? [{ value: '', label: none }, ...options] : options} />
        </select>
      )}
    </Field>
  );
}

/** A form that is sent by script, and never by the browser. */
export function Form({ onSubmit, ...rest }: ComponentProps<'form'> & { onSubmit: () => void }): ReactNode {
  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    onSubmit();
  };
  return <form {...rest} onSubmit={submit} />;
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
