'use client';
import { Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isRecord } from '#game/file-fields';
import { patchBetween } from '#game/merge-patch';
import { choicesOf, fieldOf, isBound, type Schema } from '@/board/schema-form';
import { setUrl, useUrlText } from '@/browser/url';
import { useScope } from '@/reports/scope';
import { Button } from '@/ui/button';
import { Card } from '@/ui/card';
import { Input, Select } from '@/ui/field';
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
} from './rule-values';

/** What a rule means and which values it takes, from the schema that the server checks it by. */
function hintOf({ description = '', minimum, maximum }: Schema, name: string): string {
  const meaning = description === `${name}.` ? '' : description;
  if (!isBound(minimum) || !isBound(maximum)) return meaning;
  return `${meaning} From ${formatNumber(minimum)} to ${formatNumber(maximum)}.`.trim();
}

function RuleInput({ rule, onChange }: { rule: RuleDifference; onChange: (value: unknown) => void }): ReactNode {
  const { path, before, after } = rule;
  const field = fieldOf(useScope().description.rules as Schema, path[0] ?? '');
  const hint = hintOf(field, ruleName(path));
  const label = (
    <>
      {ruleName(path)}{' '}
      {differs(rule) && <span className="font-normal text-warn">(was {ruleText(before) || 'default'})</span>}
    </>
  );
  const choices = field.type === 'boolean' ? [true, false] : choicesOf(field);
  if (choices) {
    return (
      <Select
        label={label}
        hint={hint}
        value={choices.indexOf(after)}
        options={choices.map((choice, index) => ({ value: index, label: ruleText(choice) }))}
        onChange={(index) => onChange(choices[Number(index)])}
      />
    );
  }
  return (
    <Input
      label={label}
      hint={hint}
      inputMode={typeof (before ?? 0) === 'number' ? 'decimal' : 'text'}
      autoComplete="off"
      placeholder="default"
      defaultValue={ruleText(after)}
      onChange={({ target }) => onChange(field.type === 'string' ? target.value : parseRuleText(target.value))}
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
  if (Object.keys(current.rules).length === 0) {
    return (
      <Card>
        <EmptyState title="This game has no rules to tune">
          Give it some in its file, as <code>rules</code> or <code>scoring</code>, and they can be changed here.
        </EmptyState>
      </Card>
    );
  }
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
              {reason
                ? 'A change to a level is undone by its own Roll back, in History.'
                : 'Edit a rule, and its effect shows here before you publish.'}
            </EmptyState>
          </Card>
        )}
      </div>
    </div>
  );
}
