import { useRef, useState, type ReactNode } from 'react';
import { Form, Input, Switch } from '@/ui/field';
import type { Publication } from './publish';

/** As a `datetime-local` box has them: in the reader's zone, or empty. */
interface Typed {
  readonly start: string;
  readonly end: string;
}

const LATEST = '9999-12-30T00:00';

function faultsOf({ start, end }: Typed, now: number): Partial<Typed> {
  if (!start && !end) return { start: 'Give a start, an end or both.' };
  if (Date.parse(start) <= now) return { start: 'This time has passed. Leave it empty to start now.' };
  if (Date.parse(end) <= now) return { end: 'This time has passed.' };
  return Date.parse(end) <= Date.parse(start) ? { end: 'The end must be later than the start.' } : {};
}

function instantOf(typed: string): string | undefined {
  return Number.isNaN(Date.parse(typed)) ? undefined : new Date(typed).toISOString();
}

interface Timing {
  readonly open: boolean;
  readonly times: Pick<Publication, 'startsAt' | 'endsAt'>;
  /** Whether the times can be sent. If not, the fields say why. */
  readonly check: () => boolean;
  readonly controls: ReactNode;
}

/** When a change starts and ends, with the controls that take it. */
export function useTiming(): Timing {
  const form = useRef<HTMLFormElement>(null);
  const [open, setOpen] = useState(false);
  const [typed, setTyped] = useState<Typed>({ start: '', end: '' });
  const [faults, setFaults] = useState<Partial<Typed>>({});
  const check = (): boolean => {
    if (!open) return true;
    // A time that is half typed reads as empty, which would mean now or never.
    if (!form.current?.reportValidity()) return false;
    const found = faultsOf(typed, Date.now());
    setFaults(found);
    return Object.keys(found).length === 0;
  };
  const field = (name: keyof Typed, label: string, hint: string): ReactNode => (
    <Input
      type="datetime-local"
      className="flex-1 basis-52"
      max={LATEST}
      {...{ label, hint }}
      error={faults[name]}
      value={typed[name]}
      onChange={({ target }) => {
        setTyped({ ...typed, [name]: target.value });
        setFaults({});
      }}
    />
  );
  return {
    open,
    times: open ? { startsAt: instantOf(typed.start), endsAt: instantOf(typed.end) } : {},
    check,
    controls: (
      <div className="flex flex-col items-start gap-2">
        <Switch label="Set a start or end" checked={open} onChange={setOpen} />
        {open && (
          <Form ref={form} onSubmit={check} className="flex w-full flex-wrap gap-3 rounded-control bg-sunken p-3">
            {field('start', 'Starts', 'Leave it empty to start now.')}
            {field('end', 'Ends', 'Leave it empty to keep the change.')}
            <p className="w-full text-sm text-muted">
              Times are in your time zone, {new Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll('_', ' ')}.
              At the end only what this changes goes back, unless it has been changed again meanwhile.
            </p>
          </Form>
        )}
      </div>
    ),
  };
}
