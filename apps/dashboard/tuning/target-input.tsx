import { useState, type ReactNode } from 'react';
import type { Unit } from '#protocol/figures';
import { setUrl, useUrlNumber } from '@/browser/url';
import { Input } from '@/ui/field';

/** A number that answers to its control at once, and is kept in the address for a reload or a link. */
export function useKeptNumber(name: string): [number | undefined, (value: number | undefined) => void] {
  const [value, setValue] = useState(useUrlNumber(name));
  const keep = (next: number | undefined): void => {
    setValue(next);
    setUrl({ [name]: next });
  };
  return [value, keep];
}

interface TargetInputProps {
  label: string;
  unit: Unit;
  initial: number | undefined;
  /** Gets undefined while the box holds no usable target. */
  onChange: (target: number | undefined) => void;
  className?: string;
}

/** A share is typed as a percentage. */
export function TargetInput({ label, unit, initial, onChange, className }: TargetInputProps): ReactNode {
  const share = unit === 'share';
  const scale = share ? 100 : 1;
  const [text, setText] = useState(initial === undefined ? '' : String(Number((initial * scale).toPrecision(6))));
  const read = (typed: string): number | undefined => {
    const target = Number((Number(typed) / scale).toPrecision(6));
    return target > 0 && (!share || target <= 1) ? target : undefined;
  };
  const problem = share ? 'Give a percentage above 0, up to 100.' : 'Give a number above 0.';
  return (
    <Input
      label={share ? `${label} (%)` : label}
      type="number"
      step="any"
      min={0}
      max={share ? 100 : undefined}
      className={className}
      error={text !== '' && read(text) === undefined ? problem : null}
      value={text}
      onChange={({ target }) => {
        setText(target.value);
        onChange(read(target.value));
      }}
    />
  );
}
