import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ResponseOf } from '#protocol/route';
import { AUDIT_OUTCOMES, type AuditRecord, type getAuditFilters } from '#protocol/staff';
import { setUrl, useUrlChoice, useUrlText } from '@/browser/url';
import { actionLabel } from '@/data/audit-words';
import { DateFilter } from '@/matches/match-filters';
import { Button } from '@/ui/button';
import { Input, Select, Switch, type Option } from '@/ui/field';
import { OUTCOMES } from './audit-entry';

type Filters = Partial<
  Record<'actor' | 'action' | 'target' | 'from' | 'to', string> & Pick<AuditRecord, 'outcome' | 'changes'>
>;

export function useAuditFilters(): Filters {
  return {
    actor: useUrlText('actor'),
    action: useUrlText('action'),
    target: useUrlText('target'),
    outcome: useUrlChoice('outcome', AUDIT_OUTCOMES),
    changes: useUrlText('changes') === 'true' || undefined,
    from: useUrlText('from'),
    to: useUrlText('to'),
  };
}

function clearFilters(): void {
  setUrl(
    { actor: null, action: null, target: null, outcome: null, changes: null, from: null, to: null },
    { push: true },
  );
}

/** A value from the address is in force even if it is not on offer, so the box must not read "Any". */
function including(value: string, options: readonly Option[]): readonly Option[] {
  return value === '' || options.some((option) => option.value === value)
    ? options
    : [{ value, label: 'From the link' }, ...options];
}

interface AuditFiltersProps {
  filters: Filters;
  offered: ResponseOf<typeof getAuditFilters> | undefined;
  targetName: string | null | undefined;
}

export function AuditFilters({ filters, offered, targetName }: AuditFiltersProps): ReactNode {
  const { actor = '', action = '', target = '', outcome = '' } = filters;
  const members = offered?.actors.map(({ id, name }) => ({ value: id, label: name })) ?? [];
  const actions = (offered?.actions ?? [])
    .map((each) => ({ value: each.action, label: actionLabel(each.action, each.summary) }))
    .sort((one, other) => one.label.localeCompare(other.label));
  return (
    <search aria-label="Filters" className="card p-4">
      <div className="grid grid-cols-2 gap-x-2 gap-y-3 sm:grid-cols-3 sm:gap-x-3 lg:grid-cols-6">
        <Select
          label="Member"
          none="Anyone"
          options={including(actor, members)}
          value={actor}
          onChange={(to) => setUrl({ actor: to })}
        />
        <Select
          label="Action"
          none="Any"
          options={including(action, actions)}
          value={action}
          onChange={(to) => setUrl({ action: to })}
        />
        <Input
          key={target}
          label="Target"
          placeholder="An id"
          hint={target && targetName && <bdi className="wrap-anywhere">{targetName}</bdi>}
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          defaultValue={target}
          onBlur={({ target: box }) => box.value !== target && setUrl({ target: box.value.trim() })}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
        />
        <Select
          label="Outcome"
          none="Any"
          options={AUDIT_OUTCOMES.map((value) => ({ value, label: OUTCOMES[value].label }))}
          value={outcome}
          onChange={(to) => setUrl({ outcome: to })}
        />
        <DateFilter name="from" filters={filters} />
        <DateFilter name="to" filters={filters} />
      </div>
      <div className="mt-2 -mb-1 flex flex-wrap items-center justify-between gap-x-4">
        <Switch
          label="Leave out readings"
          checked={filters.changes ?? false}
          onChange={(on) => setUrl({ changes: on ? 'true' : null })}
        />
        {Object.values(filters).some(Boolean) && (
          <Button size="sm" variant="ghost" icon={X} onClick={clearFilters}>
            Show everything
          </Button>
        )}
      </div>
    </search>
  );
}
