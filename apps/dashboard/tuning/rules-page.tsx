'use client';
import { Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { z } from 'zod';
import { isRecord } from '#game/file-fields';
import { patchBetween } from '#game/merge-patch';
import { setUrl, useUrlText } from '@/browser/url';
import { useScope } from '@/reports/scope';
import { Button } from '@/ui/button';
import { Card } from '@/ui/card';
import { Input } from '@/ui/field';
import { formatNumber } from '@/ui/format';
import { EmptyState } from '@/ui/states';
import { Proposal } from './proposal/proposal';
import {
  changeAt,
  differs,
  parseRuleText,
  ruleName,
  ruleText,
  ruleValues,
  withChanges,
  type Changes,
  type RuleDifference,
  type RulePath,
} from './rule-values';

/** What a rule means and which values it takes, from the schema that the server checks it by. */
function hintOf(schema: z.core.JSONSchema.JSONSchema, [rule = '']: RulePath): string {
  const field = schema.properties?.[rule];
  const { description = '', minimum, maximum } = typeof field === 'object' ? field : {};
  if (minimum === undefined || maximum === undefined) return description;
  return `${description} From ${formatNumber(minimum)} to ${formatNumber(maximum)}.`;
}

function RuleInput({ rule, onChange }: { rule: RuleDifference; onChange: (value: unknown) => void }): ReactNode {
  const changed = differs(rule);
  return (
    <Input
      label={
        <>
          {ruleName(rule.path)}{' '}
          {changed && <span className="font-normal text-warn">(was {ruleText(rule.before) || 'default'})</span>}
        </>
      }
      hint={hintOf(useScope().description.rules as z.core.JSONSchema.JSONSchema, rule.path)}
      inputMode="decimal"
      autoComplete="off"
      placeholder="default"
      defaultValue={ruleText(rule.after)}
      onChange={({ target }) => onChange(parseRuleText(target.value))}
    />
  );
}

export function RulesPage(): ReactNode {
  const { current } = useScope();
  const [linked, reason] = [parseRuleText(useUrlText('changes') ?? ''), useUrlText('reason')];
  const [edits, setEdits] = useState<Changes>(isRecord(linked) ? linked : {});
  const [resets, setResets] = useState(0);
  const draft = withChanges(current.rules, edits);
  const changes = patchBetween(current.rules, draft);
  const dirty = Object.keys(changes).length > 0;

  const edit = ({ path }: RuleDifference, value: unknown): void => {
    const next = patchBetween(current.rules, withChanges(draft, changeAt(path, value)));
    setEdits(next);
    setUrl({ changes: Object.keys(next).length > 0 ? JSON.stringify(next) : null });
  };
  const discard = (): void => {
    setEdits({});
    setResets(resets + 1);
    setUrl({ changes: null, reason: null });
  };
  return (
    <div className="grid items-start gap-4 lg:grid-cols-2">
      <Card
        title={`Rules, version ${current.version}`}
        description="Change any value to see what it would have done to recorded play."
        actions={
          <Button size="sm" icon={Undo2} disabled={!dirty} onClick={discard}>
            Discard changes
          </Button>
        }
      >
        <div key={`${current.version} ${resets}`} className="grid gap-4 sm:grid-cols-2">
          {ruleValues(current.rules, draft).map((rule) => (
            <RuleInput key={rule.path.join()} rule={rule} onChange={(value) => edit(rule, value)} />
          ))}
        </div>
      </Card>
      <div className="min-w-0 lg:sticky lg:top-18">
        {dirty ? (
          <Proposal changes={changes} reason={reason} />
        ) : (
          <Card>
            <EmptyState title={reason ? 'These are the live rules already' : 'No change yet'}>
              Edit a rule, and its effect shows here before you publish.
            </EmptyState>
          </Card>
        )}
      </div>
    </div>
  );
}
