import { ArrowRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ChangedValue } from '#protocol/catalog';
import { useScope } from '@/reports/scope';
import { Button } from '@/ui/button';
import { formatNumber } from '@/ui/format';
import { ruleName, ruleText, ruleValues, type RuleDifference, type RulePath } from './rule-values';

const FIRST_SHOWN = 12;

/** What a publication changed for players. */
export function InForce({ changes }: { changes: readonly ChangedValue[] }): ReactNode {
  if (changes.length === 0) return <p className="text-sm text-muted">No value changed for players.</p>;
  return <RuleChanges differences={changes.map(({ rule, before, after }) => ({ path: rule, before, after }))} />;
}

/** The values that a change sets, where what they replace is not known. */
export function NewValues({ changes }: { changes: object }): ReactNode {
  return <RuleChanges differences={ruleValues({}, changes)} onlyAfter />;
}

/** A level's id is not a name to be put into words. */
export function useRuleName(): (path: RulePath) => string {
  const { par, reported } = useScope().description;
  return ([rule = '', ...inner]) =>
    rule === par?.rule ? [...(reported ? [] : [ruleName([rule])]), ...inner].join(' · ') : ruleName([rule, ...inner]);
}

export function RuleChanges({
  differences,
  onlyAfter,
}: {
  differences: readonly RuleDifference[];
  onlyAfter?: boolean;
}): ReactNode {
  const { reported } = useScope().description;
  const nameOf = useRuleName();
  const [all, setAll] = useState(false);
  if (differences.length === 0) return <p className="text-sm text-muted">No rule differs.</p>;
  const unset = reported ? 'none' : 'default';
  return (
    <ul aria-label="Changes" className="flex flex-wrap gap-2 text-sm">
      {differences.slice(0, all ? undefined : FIRST_SHOWN).map((rule) => (
        <li
          key={rule.path.join()}
          className="flex flex-wrap items-center gap-x-1.5 rounded-control bg-sunken px-2.5 py-1 wrap-anywhere"
        >
          {nameOf(rule.path)}:{' '}
          {!onlyAfter && (
            <>
              <span className="text-muted">{ruleText(rule.before ?? undefined) || unset}</span>
              <ArrowRight aria-hidden className="size-3.5 text-muted" />
              <span className="sr-only"> to </span>
            </>
          )}
          <b className="font-semibold">{ruleText(rule.after ?? undefined) || unset}</b>
        </li>
      ))}
      {!all && differences.length > FIRST_SHOWN && (
        <li>
          <Button size="sm" variant="ghost" onClick={() => setAll(true)}>
            Show all {formatNumber(differences.length)}
          </Button>
        </li>
      )}
    </ul>
  );
}
