import { ArrowRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ChangedValue } from '#protocol/catalog';
import { useScope } from '@/reports/scope';
import { Button } from '@/ui/button';
import { formatNumber } from '@/ui/format';
import { differs, ruleName, ruleText, ruleValues, type RuleDifference } from './rule-values';

const FIRST_SHOWN = 12;

export function RuleDiff({ before, after }: { before: object; after: object }): ReactNode {
  return <RuleChanges differences={ruleValues(before, after).filter(differs)} />;
}

/** What a publication changed for players. */
export function InForce({ changes }: { changes: readonly ChangedValue[] }): ReactNode {
  if (changes.length === 0) return <p className="text-sm text-muted">No value changed for players.</p>;
  return <RuleChanges differences={changes.map(({ rule, before, after }) => ({ path: rule, before, after }))} />;
}

function RuleChanges({ differences }: { differences: readonly RuleDifference[] }): ReactNode {
  const { par, reported } = useScope().description;
  const [all, setAll] = useState(false);
  if (differences.length === 0) return <p className="text-sm text-muted">No rule differs.</p>;
  const unset = reported ? 'none' : 'default';
  // A level's id is not a name to be put into words.
  const nameOf = ({ path: [rule = '', ...inner] }: RuleDifference): string =>
    rule === par?.rule ? [...(reported ? [] : [ruleName([rule])]), ...inner].join(' · ') : ruleName([rule, ...inner]);
  return (
    <ul aria-label="Changes" className="flex flex-wrap gap-2 text-sm">
      {differences.slice(0, all ? undefined : FIRST_SHOWN).map((rule) => (
        <li
          key={rule.path.join()}
          className="flex flex-wrap items-center gap-x-1.5 rounded-control bg-sunken px-2.5 py-1 wrap-anywhere"
        >
          {nameOf(rule)}: <span className="text-muted">{ruleText(rule.before ?? undefined) || unset}</span>
          <ArrowRight aria-hidden className="size-3.5 text-muted" />
          <span className="sr-only"> to </span>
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
