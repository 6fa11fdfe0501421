import { useId, type ReactNode } from 'react';
import type { Role } from '#protocol/roles';
import { ROLE_NAMES, ROLE_SUMMARIES } from '@/ui/roles';

interface RolePickerProps {
  roles: readonly Role[];
  value: Role;
  onChange: (role: Role) => void;
}

export function RolePicker({ roles, value, onChange }: RolePickerProps): ReactNode {
  const name = useId();
  return (
    <fieldset className="flex min-w-0 flex-col gap-1.5 text-sm">
      <legend className="mb-1 font-medium">Role</legend>
      {roles.map((role) => (
        <label
          key={role}
          className="flex cursor-pointer gap-2.5 rounded-control border px-3 py-2 hover:border-line-strong has-checked:border-accent"
        >
          <input
            type="radio"
            name={name}
            checked={role === value}
            onChange={() => onChange(role)}
            className="mt-0.5 size-4 shrink-0 accent-accent"
          />
          <span>
            <span className="block font-semibold">{ROLE_NAMES[role]}</span>
            <span className="text-muted">{ROLE_SUMMARIES[role]}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
