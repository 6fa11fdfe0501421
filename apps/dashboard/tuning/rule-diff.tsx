import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChangedValue } from '#protocol/catalog';
import { differs, ruleName, ruleText, ruleValues, type RuleDifference } from './rule-values';

export function RuleDiff({ before, after }: { before: object; after: object }): ReactNode {
  return <RuleChanges differences={ruleValues(before, after).filter(differs)} />;
}

/** What a publication changed for players. */
export function InForce({ changes }: { changes: readonly ChangedValue[] }): ReactNode {
  if (changes.length === 0) return <p className="text-sm text-muted">No value changed for players.</p>;
  return <RuleChanges differences={changes.map(({ rule, before, after }) => ({ path: rule, before, after }))} />;
}

function RuleChanges({ differences }: { differences: readonly RuleDifference[] }): ReactNode {
  if (differences.length === 0) return <p className="text-sm text-muted">No rule differs.</p>;
  return (
    <ul aria-label="Changes" className="flex flex-wrap gap-2 text-sm">
      {differences.map((rule) => (
        <li
          key={rule.path.join()}
          className="flex flex-wrap items-center gap-x-1.5 rounded-control bg-sunken px-2.5 py-1 wrap-anywhere"
        >
          {ruleName(rule.path)}: <span className="text-muted">{ruleText(rule.before) || 'default'}</span>
          <ArrowRight aria-hidden className="size-3.5 text-muted" />
          <span className="sr-only"> to </span>
          <b className="font-semibold">{ruleText(rule.after) || 'default'}</b>
        </li>
      ))}
    </ul>
  );
}
